#include "render/lighting/light_lists.hpp"

#include "render/lighting/mark_slices.wgsl.hpp"

namespace farol::render {

ShadingFeature LightLists::feature(const RendererOptions& options) {
  return {lights::Lighting::wgsl(options.culling.strategy), lights::Lighting::bindings()};
}

ShadingFeature LightLists::marking_feature(const RendererOptions& options) {
  const std::string marking = lights::Lighting::marking_wgsl(options.culling.strategy);
  if (marking.empty()) return {};
  return {gpu::join({marking, wgsl::mark_slices}), lights::Lighting::marking_bindings(), {Stage::mark_slices}};
}

gpu::Resources LightLists::record(const DrawContext& context, const SurfaceInputs& surfaces, const LightSet& lights) {
  const lights::View view = describe_view(context.view, surfaces.list);
  lighting_.plan(context.recorder, view, context.view.geometry, lights);
  gpu::Resources resources = lighting_.resources();
  if (const gpu::Buffer* marks = lighting_.marks()) {
    gpu::RenderPass pass(context.recorder, "marks", context.view.depth_attachment(gpu::Access::read_only));
    marker_.draw(pass, surfaces.with(resources + gpu::Resources{{"farol_marks", *marks}}), surfaces.list.see_through());
  } else {
    marker_.release();
  }
  lighting_.assign(context.recorder);
  return resources;
}

lights::View LightLists::describe_view(const View& view, const DrawList& list) {
  lights::View culled = view.culling;
  culled.scene_bounds = culled.off_depth_bounds = list.bounds();
  if (view.has_prepass) {
    culled.depth = view.depth.view.get();
    culled.off_depth = list.see_through().empty() ? lights::OffDepth::none : lights::OffDepth::marked;
    culled.off_depth_bounds = list.see_through_bounds();
  }
  if (strategy_ == Culling::object) {
    instance_bounds_.clear();
    for (const std::uint32_t object : list.instances()) instance_bounds_.push_back(list.scene().world_bounds(object));
    culled.instances = instance_bounds_;
  }
  return culled;
}

}  // namespace farol::render
