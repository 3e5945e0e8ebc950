#include "farol/light_culler.hpp"

#include <algorithm>
#include <format>

#include "core/checks.hpp"
#include "core/reversed_depth.hpp"
#include "lights/lighting.hpp"

namespace farol {
namespace {

constexpr WGPUShaderStage stages = WGPUShaderStage_Fragment | WGPUShaderStage_Compute;

/// A depth format's quantisation step, in addition to float rounding.
Result<float> depth_step(WGPUTextureFormat format, bool reversed) {
  switch (format) {
    case WGPUTextureFormat_Depth16Unorm:
      return 0x1p-16F;
    case WGPUTextureFormat_Depth24Plus:
    case WGPUTextureFormat_Depth24PlusStencil8:
      return 0x1p-22F;
    case WGPUTextureFormat_Depth32Float:
    case WGPUTextureFormat_Depth32FloatStencil8:
      return reversed ? 0 : 0x1p-22F;
    default:
      return Error{std::format("the depth texture's format {:#x} holds no depth", static_cast<unsigned>(format))};
  }
}

Status check_depth(WGPUTexture depth, const Viewport& viewport, std::uint32_t samples) {
  if (!(wgpuTextureGetUsage(depth) & WGPUTextureUsage_TextureBinding))
    return Error{"the depth texture needs the usage TextureBinding"};
  if (wgpuTextureGetSampleCount(depth) != samples) {
    return Error{std::format("the depth texture has {} samples, and the culler was made for {}",
                             wgpuTextureGetSampleCount(depth), samples)};
  }
  return gpu::check_viewport(viewport, depth);
}

Status check(const CullingView& view, std::uint32_t max_side) {
  Status valid =
      first_error({check_finite("view matrix", view.view_from_world), check_finite("projection", view.clip_from_view)});
  if (!valid) return valid;
  if (glm::determinant(glm::dmat4(view.clip_from_view) * glm::dmat4(view.view_from_world)) == 0) {
    return Error{"the view or its projection has no inverse"};
  }
  if (std::max(view.viewport.width, view.viewport.height) > max_side) {
    return Error{std::format("viewport {}x{} is past the device's limit of {} pixels a side", view.viewport.width,
                             view.viewport.height, max_side)};
  }
  return {};
}

}  // namespace

struct LightCuller::State {
  State(WGPUDevice device, const LightCullerOptions& chosen)
      : options(chosen),
        lighting(device, options.culling, options.depth_samples),
        bindings(device, stages, lights::Lighting::bindings().numbered_from(options.first_binding)),
        wgsl(bindings.wgsl(options.group) + lights::Lighting::wgsl(options.culling.strategy)) {}

  LightCullerOptions options;
  lights::Lighting lighting;
  gpu::Bindings bindings;
  std::string wgsl;
  Owned<WGPUTexture> depth;
  Owned<WGPUTextureView> depth_view;
};

Result<LightCuller> LightCuller::create(WGPUDevice device, const LightCullerOptions& options) {
  if (!device) return Error{"a light culler needs a device"};
  if (Status valid = first_error({check(options.culling), gpu::check_samples(options.depth_samples)}); !valid)
    return valid.error();
  if (options.culling.strategy == Culling::object) return Error{"the strategy `object` needs farol's own renderer"};
  WGPULimits limits{};
  wgpuDeviceGetLimits(device, &limits);
  if (options.group >= limits.maxBindGroups || options.first_binding > limits.maxBindingsPerBindGroup - 4) {
    return Error{std::format("group {} and four bindings from {} are past the device's {} groups of {} bindings",
                             options.group, options.first_binding, limits.maxBindGroups,
                             limits.maxBindingsPerBindGroup)};
  }
  return LightCuller(std::make_unique<State>(device, options));
}

LightCuller::LightCuller(std::unique_ptr<State> state) : state_(std::move(state)) {}
LightCuller::LightCuller(LightCuller&&) noexcept = default;
LightCuller& LightCuller::operator=(LightCuller&&) noexcept = default;
LightCuller::~LightCuller() = default;

Status LightCuller::cull(WGPUCommandEncoder encoder, const LightSet& lights, const CullingView& view,
                         const GpuLights& gpu_lights, PassTimer* timer) {
  if (Status valid = check(view, state_->lighting.limits().maxTextureDimension2D); !valid) return valid;
  // An empty viewport shades nothing, but the host may still ask for the lights at a point.
  const bool has_depth = view.depth && !view.viewport.empty();
  lights::View culled{
      .view_from_world = view.view_from_world,
      .clip_from_view = with_reversed_depth(view.clip_from_view, view.reversed_depth),
      .viewport = view.viewport.empty() ? Viewport{0, 0, 1, 1} : view.viewport,
      .depth_is_reversed = view.reversed_depth,
      .off_depth = has_depth && !view.lists_off_depth ? lights::OffDepth::none : lights::OffDepth::anywhere,
      .off_depth_bounds = view.scene_bounds,
      .scene_bounds = view.scene_bounds};
  if (has_depth) {
    const Result<float> step = depth_step(wgpuTextureGetFormat(view.depth), view.reversed_depth);
    if (!step) return step.error();
    if (Status valid = check_depth(view.depth, view.viewport, state_->options.depth_samples); !valid) return valid;
    if (view.depth != state_->depth.get()) {
      wgpuTextureAddRef(view.depth);
      state_->depth.reset(view.depth);
      state_->depth_view = gpu::view_of_level(view.depth, 0, WGPUTextureAspect_DepthOnly);
    }
    culled.depth = state_->depth_view.get();
    culled.depth_step = *step;
  }

  const gpu::Recorder recorder{encoder, timer};
  if (Status updated = state_->lighting.update(recorder, lights, gpu_lights, {state_->options.identities}); !updated)
    return updated;
  const lights::ViewGeometry geometry(culled);
  state_->lighting.plan(recorder, culled, geometry, lights);
  state_->lighting.assign(recorder);
  return {};
}

const std::string& LightCuller::wgsl() const { return state_->wgsl; }
WGPUBindGroupLayout LightCuller::bind_group_layout() const { return state_->bindings.layout(); }
WGPUBindGroup LightCuller::bind_group() const { return state_->bindings.bind(state_->lighting.resources()); }
std::uint64_t LightCuller::gpu_bytes() const { return state_->lighting.ledger().live_bytes; }

std::array<WGPUBindGroupLayoutEntry, 4> LightCuller::layout_entries() const {
  std::array<WGPUBindGroupLayoutEntry, 4> entries{};
  std::ranges::copy(state_->bindings.layout_entries(), entries.begin());
  return entries;
}

std::array<WGPUBindGroupEntry, 4> LightCuller::entries() const {
  std::array<WGPUBindGroupEntry, 4> entries{};
  std::ranges::copy(state_->bindings.entries(state_->bindings.pick(state_->lighting.resources())), entries.begin());
  return entries;
}

}  // namespace farol
