#pragma once

#include <cstdint>
#include <memory>
#include <optional>

#include "gpu/uniform.hpp"
#include "lights/lighting.hpp"
#include "render/draw/stage_drawer.hpp"
#include "render/shadows/shadow_lights.hpp"
#include "render/shadows/shadow_plan.hpp"
#include "render/shadows/shadow_uniform.wgsl.hpp"

namespace farol::render {

struct ShadowCounts {
  std::uint32_t shadowed_lights = 0;
  std::uint32_t unshadowed_lights = 0;
  std::uint32_t faces_drawn = 0;
};

/// What one view keeps of its shadows from frame to frame. The maps themselves are shared by all views.
struct ShadowHistory {
  /// All that a plan depends on.
  struct PlanKey {
    Revision lights;
    std::uint64_t casters_version = 0;
    wgsl::Frame frame;
    glm::vec3 receivers_low{0};
    glm::vec3 receivers_high{0};
    bool one_tap = false;
    bool repeatable = false;

    bool operator==(const PlanKey&) const = default;
  };

  std::optional<PlanKey> key;
  ShadowChoice choice;
  ShadowPlan plan;
  bool has_only_cubes = true;
};

/// Shadow maps, cached from view to view. Until a view asks for shadows, it holds only placeholders for their bindings.
class Shadows {
 public:
  struct Output {
    gpu::Resources resources;  ///< Those of `feature`.
    std::optional<gpu::Overrides> narrowing;
    ShadowCounts counts;
  };

  /// The WGSL and bindings with which a shader finds a light's shadow. They need those of `LightLists::feature`.
  static ShadingFeature feature();

  Shadows(gpu::Context& context, const RendererOptions& options, const SurfaceShader& shader,
          const lights::Lighting& lighting);
  ~Shadows();

  /// The override constants that specialise shading for a view's shadows, or nothing if it has none. Before `record`
  /// this is a guess from the view's last frame, which lets all pipelines compile at once.
  [[nodiscard]] std::optional<gpu::Overrides> narrowing(const DrawOptions& options, const ShadowHistory& history) const;

  /// Brings the maps that a view needs up to date. `surfaces` has the view's lights. After some views in a row without
  /// shadows, the maps are freed.
  Output record(const DrawContext& context, const Scene& scene, const SurfaceInputs& surfaces, ShadowHistory& history);

 private:
  struct Maps;

  /// With many lights, each shadow is faint and each pixel has many, so point and spot lights get one bilinear tap.
  [[nodiscard]] bool takes_one_tap() const { return lighting_.light_count() > 256; }
  void update_plan(const DrawContext& context, const Scene& scene, const Bounds& receivers, ShadowHistory& history);
  /// Returns how many faces it drew.
  std::uint32_t draw_maps(const DrawContext& context, const Scene& scene, const SurfaceInputs& surfaces,
                          const ShadowHistory& history);
  [[nodiscard]] gpu::Resources resources(const gpu::Buffer& uniform, const gpu::Texture& maps,
                                         const gpu::Buffer& table) const;

  gpu::Context& context_;
  const RendererOptions& options_;
  const SurfaceShader& shader_;
  const lights::Lighting& lighting_;
  gpu::Uniform<wgsl::Shadows> uniform_;
  Owned<WGPUSampler> sampler_;
  gpu::Texture no_maps_;
  gpu::Buffer no_table_;
  std::unique_ptr<Maps> maps_;
  std::uint64_t casters_version_ = 0;
  std::uint32_t views_skipped_ = 0;
};

}  // namespace farol::render
