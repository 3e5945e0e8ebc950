#pragma once

#include <vector>

#include "lights/lighting.hpp"
#include "render/draw/stage_drawer.hpp"

namespace farol::render {

/// Culls the lights for a view, and makes the lists in which its surfaces find them.
class LightLists {
 public:
  /// The WGSL and bindings with which a shader visits the lights at a point.
  static ShadingFeature feature(const RendererOptions& options);
  /// The WGSL and bindings with which blended surfaces and glass mark the slices that need lists.
  static ShadingFeature marking_feature(const RendererOptions& options);

  LightLists(WGPUDevice device, const RendererOptions& options, const SurfaceShader& shader, lights::Lighting& lighting)
      : strategy_(options.culling.strategy), lighting_(lighting), marker_(device, shader, Stage::mark_slices) {}

  /// `surfaces` has the prepass's depth. Returns the resources of `feature`.
  gpu::Resources record(const DrawContext& context, const SurfaceInputs& surfaces, const LightSet& lights);

 private:
  lights::View describe_view(const View& view, const DrawList& list);

  Culling strategy_;
  lights::Lighting& lighting_;
  StageDrawer marker_;
  std::vector<Bounds> instance_bounds_;
};

}  // namespace farol::render
