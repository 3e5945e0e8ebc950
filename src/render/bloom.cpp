#include "render/bloom.hpp"

#include <algorithm>
#include <bit>

#include "gpu/shaders.hpp"
#include "render/bloom.wgsl.hpp"
#include "render/bloom_levels.wgsl.hpp"
#include "render/targets.hpp"

namespace farol::render {
namespace {

/// The last level is 8 to 16 texels high, so glare keeps its look at any size.
std::uint32_t level_count(glm::uvec2 size) { return std::max(static_cast<int>(std::bit_width(size.y)) - 4, 1); }

}  // namespace

Bloom::Bloom(gpu::Context& context, const RendererOptions& options)
    : context_(context),
      options_(options),
      stand_in_(context.make_texture("no bloom", {})),
      sampler_(gpu::make_linear_sampler(context.device())),
      first_bindings_(make_bindings()) {}

gpu::Bindings Bloom::make_bindings() const {
  using gpu::Slot;
  return {context_.device(),
          WGPUShaderStage_Fragment,
          {Slot::uniform, Slot::uniform, gpu::texture_slot(options_.samples), Slot::texture, Slot::sampler}};
}

void Bloom::compile() {
  const auto module =
      gpu::make_module(context_.device(), "bloom",
                       gpu::join({gpu::wgsl_screen_triangle, frame_wgsl(options_), wgsl::bloom_levels, wgsl::bloom}));
  const auto pipeline = [&](std::string_view entry_point, std::optional<WGPUBlendState> blend) {
    return gpu::make_pipeline(context_.device(), {.module = module.get(),
                                                  .entry_point = entry_point,
                                                  .group = first_bindings_.layout(),
                                                  .color_format = color_format,
                                                  .blend = blend});
  };
  first_level_ = pipeline("first_level", {});
  shrink_ = pipeline("shrink", {});
  spread_ = pipeline("spread", gpu::blend_state(WGPUBlendFactor_OneMinusSrcAlpha));
}

void Bloom::plan(float strength, const gpu::Texture& color, FrameUniform& frame) {
  used_levels_ = strength > 0 ? level_count(frame.size) : 0;
  if (used_levels_ == 0) return;
  if (!first_level_) compile();

  // Each level is exactly half as wide as the last, by which a shader tells which it reads.
  const std::uint32_t count = level_count(color.size);
  const glm::uvec2 size = gpu::round_up(color.size, glm::uvec2(1U << count)) / 2U;
  if (levels_.size() != count || levels_[0].texture.size != size) {
    levels_.clear();
    for (std::uint32_t level = 0; level < count; ++level) {
      levels_.push_back(
          {context_.make_texture("bloom", {.size = size >> level, .format = color_format}), make_bindings()});
    }
  }
  size_ = frame.size;
  frame.bloom = strength;
  frame.bloom_levels = used_levels_;
  frame.bloom_width = size.x;
}

void Bloom::draw(const gpu::Recorder& recorder, const gpu::Buffer& frame, const gpu::Buffer& exposure,
                 const gpu::Texture& color) {
  const auto fill = [&](std::uint32_t level, gpu::Access access, const Owned<WGPURenderPipeline>& pipeline,
                        gpu::Bindings& bindings, const gpu::Texture& source) {
    const glm::uvec2 used = gpu::divide_up(size_, glm::uvec2(2U << level));
    gpu::RenderPass(recorder, "bloom",
                    {.color = levels_[level].texture.view.get(),
                     .color_access = access,
                     .viewport = Viewport{0, 0, used.x, used.y}})
        .fill(pipeline.get(), bindings.bind({frame, exposure, color, source, sampler()}));
  };
  if (used_levels_ == 0) return;
  fill(0, gpu::Access::clear, first_level_, first_bindings_, stand_in_);
  for (std::uint32_t level = 1; level < used_levels_; ++level) {
    fill(level, gpu::Access::clear, shrink_, levels_[level - 1].as_source, levels_[level - 1].texture);
  }
  for (std::uint32_t level = used_levels_ - 1; level > 0; --level) {
    fill(level - 1, gpu::Access::keep, spread_, levels_[level].as_source, levels_[level].texture);
  }
}

}  // namespace farol::render
