#include "render/post/resolve.hpp"

#include <algorithm>
#include <array>
#include <format>

#include "gpu/shaders.hpp"
#include "render/common/frame_wgsl.hpp"
#include "render/post/bloom_levels.wgsl.hpp"
#include "render/post/false_color.wgsl.hpp"
#include "render/post/tone_mapping.wgsl.hpp"

namespace farol::render {
namespace {

constexpr std::array encoded_by_us{WGPUTextureFormat_RGBA8Unorm, WGPUTextureFormat_BGRA8Unorm,
                                   WGPUTextureFormat_RGB10A2Unorm};
constexpr std::array encoded_by_gpu{WGPUTextureFormat_RGBA8UnormSrgb, WGPUTextureFormat_BGRA8UnormSrgb};
constexpr std::array floating{WGPUTextureFormat_RGBA16Float, WGPUTextureFormat_RGBA32Float};
constexpr std::array storable{WGPUTextureFormat_RGBA8Unorm, WGPUTextureFormat_RGBA16Float,
                              WGPUTextureFormat_RGBA32Float};

bool is_among(std::span<const WGPUTextureFormat> formats, WGPUTextureFormat format) {
  return std::ranges::count(formats, format) > 0;
}

std::string tone_mapper_constants() {
  const auto name = [](std::string_view text, ToneMapper value) {
    return gpu::wgsl_constant(text, static_cast<std::uint32_t>(value));
  };
  return name("TONE_NEUTRAL", ToneMapper::neutral) + name("TONE_AGX", ToneMapper::agx) +
         name("TONE_ACES", ToneMapper::aces);
}

Viewport whole(WGPUTexture texture) { return {0, 0, wgpuTextureGetWidth(texture), wgpuTextureGetHeight(texture)}; }

}  // namespace

Result<Viewport> check(const Target& target) {
  if (target.viewport && target.viewport->empty()) return *target.viewport;
  WGPUTexture texture = target.texture;
  if (!texture) return Error{"the target has no texture"};
  if (!(wgpuTextureGetUsage(texture) & WGPUTextureUsage_RenderAttachment) || wgpuTextureGetSampleCount(texture) != 1) {
    return Error{"the target needs the usage RenderAttachment, and one sample"};
  }
  const WGPUTextureFormat format = wgpuTextureGetFormat(texture);
  if (!is_among(encoded_by_us, format) && !is_among(encoded_by_gpu, format) && !is_among(floating, format)) {
    return Error{std::format("the target's format {:#x} is none of RGBA8, BGRA8, RGB10A2, RGBA16Float and RGBA32Float",
                             static_cast<unsigned>(format))};
  }
  const Viewport area = target.viewport.value_or(whole(texture));
  if (Status inside = gpu::check_viewport(area, texture); !inside) return inside.error();
  return area;
}

Resolve::Resolve(gpu::Context& context, const RendererOptions& options)
    : device_(context.device()),
      settings_(context, "resolve"),
      bindings_(device_, WGPUShaderStage_Fragment | WGPUShaderStage_Compute,
                {frame_binding(), exposure_binding(), gpu::binding::uniform("settings", "ResolveSettings"),
                 gpu::binding::texture("color", options.samples), gpu::binding::texture("glare"),
                 gpu::binding::sampler("glare_sampler")}),
      source_(gpu::join({gpu::wgsl_screen_triangle, frame_wgsl(options), readings_wgsl(), bindings_.wgsl(0),
                         tone_mapper_constants(), wgsl::tone_mapping, wgsl::false_color, wgsl::bloom_levels,
                         wgsl::resolve})) {}

Resolve::Pipeline Resolve::compile(const Key& key) const {
  const gpu::BindingList output{gpu::binding::storage_texture("output", key.storable ? key.format : storable[0])};
  const auto module = gpu::make_module(device_, "resolve", source_ + output.wgsl(1));
  const auto constant = [](std::string_view name, auto value) {
    return gpu::Override{name, static_cast<double>(value)};
  };
  const gpu::Overrides overrides{constant("SHOW", key.show),
                                 constant("TONE_MAPPER", key.tone_mapper),
                                 constant("HAS_BLOOM", key.bloom),
                                 constant("LINEAR_OUTPUT", key.linear_output),
                                 constant("ENCODE_SRGB", is_among(encoded_by_us, key.format)),
                                 constant("TRANSPARENT", key.transparent),
                                 constant("STRAIGHT_ALPHA", !is_among(floating, key.format)),
                                 constant("DITHER", key.dither)};
  Pipeline pipeline;
  if (key.storable) {
    pipeline.output.emplace(device_, WGPUShaderStage_Compute, output);
    pipeline.kernel = gpu::make_kernel(device_, module.get(), "resolve_thread",
                                       {bindings_.layout(), pipeline.output->layout()}, overrides);
  } else {
    pipeline.fragment = gpu::make_pipeline(device_, {.module = module.get(),
                                                     .entry_point = "resolve_fragment",
                                                     .group = bindings_.layout(),
                                                     .color_format = key.format,
                                                     .overrides = overrides});
  }
  return pipeline;
}

Resolve::Pipeline& Resolve::pipeline_for(WGPUTexture target, const DrawOptions& options) {
  const WGPUTextureFormat format = wgpuTextureGetFormat(target);
  // A compute pass is up to ten times faster on a GPU that rasterises slowly.
  const bool can_store = (wgpuTextureGetUsage(target) & WGPUTextureUsage_StorageBinding) && is_among(storable, format);
  const bool has_8_bits = !is_among(floating, format) && format != WGPUTextureFormat_RGB10A2Unorm;
  const Key key{format,
                options.show,
                options.tone_mapper,
                options.bloom > 0,
                options.linear_output,
                can_store,
                options.background == Background::transparent,
                options.dither && has_8_bits};
  if (!pipelines_.contains(key)) pipelines_.emplace(key, compile(key));
  return pipelines_.at(key);
}

void Resolve::record(const DrawContext& context, const Target& target, const gpu::Resources& inputs) {
  const gpu::Recorder& recorder = context.recorder;
  const Viewport& viewport = context.view.target_viewport;
  const gpu::Buffer& settings = settings_.write(recorder, {{viewport.x, viewport.y}, context.options.bloom});
  WGPUBindGroup group = bindings_.bind(inputs + gpu::Resources{{"settings", settings}});
  Pipeline& pipeline = pipeline_for(target.texture, context.options);
  // A view of our own is not kept for the next frame, since only a hold on its texture would show that to be the same,
  // and wgpu-native discards the current image of a surface when an old one is let go.
  const Owned<WGPUTextureView> own_view = target.view ? nullptr : gpu::view_of_level(target.texture, 0);
  WGPUTextureView view = target.view ? target.view : own_view.get();
  if (pipeline.output) {
    const gpu::Resources output{{"output", view}};
    const Owned<WGPUBindGroup> own_group =
        own_view ? pipeline.output->make_group(pipeline.output->pick(output)) : nullptr;
    gpu::ComputePass pass(recorder, "resolve");
    pass.bind(0, group);
    pass.bind(1, own_group ? own_group.get() : pipeline.output->bind(output));
    pass.run_pixels(pipeline.kernel, {viewport.width, viewport.height});
  } else {
    const gpu::Access access = viewport == whole(target.texture) ? gpu::Access::clear : gpu::Access::keep;
    gpu::RenderPass(recorder, "resolve", {.color = view, .color_access = access, .viewport = viewport})
        .fill(pipeline.fragment.get(), group);
  }
}

}  // namespace farol::render
