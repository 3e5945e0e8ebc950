#include "render/transparency/transparent_pass.hpp"

namespace farol::render {

using gpu::Access;

gpu::Resources TransparentPass::plan(const DrawContext& context, const DrawList& list) {
  const bool has_glass = list.steps().size() > 1;
  if (!has_glass) depth_.release();
  if (!has_glass && list.steps()[0].sorted_in_front.empty()) shader_.release();
  return backdrop_.plan(context.view, has_glass) + fragment_lists_.plan(context, list);
}

std::uint32_t TransparentPass::record(const DrawContext& context, const SurfaceInputs& surfaces, const StepRows& rows) {
  const DrawList::TransmissionStep& step = surfaces.list.steps()[rows.step];
  // The first step has no glass, and the opaque pass has drawn its farthest blended surfaces.
  std::uint32_t draw_calls = rows.step > 0 ? record_glass(context, surfaces, rows) : 0;
  draw_calls += fragment_lists_.record(context, surfaces, step.unsortable, rows.rows);
  if (step.sorted_in_front.empty()) return draw_calls;
  gpu::Attachments attachments = context.view.shading_attachments(rows.rows, Access::keep);
  attachments.depth_access = Access::read_only;
  gpu::RenderPass pass(context.recorder, "blend", attachments);
  return draw_calls + shader_.draw(pass, surfaces, step.sorted_in_front);
}

std::uint32_t TransparentPass::record_glass(const DrawContext& context, const SurfaceInputs& surfaces,
                                            const StepRows& rows) {
  const DrawList::TransmissionStep& step = surfaces.list.steps()[rows.step];
  if (rows.begins_step()) backdrop_.record(context);
  if (rows.begins_step() && context.view.has_prepass) {
    gpu::RenderPass pass(context.recorder, "prepass", context.view.depth_attachment(Access::keep));
    depth_.draw(pass, surfaces, step.glass);
  }
  gpu::RenderPass pass(context.recorder, "glass", context.view.shading_attachments(rows.rows, Access::keep));
  const std::uint32_t glass_calls = shader_.draw(pass, surfaces, step.glass);
  return glass_calls + shader_.draw(pass, surfaces, step.sorted_behind);
}

}  // namespace farol::render
