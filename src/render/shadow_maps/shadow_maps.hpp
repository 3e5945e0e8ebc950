#pragma once

#include <cstdint>
#include <memory>
#include <optional>

#include "render/draw/stage_drawer.hpp"
#include "render/rays/scene_bvh.hpp"
#include "render/shadow_maps/shadow_casters.hpp"
#include "render/shadow_maps/shadow_lights.hpp"
#include "render/shadow_maps/shadow_pass.hpp"
#include "render/shadow_maps/shadow_table.hpp"

namespace farol::render {

/// What one view keeps of its shadow maps from frame to frame. The maps themselves are shared by all views.
struct ShadowHistory {
  /// All that a plan depends on.
  struct PlanKey {
    std::uint64_t maps_identity = 0;
    std::uint64_t lights_version = 0;
    std::uint64_t casters_version = 0;
    wgsl::Frame frame;
    glm::vec3 receivers_low{0};
    glm::vec3 receivers_high{0};
    bool repeatable = false;

    bool operator==(const PlanKey&) const = default;
  };

  std::optional<PlanKey> key;
  ShadowPlan plan;
};

/// Shadow maps, cached from view to view. They only save rays: where a light has no map, or its map leaves a doubt, a
/// ray decides.
class ShadowMaps {
 public:
  /// The WGSL and bindings with which a shader looks into the maps.
  static ShadingFeature feature();

  /// `identity` must differ from that of any other whose plans a history may hold.
  ShadowMaps(gpu::Context& context, const RendererOptions& options, const SurfaceShader& shader,
             std::uint64_t identity);

  /// Call it with all that `SceneBvh::sync` returns.
  void note(std::span<const CasterChange> changes, const Casters& casters);

  /// Brings the maps that a view needs up to date. Returns whether there are any.
  bool record(const DrawContext& context, const Scene& scene, const SceneBvh& bvh, const SurfaceInputs& surfaces,
              ShadowHistory& history);

  /// These two are for after a `record` that returned true.
  [[nodiscard]] const gpu::Texture& texture() const { return pass_->maps(); }
  [[nodiscard]] ShadowTable& table() { return table_; }
  /// In the last `record`.
  [[nodiscard]] std::uint32_t faces_drawn() const { return faces_drawn_; }

 private:
  void update_plan(const DrawContext& context, const Scene& scene, const SceneBvh& bvh, const Bounds& receivers,
                   ShadowHistory& history);
  void draw(const DrawContext& context, const Scene& scene, const Casters& casters, const SurfaceInputs& surfaces,
            const ShadowHistory& history);

  gpu::Context& context_;
  const SurfaceShader& shader_;
  std::uint64_t identity_;
  ShadowCasters casters_;
  ShadowLights lights_;
  ShadowAtlas atlas_;
  std::optional<ShadowPass> pass_;  // Made for the first map.
  ShadowTable table_;
  std::vector<Bounds> moved_casters_;
  std::uint64_t casters_version_ = 0;
  std::optional<bool> has_sky_dome_;
  std::optional<ShadowHistory::PlanKey> placed_;  // The plan that the table describes.
  // That plan's faces, if it was placed in an empty atlas for a repeatable frame.
  std::optional<std::vector<ShadowFace>> repeatable_faces_;
  bool is_incomplete_ = false;  // Whether a caster was skipped because a browser was still validating its shader.
  std::uint32_t faces_drawn_ = 0;
};

}  // namespace farol::render
