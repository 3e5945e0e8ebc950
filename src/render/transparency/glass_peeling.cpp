#include "render/transparency/glass_peeling.hpp"

#include <algorithm>

#include "render/transparency/peel_commit.wgsl.hpp"
#include "render/transparency/peeled_depth.wgsl.hpp"

namespace farol::render {
namespace {

using gpu::Access;

constexpr std::uint32_t views_before_freeing = 64;

gpu::Attachments around_glass(const View& view, const GlassPeeling::Step& step, Access depth_access) {
  gpu::Attachments attachments = view.depth_attachment(depth_access);
  attachments.scissor = step.glass_area.pixels_of(view.frame.size);
  return attachments;
}

}  // namespace

ShadingFeature GlassPeeling::feature(const RendererOptions& options) {
  return {gpu::join({wgsl::peeled_depth, wgsl::glass_peeling}),
          {gpu::binding::uniform("peel", "Peel"), gpu::binding::texture("glass_layer_counts", options.samples)},
          {Stage::peel_glass, Stage::peel_nearest_glass}};
}

GlassPeeling::GlassPeeling(gpu::Context& context, const RendererOptions& options, const SurfaceShader& shader)
    : context_(context),
      samples_(options.samples),
      uniform_(context, "peel"),
      counter_(context.device(), shader, Stage::count_glass),
      peeler_(context.device(), shader, Stage::peel_glass),
      nearest_peeler_(context.device(), shader, Stage::peel_nearest_glass),
      commit_bindings_(context.device(), WGPUShaderStage_Fragment,
                       {gpu::binding::depth_texture("peeled_depth", samples_)}) {}

void GlassPeeling::plan(const View& view, const DrawList& list) {
  if (std::ranges::none_of(list.steps(), &Step::is_peeled)) {
    counter_.release();
    peeler_.release();
    nearest_peeler_.release();
    commit_bindings_.release();
    if (++views_unused_ != views_before_freeing) return;
    layer_counts_ = {};
    depth_ = {};
    return;
  }
  views_unused_ = 0;
  const glm::uvec2 size = view.depth.size;
  if (depth_.size == size) return;
  layer_counts_ =
      context_.make_texture("glass layers", {.size = size, .format = layer_count_format, .samples = samples_});
  depth_ = context_.make_texture("peeled depth", {.size = size, .format = depth_format, .samples = samples_});
}

void GlassPeeling::peel(const DrawContext& context, const SurfaceInputs& surfaces, const Step& step) {
  if (step.layer == step.layer_count) {
    gpu::Attachments attachments = around_glass(context.view, step, Access::read_only);
    attachments.color = layer_counts_.view.get();
    gpu::RenderPass pass(context.recorder, "peel", attachments);
    counter_.draw(pass, surfaces, step.glass);
  }
  const SurfaceInputs inputs =
      surfaces.with({{"peel", uniform_.write(context.recorder, {step.layer, step.layer_count})},
                     {"glass_layer_counts", layer_counts_},
                     {"prepass_depth", context.view.depth}});
  gpu::Attachments attachments = around_glass(context.view, step, Access::clear);
  attachments.depth = depth_.view.get();
  attachments.cleared_depth = step.layer == 1 ? 0 : 1;
  gpu::RenderPass pass(context.recorder, "peel", attachments);
  (step.layer == 1 ? nearest_peeler_ : peeler_).draw(pass, inputs, step.glass);
}

void GlassPeeling::commit(const DrawContext& context, const Step& step) {
  if (!commit_) {
    WGPUDevice device = context_.device();
    const auto module = gpu::make_module(
        device, "peel commit",
        gpu::join({gpu::wgsl_screen_triangle, commit_bindings_.wgsl(0), wgsl::peeled_depth, wgsl::peel_commit}));
    commit_ = gpu::make_pipeline(device, {.module = module.get(),
                                          .entry_point = "commit",
                                          .group = commit_bindings_.layout(),
                                          .depth_format = depth_format,
                                          .samples = samples_});
  }
  gpu::RenderPass(context.recorder, "peel", around_glass(context.view, step, Access::keep))
      .fill(commit_.get(), commit_bindings_.bind({{"peeled_depth", depth_}}));
}

}  // namespace farol::render
