#pragma once

#include <cstdint>
#include <optional>

#include "gpu/uniform.hpp"
#include "lights/lighting.hpp"
#include "render/draw/stage_drawer.hpp"
#include "render/shadow_maps/shadow_maps.hpp"
#include "render/shadows/shadow_uniform.wgsl.hpp"
#include "render/shadows/visibility_pass.hpp"

namespace farol::render {

/// The shadows of all lights. Until a view asks for them, it holds only placeholders for their bindings.
class Shadows {
 public:
  /// The WGSL and bindings of the lights, the BVH and the rules for bulbs.
  static ShadingFeature rays_feature(const RendererOptions& options);
  /// Those with which a shader visits the lights at a point and finds their shadows.
  static ShadingFeature feature(const RendererOptions& options);
  /// Those with which an opaque surface reads the shadows that were traced for it beforehand.
  static ShadingFeature recorded_feature();
  /// The WGSL with which an opaque surface traces them itself.
  static ShadingFeature from_depth_feature();

  Shadows(gpu::Context& context, const RendererOptions& options, const SurfaceShader& shader,
          const lights::Lighting& lighting);

  /// Follows the scene's edits. After some views in a row without shadows, everything is freed.
  Status upload(const gpu::Recorder& recorder, const Scene& scene, const SceneMirror& mirror,
                const DrawOptions& options);
  /// Brings a view's shadow maps up to date. `surfaces` has its lights. Returns the other resources of both features.
  gpu::Resources record(const DrawContext& context, const Scene& scene, const SurfaceInputs& surfaces,
                        ShadowHistory& history);
  /// Traces the shadows of the opaque surfaces in some rows of that view.
  void trace(const DrawContext& context, const gpu::Resources& inputs, Strip rows);

  /// Whether what was last uploaded went into a view with shadows.
  [[nodiscard]] bool is_recorded() const { return is_recorded_; }
  /// If so, what `rays_feature` needs beside the lights.
  [[nodiscard]] gpu::Resources ray_resources() const {
    return {{"bvh", bvh_->buffer()}, {"shadows", uniform_.buffer()}};
  }
  [[nodiscard]] bool has_records(const DrawOptions& options) const;
  /// Whether that view's opaque surfaces can rely on their records.
  [[nodiscard]] bool has_room_for_records(const DrawOptions& options) const {
    return has_records(options) && visibility_->has_room();
  }
  [[nodiscard]] std::uint32_t faces_drawn() const { return maps_ && views_skipped_ == 0 ? maps_->faces_drawn() : 0; }

 private:
  void find_heads(const gpu::Recorder& recorder, const gpu::Resources& inputs);

  gpu::Context& context_;
  const RendererOptions& options_;
  const SurfaceShader& shader_;
  const lights::Lighting& lighting_;
  gpu::Uniform<wgsl::Shadows> uniform_;
  gpu::Buffer no_buffer_;
  gpu::Texture no_heads_;
  gpu::Texture no_maps_;
  Owned<WGPUSampler> sampler_;
  std::optional<SceneBvh> bvh_;
  std::optional<ShadowMaps> maps_;
  std::uint64_t maps_made_ = 0;
  std::optional<gpu::Bindings> heads_bindings_;
  gpu::Kernel find_heads_;
  std::optional<VisibilityPass> visibility_;
  std::uint32_t views_skipped_ = 0;
  bool is_recorded_ = false;
};

}  // namespace farol::render
