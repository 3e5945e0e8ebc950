// The culling alone: a host's compute shader asks for the lights at points of its choosing.

#include "farol/light_culler.hpp"

#include <gmock/gmock.h>

#include <glm/gtc/matrix_transform.hpp>

#include "core/expectations.hpp"
#include "gpu/bindings.hpp"
#include "gpu/passes.hpp"
#include "gpu/shaders.hpp"
#include "support/reference.hpp"
#include "support/shapes.hpp"

namespace farol::test {
namespace {

using testing::HasSubstr;

constexpr std::string_view probe_wgsl = R"(
var<private> found: vec3f;
fn farol_on_light(light: FarolLight) {
  found += vec3f(light.intensity.g * light.attenuation, f32(farol_light_index(light)), f32(farol_light_user_data(light)));
}
// Replaces each point by the sums over its lights, and whether it had a list.
@compute @workgroup_size(64)
fn probe(@builtin(global_invocation_id) thread: vec3u) {
  let position = probes[thread.x].xyz;
  farol_visit_lights(position);
  probes[thread.x] = vec4f(found, f32(farol_list_for(farol_point_at(position)).found));
})";

const Bounds room{glm::vec3(-5), glm::vec3(5)};
constexpr Viewport viewport{33, 7, 64, 48};
constexpr float wall_distance = 4;

LightSet some_lights() {
  LightSet lights;
  Random random(1);
  for (std::uint32_t i = 0; i < 600; ++i)
    ok(lights.add(PointLight{random.within(room), random.color(), 1, random.between(0.5F, 2.5F), all_layers, i % 7}));
  ok(lights.add(DirectionalLight{.lux = 0.1F, .user_data = 100}));
  return lights;
}

/// Points of a wall that faces the camera, at the centres of pixels.
std::vector<glm::vec4> wall_points(const CullingView& view, float wall_depth) {
  const glm::dmat4 world_from_clip = glm::inverse(glm::dmat4(view.clip_from_view) * glm::dmat4(view.view_from_world));
  std::vector<glm::vec4> points;
  for (std::uint32_t i = 0; i < viewport.width * viewport.height; i += 3) {
    const glm::dvec2 pixel = (glm::dvec2(glm::uvec2(i % viewport.width, i / viewport.width)) + 0.5) /
                             glm::dvec2(viewport.width, viewport.height);
    const glm::dvec4 point = world_from_clip * glm::dvec4(2 * pixel.x - 1, 1 - 2 * pixel.y, wall_depth, 1);
    points.emplace_back(point / point.w);
  }
  return points;
}

std::vector<glm::vec4> points_anywhere() {
  Random random(2);
  std::vector<glm::vec4> points(1024);
  for (glm::vec4& point : points) point = {random.within(room), 1};
  return points;
}

class Host {
 public:
  Host(std::string_view culler_wgsl, WGPUBindGroupLayout culler_layout)
      : context_(device().get(), 256),
        bindings_(device().get(), WGPUShaderStage_Compute, {gpu::binding::writable_storage("probes", "array<vec4f>")}) {
    const auto module =
        gpu::make_module(device().get(), "probe", gpu::join({bindings_.wgsl(0), culler_wgsl, probe_wgsl}));
    kernel_ = gpu::make_kernel(device().get(), module.get(), "probe", {bindings_.layout(), culler_layout});
  }

  gpu::Texture make_depth(WGPUTextureFormat format, std::uint32_t samples, float value) {
    gpu::Texture depth = context_.make_texture("depth", {.size = {100, 60}, .format = format, .samples = samples});
    run([&](WGPUCommandEncoder encoder) {
      const WGPURenderPassDepthStencilAttachment attachment{depth.view.get(), WGPULoadOp_Clear, WGPUStoreOp_Store,
                                                            value};
      const WGPURenderPassDescriptor descriptor{.depthStencilAttachment = &attachment};
      wgpuRenderPassEncoderEnd(
          Owned<WGPURenderPassEncoder>(wgpuCommandEncoderBeginRenderPass(encoder, &descriptor)).get());
    });
    return depth;
  }

