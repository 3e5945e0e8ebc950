#include "render/opaque/opaque_pass.hpp"

#include <algorithm>

#include "gpu/platform.hpp"

namespace farol::render {
namespace {

// Clearing the colour texture is needless where every sample that has a depth gets a colour. On a data-centre GPU
// the clear takes 0.3 ms at 1080p, and four times that with MSAA, while drawing the background costs nothing
// measurable.
bool can_skip_clear(const DrawContext& context, const SceneMirror& scene) {
  // A shader of its own may discard what the prepass kept.
  const auto may_leave_holes = [](const SurfaceFeatures& surface) { return surface.shader != 0; };
  return !gpu::may_render_in_tiles && context.view.has_prepass && context.options.show == Show::shaded &&
         std::ranges::none_of(scene.feature_sets(), may_leave_holes);
}

}  // namespace

std::uint32_t OpaquePass::record(const DrawContext& context, const SurfaceInputs& surfaces, const StepRows& rows,
                                 bool has_environment) {
  const bool shows_environment = has_environment && context.options.background == Background::environment;
  const bool skips_clear = can_skip_clear(context, surfaces.list.scene());
  const gpu::Access access = rows.begins_step() && !skips_clear ? gpu::Access::clear : gpu::Access::keep;
  gpu::RenderPass pass(context.recorder, "shade", context.view.shading_attachments(rows.rows, access));
  if (shows_environment || skips_clear) background_.draw(pass, shows_environment, surfaces.resources);
  return draw_surfaces(pass, surfaces);
}

std::uint32_t OpaquePass::record_over(const DrawContext& context, const SurfaceInputs& surfaces, Strip rows) {
  gpu::RenderPass pass(context.recorder, "shade", context.view.shading_attachments(rows, gpu::Access::keep));
  return draw_surfaces(pass, surfaces);
}

std::uint32_t OpaquePass::draw_surfaces(gpu::RenderPass& pass, const SurfaceInputs& surfaces) {
  const std::uint32_t opaque_calls = bundles_.draw(pass, surfaces);
  const std::span<const Batch> blended = surfaces.list.steps()[0].blended.sorted_behind;
  if (blended.empty()) blended_.release();
  return opaque_calls + blended_.draw(pass, surfaces, blended);
}

}  // namespace farol::render
