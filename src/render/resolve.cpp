#include "render/resolve.hpp"

#include <algorithm>
#include <array>
#include <format>

#include "gpu/shaders.hpp"
#include "render/bloom_levels.wgsl.hpp"
#include "render/false_color.wgsl.hpp"
#include "render/frame_uniform.hpp"
#include "render/resolve.wgsl.hpp"
#include "render/tone_mapping.wgsl.hpp"

namespace farol::render {
namespace {

constexpr std::array encoded_by_us{WGPUTextureFormat_RGBA8Unorm, WGPUTextureFormat_BGRA8Unorm,
                                   WGPUTextureFormat_RGB10A2Unorm};
constexpr std::array encoded_by_gpu{WGPUTextureFormat_RGBA8UnormSrgb, WGPUTextureFormat_BGRA8UnormSrgb};
constexpr std::array floating{WGPUTextureFormat_RGBA16Float, WGPUTextureFormat_RGBA32Float};

bool is_among(std::span<const WGPUTextureFormat> formats, WGPUTextureFormat format) {
  return std::ranges::count(formats, format) > 0;
}

struct StorageFormat {
  WGPUTextureFormat format;
  std::string_view name;
  gpu::Slot slot;
};
constexpr std::array storage_formats{
    StorageFormat{WGPUTextureFormat_RGBA8Unorm, "rgba8unorm", gpu::Slot::rgba8_output},
    StorageFormat{WGPUTextureFormat_RGBA16Float, "rgba16float", gpu::Slot::rgba16_output},
    StorageFormat{WGPUTextureFormat_RGBA32Float, "rgba32float", gpu::Slot::rgba32_output}};

const StorageFormat* storage_format(WGPUTextureFormat format) {
  const auto found = std::ranges::find(storage_formats, format, &StorageFormat::format);
  return found == storage_formats.end() ? nullptr : &*found;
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
      bindings_(device_, WGPUShaderStage_Fragment | WGPUShaderStage_Compute,
                {gpu::Slot::uniform, gpu::Slot::uniform, gpu::texture_slot(options.samples), gpu::Slot::texture,
                 gpu::Slot::sampler}),
      source_(gpu::join({gpu::wgsl_screen_triangle, frame_wgsl(options), tone_mapper_constants(), wgsl::tone_mapping,
                         wgsl::false_color, wgsl::bloom_levels, wgsl::resolve})) {}

Resolve::Pipeline Resolve::compile(const Key& key) const {
  const StorageFormat& output = key.storable ? *storage_format(key.format) : storage_formats[0];
  const auto module = gpu::make_module(
      device_, "resolve",
      source_ + std::format("@group(1) @binding(0) var output: texture_storage_2d<{}, write>;\n", output.name));
  const std::vector constants{gpu::constant("SHOW", static_cast<double>(key.show)),
                              gpu::constant("TONE_MAPPER", static_cast<double>(key.tone_mapper)),
                              gpu::constant("HAS_BLOOM", key.bloom),
                              gpu::constant("LINEAR_OUTPUT", key.linear_output),
                              gpu::constant("ENCODE_SRGB", is_among(encoded_by_us, key.format)),
                              gpu::constant("TRANSPARENT", key.transparent),
                              gpu::constant("STRAIGHT_ALPHA", !is_among(floating, key.format)),
                              gpu::constant("DITHER", key.dither)};
  Pipeline pipeline;
  if (key.storable) {
    pipeline.output.emplace(device_, WGPUShaderStage_Compute, std::vector{output.slot});
    pipeline.kernel = gpu::make_kernel(device_, module.get(), "resolve_thread",
                                       {bindings_.layout(), pipeline.output->layout()}, constants);
  } else {
    pipeline.fragment = gpu::make_pipeline(device_, {.module = module.get(),
                                                     .entry_point = "resolve_fragment",
                                                     .group = bindings_.layout(),
                                                     .color_format = key.format,
                                                     .constants = constants});
  }
  return pipeline;
}

Resolve::Pipeline& Resolve::pipeline_for(WGPUTexture target, const DrawOptions& options) {
  const WGPUTextureFormat format = wgpuTextureGetFormat(target);
  const bool storable = (wgpuTextureGetUsage(target) & WGPUTextureUsage_StorageBinding) && storage_format(format);
  const bool has_8_bits = !is_among(floating, format) && format != WGPUTextureFormat_RGB10A2Unorm;
  const Key key{format,
                options.show,
                options.tone_mapper,
                options.bloom > 0,
                options.linear_output,
                storable,
                options.background == Background::transparent,
                options.dither && has_8_bits};
  if (!pipelines_.contains(key)) pipelines_.emplace(key, compile(key));
  return pipelines_.at(key);
}

void Resolve::draw(const gpu::Recorder& recorder, const Target& target, const Viewport& viewport,
                   const DrawOptions& options, const std::vector<gpu::Resource>& inputs) {
  Pipeline& pipeline = pipeline_for(target.texture, options);
  // A view of our own is not kept for the next frame, since only a hold on its texture would show that to be the same,
  // and wgpu-native discards the current image of a surface when an old one is let go.
  const Owned<WGPUTextureView> own_view = target.view ? nullptr : gpu::view_of_level(target.texture, 0);
  WGPUTextureView view = target.view ? target.view : own_view.get();
  if (pipeline.output) {
    const Owned<WGPUBindGroup> own_group =
        own_view ? gpu::make_group(device_, pipeline.output->layout(), std::array<gpu::Resource, 1>{view}) : nullptr;
    gpu::ComputePass pass(recorder, "resolve");
    pass.bind(0, bindings_.bind(inputs));
    pass.bind(1, own_group ? own_group.get() : pipeline.output->bind({view}));
    pass.run_pixels(pipeline.kernel, {viewport.width, viewport.height});
  } else {
    const gpu::Access access = viewport == whole(target.texture) ? gpu::Access::clear : gpu::Access::keep;
    gpu::RenderPass(recorder, "resolve", {.color = view, .color_access = access, .viewport = viewport})
        .fill(pipeline.fragment.get(), bindings_.bind(inputs));
  }
}

}  // namespace farol::render
