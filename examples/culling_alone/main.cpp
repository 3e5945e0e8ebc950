// A plain WebGPU renderer that takes only the culling from farol.
//
//     example_culling_alone OUT.png

#include <array>
#include <farol/light_culler.hpp>
#include <glm/gtc/matrix_transform.hpp>
#include <span>

#include "common.hpp"

namespace {

constexpr farol::Viewport viewport{0, 0, 960, 540};
constexpr std::uint32_t terrain_vertices = 128 * 128 * 6;

constexpr std::string_view terrain_wgsl = R"(
@group(0) @binding(0) var<uniform> clip_from_world: mat4x4f;

struct Varyings {
  @builtin(position) @invariant clip: vec4f,
  @location(0) position: vec3f,
  @location(1) normal: vec3f,
}

@vertex
fn vertex(@builtin(vertex_index) index: u32) -> Varyings {
  let corner = (vec2u(0x32u, 0x2Cu) >> vec2u(index % 6u)) & vec2u(1u);
  let at = 0.5 * vec2f(vec2u(index / 6u % 128u, index / 6u / 128u) + corner) - 32.0;
  let position = vec3f(at.x, 0.5 * (sin(0.5 * at.x) + sin(0.5 * at.y)), at.y);
  return Varyings(clip_from_world * vec4f(position, 1.0), position, vec3f(-0.25 * cos(0.5 * at.x), 1.0, -0.25 * cos(0.5 * at.y)));
}

var<private> normal: vec3f;
var<private> lux: vec3f;
fn farol_on_light(light: FarolLight) { lux += light.intensity * light.attenuation * saturate(dot(normal, light.direction)); }

@fragment
fn fragment(in: Varyings) -> @location(0) vec4f {
  normal = normalize(in.normal);
  farol_visit_lights(in.position);
  return vec4f(sqrt(lux / (lux + 1.0)), 1.0);
})";

/// The host's renderer: a terrain, drawn with a depth prepass.
class Terrain {
 public:
  Terrain(WGPUDevice device, const std::string& wgsl, WGPUBindGroupLayout lights_layout,
          const glm::mat4& clip_from_world) {
    const WGPUBufferDescriptor buffer{.usage = WGPUBufferUsage_Uniform | WGPUBufferUsage_CopyDst,
                                      .size = sizeof clip_from_world};
    const farol::Owned<WGPUBuffer> camera(wgpuDeviceCreateBuffer(device, &buffer));
    wgpuQueueWriteBuffer(farol::Owned<WGPUQueue>(wgpuDeviceGetQueue(device)).get(), camera.get(), 0, &clip_from_world,
                         buffer.size);

    const WGPUBindGroupLayoutEntry slot{.visibility = WGPUShaderStage_Vertex,
                                        .buffer = {.type = WGPUBufferBindingType_Uniform}};
    const WGPUBindGroupLayoutDescriptor slots{.entryCount = 1, .entries = &slot};
    const farol::Owned<WGPUBindGroupLayout> camera_layout(wgpuDeviceCreateBindGroupLayout(device, &slots));
    const WGPUBindGroupEntry entry{.buffer = camera.get(), .size = buffer.size};
    const WGPUBindGroupDescriptor group{.layout = camera_layout.get(), .entryCount = 1, .entries = &entry};
    camera_.reset(wgpuDeviceCreateBindGroup(device, &group));

    const auto shader = make_shader(device, wgsl);
    const std::array layouts{camera_layout.get(), lights_layout};
    depth_pipeline_ = make_pipeline(device, shader.get(), std::span(layouts).first(1));
    color_pipeline_ = make_pipeline(device, shader.get(), layouts);
  }

  /// Without `color`, draws the prepass.
  void draw(WGPUCommandEncoder encoder, WGPUTexture depth, WGPUTexture color = nullptr,
            WGPUBindGroup lights = nullptr) const {
    const farol::Owned<WGPUTextureView> depth_view(wgpuTextureCreateView(depth, nullptr));
    const farol::Owned<WGPUTextureView> color_view(color ? wgpuTextureCreateView(color, nullptr) : nullptr);
    const WGPURenderPassDepthStencilAttachment depths{depth_view.get(), color ? WGPULoadOp_Load : WGPULoadOp_Clear,
                                                      WGPUStoreOp_Store, 1};
    const WGPURenderPassColorAttachment colors{.view = color_view.get(),
                                               .depthSlice = WGPU_DEPTH_SLICE_UNDEFINED,
                                               .loadOp = WGPULoadOp_Clear,
                                               .storeOp = WGPUStoreOp_Store,
                                               .clearValue = {0, 0, 0, 1}};
    const WGPURenderPassDescriptor descriptor{
        .colorAttachmentCount = color ? 1U : 0U, .colorAttachments = &colors, .depthStencilAttachment = &depths};
    const farol::Owned<WGPURenderPassEncoder> pass(wgpuCommandEncoderBeginRenderPass(encoder, &descriptor));
    wgpuRenderPassEncoderSetPipeline(pass.get(), color ? color_pipeline_.get() : depth_pipeline_.get());
    wgpuRenderPassEncoderSetBindGroup(pass.get(), 0, camera_.get(), 0, nullptr);
    if (lights) wgpuRenderPassEncoderSetBindGroup(pass.get(), 1, lights, 0, nullptr);
    wgpuRenderPassEncoderDraw(pass.get(), terrain_vertices, 1, 0, 0);
    wgpuRenderPassEncoderEnd(pass.get());
  }

