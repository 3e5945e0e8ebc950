#include "render/post/bloom.hpp"

#include <algorithm>
#include <bit>

#include "gpu/shaders.hpp"
#include "render/common/frame_wgsl.hpp"
#include "render/common/targets.hpp"
#include "render/post/bloom_levels.wgsl.hpp"

namespace farol::render {
namespace {

/// The last level is 8 to 16 texels high, so glare keeps its look at any size.
std::uint32_t level_count(glm::uvec2 size) { return std::max(static_cast<int>(std::bit_width(size.y)) - 4, 1); }

}  // namespace

Bloom::Bloom(gpu::Context& context, const RendererOptions& options)
    : context_(context),
      options_(options),
      uniform_(context, "bloom"),
      stand_in_(context.make_texture("no bloom", {})),
      sampler_(gpu::make_linear_sampler(context.device())) {}

gpu::Bindings Bloom::make_bindings() const {
  namespace binding = gpu::binding;
  return {context_.device(),
          WGPUShaderStage_Compute,
          {frame_binding(), exposure_binding(), binding::uniform("levels", "BloomLevels"),
           binding::texture("color", options_.samples), binding::texture("source"), binding::sampler("filtering"),
           binding::texture("halved"), binding::storage_texture("output", color_format)}};
}

void Bloom::compile() {
  const gpu::Bindings bindings = make_bindings();
  const auto module = gpu::make_module(
      context_.device(), "bloom", gpu::join({frame_wgsl(options_), bindings.wgsl(0), wgsl::bloom_levels, wgsl::bloom}));
  first_level_ = gpu::make_kernel(context_.device(), module.get(), "first_level", {bindings.layout()});
  shrink_ = gpu::make_kernel(context_.device(), module.get(), "shrink", {bindings.layout()});
  spread_ = gpu::make_kernel(context_.device(), module.get(), "spread", {bindings.layout()});
}

void Bloom::fit(const gpu::Texture& color) {
  // Each level is exactly half as wide as the last, by which a shader tells which it reads.
  const std::uint32_t count = level_count(color.size);
  const glm::uvec2 size = gpu::round_up(color.size, glm::uvec2(1U << count)) / 2U;
  if (levels_.size() != count || levels_[0].halved.size != size) {
    levels_.clear();
    for (std::uint32_t level = 0; level < count; ++level) {
      const gpu::TextureShape shape{size >> level, color_format, computed_usage};
      levels_.push_back({context_.make_texture("bloom", shape), context_.make_texture("bloom", shape), make_bindings(),
                         make_bindings()});
    }
  }
}

gpu::Resources Bloom::record(const DrawContext& context, const gpu::Resources& inputs) {
  if (context.options.bloom == 0) return {{"glare", stand_in_}, {"glare_sampler", sampler_.get()}};
  if (!first_level_) compile();
  fit(context.view.color);
  const glm::uvec2 size = context.view.frame.size;
  const std::uint32_t count = level_count(size);
  const gpu::Resources shared =
      inputs + gpu::Resources{{"levels", uniform_.write(context.recorder, {count, levels_[0].halved.size.x})},
                              {"filtering", sampler_.get()}};
  // The mean of the blurs from a level down.
  const auto blurred = [&](std::uint32_t level) -> const gpu::Texture& {
    return level + 1 == count ? levels_[level].halved : levels_[level].mixed;
  };

  gpu::ComputePass pass(context.recorder, "bloom");
  const auto run = [&](const gpu::Kernel& kernel, std::uint32_t level, gpu::Bindings& bindings,
                       const gpu::Resources& own) {
    pass.bind(0, bindings.bind(shared + own));
    pass.run_pixels(kernel, gpu::divide_up(size, glm::uvec2(2U << level)));
  };
  for (std::uint32_t i = 0; i < count; ++i) {
    run(i == 0 ? first_level_ : shrink_, i, levels_[i].to_halve,
        {{"source", i == 0 ? stand_in_ : levels_[i - 1].halved}, {"halved", stand_in_}, {"output", levels_[i].halved}});
  }
  for (std::uint32_t i = count - 1; i-- > 0;) {
    run(spread_, i, levels_[i].to_mix,
        {{"source", blurred(i + 1)}, {"halved", levels_[i].halved}, {"output", levels_[i].mixed}});
  }
  return {{"glare", blurred(0)}, {"glare_sampler", sampler_.get()}};
}

}  // namespace farol::render
