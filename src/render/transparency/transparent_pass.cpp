#include "render/transparency/transparent_pass.hpp"

namespace farol::render {

using gpu::Access;
using Step = DrawList::TransmissionStep;

gpu::Resources TransparentPass::plan(const DrawContext& context, const DrawList& list) {
  const bool has_glass = list.steps().size() > 1;
  if (!has_glass) depth_.release();
  if (!has_glass && list.steps()[0].blended.sorted_in_front.empty()) shader_.release();
  peeling_.plan(context.view, list);
  return backdrop_.plan(context.view, has_glass) + fragment_lists_.plan(context, list);
}

std::uint32_t TransparentPass::record(const DrawContext& context, const SurfaceInputs& surfaces, const StepRows& rows) {
  const Step& step = surfaces.list.steps()[rows.step];
  DrawList::BlendedBatches blended = step.blended;
  if (step.kind == Step::Kind::opaque) {
    if (blended.unsortable.empty()) return 0;
    blended.sorted_behind = {};  // The opaque pass has drawn them.
  }
  if (step.peels() && rows.begins_step()) peeling_.peel(context, surfaces, step);
  if (step.kind == Step::Kind::behind_layer) {
    const SurfaceInputs behind = surfaces.with(fragment_lists_.behind_glass(context, peeling_));
    return record_blended(context, behind, blended, rows.rows);
  }
  // With or without a prepass, these rows have the depth of all that has been drawn.
  const SurfaceInputs in_front = surfaces.with({{"prepass_depth", context.view.depth}});
  const std::uint32_t glass_calls = step.kind == Step::Kind::layer ? record_glass(context, in_front, rows) : 0;
  return glass_calls + record_blended(context, in_front, blended, rows.rows);
}

std::uint32_t TransparentPass::record_glass(const DrawContext& context, const SurfaceInputs& surfaces,
                                            const StepRows& rows) {
  const Step& step = surfaces.list.steps()[rows.step];
  if (rows.begins_step()) backdrop_.record(context, step.is_peeled() ? peeling_.resources() : gpu::Resources());
  if (rows.begins_step() && step.is_peeled()) peeling_.commit(context);
  if (rows.begins_step() && !step.is_peeled()) {
    gpu::RenderPass pass(context.recorder, "prepass", context.view.depth_attachment(Access::keep));
    depth_.draw(pass, surfaces, step.glass);
  }
  gpu::Attachments attachments = context.view.shading_attachments(rows.rows, Access::keep);
  attachments.depth_access = Access::read_only;
  if (step.is_peeled()) attachments.depth = peeling_.depth().view.get();
  gpu::RenderPass pass(context.recorder, "glass", attachments);
  return shader_.draw(pass, surfaces, step.glass);
}

std::uint32_t TransparentPass::record_blended(const DrawContext& context, const SurfaceInputs& surfaces,
                                              const DrawList::BlendedBatches& blended, Strip rows) {
  std::uint32_t draw_calls = record_sorted(context, surfaces, blended.sorted_behind, rows);
  draw_calls += fragment_lists_.record(context, surfaces, blended.unsortable, rows);
  return draw_calls + record_sorted(context, surfaces, blended.sorted_in_front, rows);
}

std::uint32_t TransparentPass::record_sorted(const DrawContext& context, const SurfaceInputs& surfaces,
                                             std::span<const Batch> batches, Strip rows) {
  if (batches.empty()) return 0;
  gpu::Attachments attachments = context.view.shading_attachments(rows, Access::keep);
  attachments.depth_access = Access::read_only;
  gpu::RenderPass pass(context.recorder, "blend", attachments);
  return shader_.draw(pass, surfaces, batches);
}

}  // namespace farol::render