 private:
  static farol::Owned<WGPURenderPipeline> make_pipeline(WGPUDevice device, WGPUShaderModule shader,
                                                        std::span<const WGPUBindGroupLayout> groups) {
    const WGPUPipelineLayoutDescriptor layout_descriptor{.bindGroupLayoutCount = groups.size(),
                                                         .bindGroupLayouts = groups.data()};
    const farol::Owned<WGPUPipelineLayout> layout(wgpuDeviceCreatePipelineLayout(device, &layout_descriptor));
    const WGPUColorTargetState target{.format = WGPUTextureFormat_RGBA8Unorm, .writeMask = WGPUColorWriteMask_All};
    const WGPUFragmentState fragment{
        .module = shader, .entryPoint = farol::to_wgpu("fragment"), .targetCount = 1, .targets = &target};
    const WGPUDepthStencilState depth{.format = WGPUTextureFormat_Depth32Float,
                                      .depthWriteEnabled = WGPUOptionalBool_True,
                                      .depthCompare = WGPUCompareFunction_LessEqual};
    const WGPURenderPipelineDescriptor descriptor{.layout = layout.get(),
                                                  .vertex = {.module = shader, .entryPoint = farol::to_wgpu("vertex")},
                                                  .primitive = {.topology = WGPUPrimitiveTopology_TriangleList},
                                                  .depthStencil = &depth,
                                                  .multisample = {.count = 1, .mask = ~0U},
                                                  .fragment = groups.size() > 1 ? &fragment : nullptr};
    return farol::Owned<WGPURenderPipeline>(wgpuDeviceCreateRenderPipeline(device, &descriptor));
  }

  farol::Owned<WGPUBindGroup> camera_;
  farol::Owned<WGPURenderPipeline> depth_pipeline_;
  farol::Owned<WGPURenderPipeline> color_pipeline_;
};

}  // namespace

int main(int argc, char** argv) {
  if (argc != 2) return 2;
  farol::NativeDevice device = or_exit(farol::NativeDevice::open());
  const auto color = or_exit(device.make_target(viewport.width, viewport.height, WGPUTextureFormat_RGBA8Unorm));
  const auto depth = or_exit(device.make_target(viewport.width, viewport.height, WGPUTextureFormat_Depth32Float));
  const glm::mat4 view = glm::lookAt(glm::vec3(0, 9, 24), glm::vec3(0, 0, 10), glm::vec3(0, 1, 0));
  const glm::mat4 projection = glm::perspectiveRH_ZO(0.9F, 16 / 9.0F, 0.1F, 200.0F);

  farol::LightSet lights;
  for (int i = 0; i < 10'000; ++i) {
    const glm::vec3 random = glm::fract(static_cast<double>(i) * glm::dvec3(0.8191725, 0.6710436, 0.5497005));
    const glm::vec3 position = (random - 0.5F) * glm::vec3(64, 3, 64);
    or_exit(lights.add(
        farol::PointLight{.position = position, .color = glm::fract(random * 97.0F), .candela = 0.15F, .range = 1.2F}));
  }
  farol::LightCuller culler = or_exit(farol::LightCuller::create(device.get(), {.group = 1}));
  const Terrain terrain(device.get(), culler.wgsl() + std::string(terrain_wgsl), culler.bind_group_layout(),
                        projection * view);

  or_exit(device.submit([&](WGPUCommandEncoder encoder) {
    terrain.draw(encoder, depth.get());
    or_exit(culler.cull(
        encoder, lights,
        {.view_from_world = view, .clip_from_view = projection, .viewport = viewport, .depth = depth.get()}));
    terrain.draw(encoder, depth.get(), color.get(), culler.bind_group());
    return farol::Status();
  }));

  save(device, color.get(), argv[1]);
}
