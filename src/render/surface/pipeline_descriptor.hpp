#pragma once

#include "gpu/pipeline_cache.hpp"
#include "gpu/shaders.hpp"
#include "render/surface/stages.hpp"

namespace farol::render {

/// All that tells one of a renderer's surface pipelines from another.
struct PipelineKey {
  Stage stage = Stage::depth;
  SurfaceFeatures surface;
  Show show = Show::shaded;
  /// Those of the view, if it has any. Equal lists have the same address.
  const gpu::Overrides* view_overrides = nullptr;

  auto operator<=>(const PipelineKey&) const = default;
};

/// Describes the pipeline of a key to `create`. It may run on any thread.
Owned<WGPURenderPipeline> create_surface_pipeline(WGPUDevice device, const RendererOptions& options,
                                                  const PipelineKey& key, WGPUShaderModule module,
                                                  WGPUPipelineLayout layout, const gpu::CreatePipeline& create);

}  // namespace farol::render
