// farol inside a host's frame: a mesh from the host's arrays, 100,000 lights that its compute shader writes, and two
// views in the same submit.
//
//     example_host_frame OUT.png

#include <farol/renderer.hpp>
#include <string>

#include "common.hpp"

namespace {

constexpr std::uint32_t spark_count = 100'000;

constexpr std::string_view sparks_wgsl = R"(
@group(0) @binding(0) var<storage, read_write> sparks: array<FarolLightRecord>;

@compute @workgroup_size(100)
fn place(@builtin(global_invocation_id) thread: vec3u) {
  let radius = 0.06 * sqrt(f32(thread.x));
  let turn = 6.2832 * fract(0.618034 * f32(thread.x % 987u)) + radius;
  let color = 0.55 + 0.45 * cos(0.7 * radius + vec3f(0, 2, 4));
  sparks[thread.x] = farol_point_light(vec3f(radius * cos(turn), 0.06, radius * sin(turn)), 0.01 * color, 0.3);
})";

farol::Scene make_floor() {
  farol::Scene scene;
  const farol::Mesh floor{.positions = {{-20, 0, -20}, {-20, 0, 20}, {20, 0, 20}, {20, 0, -20}},
                          .indices = {0, 1, 2, 0, 2, 3}};
  const farol::Material stone{.base_color = {0.7, 0.7, 0.7, 1}, .roughness = 0.5};
  or_exit(
      scene.objects.add({.mesh = or_exit(scene.meshes.add(floor)), .material = or_exit(scene.materials.add(stone))}));
  return scene;
}

void place_sparks(WGPUDevice device, WGPUCommandEncoder encoder, WGPUBuffer sparks) {
  const auto shader = make_shader(device, std::string(farol::light_record_wgsl()).append(sparks_wgsl));
  const WGPUComputePipelineDescriptor pipeline_descriptor{
      .compute = {.module = shader.get(), .entryPoint = farol::to_wgpu("place")}};
  const farol::Owned<WGPUComputePipeline> pipeline(wgpuDeviceCreateComputePipeline(device, &pipeline_descriptor));
  const farol::Owned<WGPUBindGroupLayout> layout(wgpuComputePipelineGetBindGroupLayout(pipeline.get(), 0));
  const WGPUBindGroupEntry entry{.buffer = sparks, .size = WGPU_WHOLE_SIZE};
  const WGPUBindGroupDescriptor group_descriptor{.layout = layout.get(), .entryCount = 1, .entries = &entry};
  const farol::Owned<WGPUBindGroup> group(wgpuDeviceCreateBindGroup(device, &group_descriptor));

  const farol::Owned<WGPUComputePassEncoder> pass(wgpuCommandEncoderBeginComputePass(encoder, nullptr));
  wgpuComputePassEncoderSetPipeline(pass.get(), pipeline.get());
  wgpuComputePassEncoderSetBindGroup(pass.get(), 0, group.get(), 0, nullptr);
  wgpuComputePassEncoderDispatchWorkgroups(pass.get(), spark_count / 100, 1, 1);
  wgpuComputePassEncoderEnd(pass.get());
}

}  // namespace

int main(int argc, char** argv) {
  if (argc != 2) return 2;
  farol::NativeDevice device = or_exit(farol::NativeDevice::open());
  const auto target = or_exit(device.make_target(960, 480, WGPUTextureFormat_RGBA8Unorm));
  const WGPUBufferDescriptor descriptor{.usage = WGPUBufferUsage_Storage, .size = spark_count * sizeof(farol::Light)};
  const farol::Owned<WGPUBuffer> sparks(wgpuDeviceCreateBuffer(device.get(), &descriptor));

  const farol::Scene scene = make_floor();
  farol::Renderer renderer = or_exit(farol::Renderer::create(device.get()));
  const farol::Camera near_view = farol::look_at({0, 1.5, 3}, {0, 0, 1});
  const farol::Camera far_view = farol::look_at({0, 40, 0}, {0, 0, 0});

  or_exit(device.submit([&](WGPUCommandEncoder encoder) {
    place_sparks(device.get(), encoder, sparks.get());
    farol::DrawOptions options{.bloom = 0.05F, .gpu_lights = {.buffer = sparks.get(), .count = spark_count}};
    or_exit(renderer.draw(encoder, scene, near_view, {target.get(), farol::Viewport{0, 0, 480, 480}}, options));
    options.gpu_lights.changed = false;
    return renderer.draw(encoder, scene, far_view, {target.get(), farol::Viewport{480, 0, 480, 480}}, options);
  }));

  save(device, target.get(), argv[1]);
}
