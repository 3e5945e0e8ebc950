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
      sampler_(gpu::make_linear_sampler(context.device())) {}

gpu::Bindings Bloom::make_bindings() const {
  using gpu::Slot;
  return {context_.device(),
          WGPUShaderStage_Compute,
          {Slot::uniform, Slot::uniform, gpu::texture_slot(options_.samples), Slot::texture, Slot::sampler,
           Slot::texture, Slot::rgba16_output}};
}

void Bloom::compile() {
  const auto module =
      gpu::make_module(context_.device(), "bloom", gpu::join({frame_wgsl(options_), wgsl::bloom_levels, wgsl::bloom}));
  const gpu::Bindings bindings = make_bindings();
  first_level_ = gpu::make_kernel(context_.device(), module.get(), "first_level", {bindings.layout()});
  shrink_ = gpu::make_kernel(context_.device(), module.get(), "shrink", {bindings.layout()});
  spread_ = gpu::make_kernel(context_.device(), module.get(), "spread", {bindings.layout()});
}

void Bloom::plan(float strength, const gpu::Texture& color, FrameUniform& frame) {
  used_levels_ = strength > 0 ? level_count(frame.size) : 0;
  if (used_levels_ == 0) return;
  if (!first_level_) compile();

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
  size_ = frame.size;
  frame.bloom = strength;
  frame.bloom_levels = used_levels_;
  frame.bloom_width = size.x;
}

void Bloom::draw(const gpu::Recorder& recorder, const gpu::Buffer& frame, const gpu::Buffer& exposure,
                 const gpu::Texture& color) {
  if (used_levels_ == 0) return;
  gpu::ComputePass pass(recorder, "bloom");
  const auto run = [&](const gpu::Kernel& kernel, std::uint32_t level, WGPUBindGroup group) {
    pass.bind(0, group);
    pass.run_pixels(kernel, gpu::divide_up(size_, glm::uvec2(2U << level)));
  };
  for (std::uint32_t i = 0; i < used_levels_; ++i) {
    const gpu::Texture& larger = i == 0 ? stand_in_ : levels_[i - 1].halved;
    run(i == 0 ? first_level_ : shrink_, i,
        levels_[i].to_halve.bind({frame, exposure, color, larger, sampler(), stand_in_, levels_[i].halved}));
  }
  for (std::uint32_t i = used_levels_ - 1; i-- > 0;) {
    run(spread_, i,
        levels_[i].to_mix.bind(
            {frame, exposure, color, blurred(i + 1), sampler(), levels_[i].halved, levels_[i].mixed}));
  }
}

}  // namespace farol::render
