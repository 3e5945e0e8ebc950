#pragma once

#include "farol/renderer.hpp"
#include "lights/lighting.hpp"
#include "render/backdrop.hpp"
#include "render/bloom.hpp"
#include "render/bundles.hpp"
#include "render/depth_output.hpp"
#include "render/draw_list.hpp"
#include "render/exposure.hpp"
#include "render/fragment_lists.hpp"
#include "render/light_probe.hpp"
#include "render/pixel_counts.hpp"
#include "render/resolve.hpp"
#include "render/scene_mirror.hpp"
#include "render/shadows.hpp"
#include "render/surface_pipelines.hpp"
#include "render/surroundings.hpp"
#include "render/targets.hpp"

namespace farol {

/// All that a renderer holds, and the order of its passes. Its arguments have been checked.
class Renderer::Frame {
 public:
  Frame(WGPUDevice device, const RendererOptions& options);

  Status warm(const gpu::Recorder& recorder, const Scene& scene, const DrawOptions& options);
  Status draw(const gpu::Recorder& recorder, const Scene& scene, const Camera& camera, const Target& target,
              const Viewport& viewport, const DrawOptions& options);

  void read_statistics(std::function<void(Statistics)> done);
  void read_exposure(std::function<void(float)> done) const { exposure_.read(std::move(done)); }
  void read_probe(std::function<void(PixelLights)> done) const { probe_.read(std::move(done)); }
  [[nodiscard]] ResourceUse resource_use() const;

  /// The row at which the next strip of a frame must start.
  [[nodiscard]] std::uint32_t next_row() const { return next_row_; }
  [[nodiscard]] const Viewport& area() const { return area_; }

 private:
  Status upload(const gpu::Recorder& recorder, const Scene& scene, const DrawOptions& options, bool mirrored_view);
  render::FrameUniform set_up_view(const gpu::Recorder& recorder, const Scene& scene, const lights::View& view,
                                   const lights::ViewGeometry& geometry, const Viewport& viewport,
                                   const DrawOptions& options);
  void draw_shadows(const gpu::Recorder& recorder, const Scene& scene, const lights::ViewGeometry& geometry,
                    const DrawOptions& options, render::FrameUniform& uniform);
  void plan_lights(const gpu::Recorder& recorder, lights::View& view, const lights::ViewGeometry& geometry,
                   const LightSet& set);
  /// `lighting` is group 1. Returns the number of draw calls.
  std::uint32_t draw_batches(gpu::RenderPass& pass, WGPUBindGroup lighting, std::span<const render::Batch> batches,
                             render::Stage stage) const;
  void draw_depth(const gpu::Recorder& recorder);
  void draw_glass_depth(const gpu::Recorder& recorder, std::span<const render::Batch> glass);
  void assign_lights(const gpu::Recorder& recorder);
  void shade(const gpu::Recorder& recorder, Strip strip, const DrawOptions& options);
  void shade_glass(const gpu::Recorder& recorder, Strip strip, const render::DrawList::Layer& layer);
  void shade_tangle(const gpu::Recorder& recorder, Strip strip, const render::DrawList::Layer& layer, Show show);
  [[nodiscard]] std::vector<gpu::Resource> lighting_resources(const gpu::Buffer& fragment_lists) const;
  [[nodiscard]] gpu::Attachments depth_attachment(gpu::Access access) const;
  [[nodiscard]] gpu::Attachments shading_attachments(Strip strip, gpu::Access access) const;

  RendererOptions options_;
  gpu::Context context_;
  lights::Lighting lighting_;
  render::SceneMirror scene_;
  render::Surroundings surroundings_;
  render::DrawList draw_list_;
  render::Bundles depth_bundles_{context_, options_, render::Stage::depth};
  render::Bundles shade_bundles_{context_, options_, render::Stage::shade};
  render::Shadows shadows_;
  render::Targets targets_;
  render::Backdrop backdrop_;
  render::FragmentLists fragment_lists_;
  gpu::Buffer uniform_;
  gpu::Texture no_depth_;
  gpu::Bindings frame_bindings_;
  Owned<WGPUBindGroupLayout> shadow_face_layout_;
  gpu::Bindings empty_bindings_;
  gpu::Bindings marks_bindings_;
  gpu::Bindings lighting_bindings_;
  gpu::Bindings tangle_bindings_;
  render::Exposure exposure_;
  render::Bloom bloom_;
  render::Resolve resolve_;
  render::DepthOutput depth_output_;
  render::PixelCounts pixel_counts_;
  render::LightProbe probe_;
  render::SurfacePipelines pipelines_;

  // Of the view that is being drawn.
  Viewport area_;
  std::uint32_t next_row_ = 0;
  WGPUBindGroup frame_group_ = nullptr;
  WGPUBindGroup lighting_group_ = nullptr;
  std::vector<Bounds> instance_bounds_;
  std::uint32_t light_count_ = 0;
  std::uint32_t draw_calls_ = 0;
};

}  // namespace farol