  /// Expects each point to find its lights and no others, and returns the share that had a list.
  double expect_all_found(WGPUBindGroup culler_group, const LightSet& lights, const std::vector<glm::vec4>& points) {
    const gpu::Buffer buffer = context_.make_buffer("probes", points.size() * sizeof(glm::vec4));
    context_.write(buffer.get(), 0, std::as_bytes(std::span(points)));
    run([&](WGPUCommandEncoder encoder) {
      gpu::ComputePass pass({encoder}, "probe");
      pass.bind(0, bindings_.bind({{"probes", buffer}}));
      pass.bind(1, culler_group);
      pass.run_items(kernel_, static_cast<std::uint32_t>(points.size()));
    });
    const std::vector<glm::vec4> found = read_buffer<glm::vec4>(buffer.get(), points.size());
    double listed = 0;
    for (std::size_t i = 0; i < points.size(); ++i) {
      glm::dvec3 expected(0);
      for (std::uint32_t slot = 0; slot < lights.slot_count(); ++slot) {
        const double lux = arrival_at(lights.slots()[slot], points[i]).lux.g;
        if (lux > 0) expected += glm::dvec3(lux, slot, lights.slots()[slot].user_data);
      }
      EXPECT_TRUE(is_near(glm::dvec3(found[i]), expected, std::min(1e-3 * expected.x, 0.5))) << "point " << i;
      listed += found[i].w;
    }
    return listed / static_cast<double>(points.size());
  }

 private:
  gpu::Context context_;
  gpu::Bindings bindings_;
  gpu::Kernel kernel_;
};

std::vector<CullingView> every_kind_of_view() {
  const glm::mat4 right_handed = glm::lookAtRH(glm::vec3(1, 2, 3), glm::vec3(0), {0, 1, 0});
  const glm::mat4 left_handed = glm::lookAtLH(glm::vec3(1, 2, 3), glm::vec3(0), {0, 1, 0});
  return {{right_handed, glm::perspectiveRH_ZO(1.0F, 1.3F, 0.5F, 20.0F), false, viewport},
          {right_handed, glm::perspectiveRH_ZO(1.0F, 1.3F, 20.0F, 0.5F), true, viewport},
          {right_handed, glm::infinitePerspectiveRH_ZO(1.0F, 1.3F, 0.5F), false, viewport},
          {left_handed, glm::frustumLH_ZO(-0.1F, 0.5F, -0.3F, 0.2F, 0.5F, 20.0F), false, viewport},
          {glm::scale(glm::mat4(1), {-1, 2, 1}) * right_handed,
           glm::orthoRH_ZO(-3.0F, 3.0F, -4.0F, 4.0F, -10.0F, 20.0F), false, viewport}};
}

float wall_depth_of(const CullingView& view) {
  const float forward = view.clip_from_view[2][3] > 0 ? 1 : -1;
  const glm::vec4 clip = view.clip_from_view * glm::vec4(0, 0, forward * wall_distance, 1);
  return clip.z / clip.w;
}

void cull(LightCuller& culler, const LightSet& lights, const CullingView& view) {
  ok(device().submit([&](WGPUCommandEncoder encoder) { return culler.cull(encoder, lights, view); }));
}

TEST(LightCuller, FindsTheLightsAtAnyPointForAnyViewWithOrWithoutDepth) {
  const LightSet lights = some_lights();
  for (const auto& [strategy, samples] :
       {std::pair(Culling::clustered, 1U), {Culling::clustered, 4U}, {Culling::grid, 1U}, {Culling::tiled, 4U}}) {
    LightCuller culler = ok(LightCuller::create(
        device().get(),
        {.first_binding = 5, .depth_samples = samples, .identities = true, .culling = {strategy, {8, 6, 12}}}));
    Host host(culler.wgsl(), culler.bind_group_layout());
    for (CullingView view : every_kind_of_view()) {
      const float wall_depth = wall_depth_of(view);
      view.scene_bounds = room;
      // The pools of grid and tiled may take two frames to grow, and all lights are found meanwhile.
      for (int frame = 0; frame < 2; ++frame) {
        cull(culler, lights, view);
        host.expect_all_found(culler.bind_group(), lights, points_anywhere());
      }
      cull(culler, lights, view);
      EXPECT_GT(host.expect_all_found(culler.bind_group(), lights, wall_points(view, wall_depth)), 0.95);

      for (const WGPUTextureFormat format : {WGPUTextureFormat_Depth32Float, WGPUTextureFormat_Depth16Unorm}) {
        const gpu::Texture depth = host.make_depth(format, samples, wall_depth);
        view.depth = depth.handle.get();
        view.lists_off_depth = false;
        cull(culler, lights, view);
        EXPECT_EQ(host.expect_all_found(culler.bind_group(), lights, wall_points(view, wall_depth)), 1);
        host.expect_all_found(culler.bind_group(), lights, points_anywhere());
      }
    }
  }
}

TEST(LightCuller, ScrambledCellsCostOnlyTime) {
  const LightSet lights = some_lights();
  LightCuller culler = ok(LightCuller::create(device().get(), {.identities = true}));
  Host host(culler.wgsl(), culler.bind_group_layout());
  CullingView view = every_kind_of_view()[1];
  const gpu::Texture depth = host.make_depth(WGPUTextureFormat_Depth32Float, 1, wall_depth_of(view));
  view.depth = depth.handle.get();
  view.lists_off_depth = false;
  cull(culler, lights, view);

  // Each tile gets the box and the list of another.
  using Cell = std::array<std::uint32_t, 8>;
  WGPUBuffer lists = culler.entries()[3].buffer;
  std::vector<Cell> cells = read_buffer<Cell>(lists, std::size_t{viewport.width / 4} * viewport.height / 4);
  std::ranges::rotate(cells, cells.begin() + 37);
  gpu::Context(device().get(), 256).write(lists, 0, std::as_bytes(std::span(cells)));
  EXPECT_LT(host.expect_all_found(culler.bind_group(), lights, wall_points(view, wall_depth_of(view))), 0.1);
}

TEST(LightCuller, RefusesBadInputByName) {
  EXPECT_THAT(error_of(LightCuller::create(device().get(), {.group = 4})), HasSubstr("past the device's 4 groups"));
  EXPECT_THAT(error_of(LightCuller::create(device().get(), {.culling = {Culling::object}})), HasSubstr("`object`"));
  LightCuller culler = ok(LightCuller::create(device().get(), {.identities = true}));
  const auto error_for = [&](const CullingView& view) {
    return error_of(device().submit([&](WGPUCommandEncoder encoder) { return culler.cull(encoder, {}, view); }));
  };
  const Owned<WGPUTexture> color = ok(device().make_target(100, 60, WGPUTextureFormat_RGBA8Unorm));
  const Owned<WGPUTexture> small = ok(device().make_target(64, 48, WGPUTextureFormat_Depth32Float));
  EXPECT_THAT(error_for({.clip_from_view = glm::mat4(0), .viewport = viewport}), HasSubstr("no inverse"));
  EXPECT_THAT(error_for({.viewport = {0, 0, 8193, 1}}), HasSubstr("limit of 8192"));
  EXPECT_THAT(error_for({.viewport = viewport, .depth = color.get()}), HasSubstr("holds no depth"));
  EXPECT_THAT(error_for({.viewport = viewport, .depth = small.get()}), HasSubstr("past its texture's 64x48"));
  EXPECT_EQ(error_for({}), "");
}

}  // namespace
}  // namespace farol::test
