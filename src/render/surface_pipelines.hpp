#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "farol/renderer.hpp"
#include "gpu/pipeline_cache.hpp"
#include "lights/lighting.hpp"
#include "render/features.hpp"

namespace farol::render {

/// The passes that draw surfaces.
enum class Stage : std::uint8_t { depth, marks, shade };

/// How one kind of surface is drawn in one stage.
struct SurfaceSetup {
  WGPURenderPipeline back_faces_first = nullptr;  ///< For a blended surface with two sides.
  WGPURenderPipeline pipeline = nullptr;
  std::size_t stream_count = 0;
  bool reads_material = false;
};

/// The four bind groups, by rate of change. The second differs by stage.
struct SurfaceLayouts {
  WGPUBindGroupLayout frame = nullptr;
  std::array<WGPUBindGroupLayout, 3> lighting_by_stage{};
  WGPUBindGroupLayout material = nullptr;
  WGPUBindGroupLayout object = nullptr;
};

/// Every pipeline that draws surfaces, specialised from one source for each stage and cached.
class SurfacePipelines {
 public:
  SurfacePipelines(WGPUDevice device, const RendererOptions& options, const SurfaceLayouts& layouts,
                   const lights::Lighting& lighting);

  struct Circumstances {
    lights::Variant lights;
    Show show = Show::shaded;
    bool mirrored_view = false;
    Features surroundings;
  };

  /// Has the pipelines for these surfaces compiled, all at once. Waits only if some surface has none that will do.
  void prepare(std::span<const Features> surfaces, const Circumstances& circumstances);

  /// For one of the surfaces of the last `prepare`.
  [[nodiscard]] SurfaceSetup setup(Stage stage, Features surface) const;

  [[nodiscard]] std::size_t count() const { return cache_.size(); }

 private:
  struct Key {
    Stage stage = Stage::depth;
    Features features;
    WGPUCullMode cull = WGPUCullMode_None;
    Show show = Show::shaded;
    lights::Variant lights;

    auto operator<=>(const Key&) const = default;
  };

  /// One key, or two for back and front faces.
  [[nodiscard]] std::vector<Key> keys(Stage stage, Features surface, const lights::Variant& lights) const;
  [[nodiscard]] Owned<WGPURenderPipeline> compile(const Key& key) const;

  WGPUDevice device_;
  RendererOptions options_;
  std::array<Owned<WGPUShaderModule>, 3> modules_;
  std::array<Owned<WGPUPipelineLayout>, 3> layouts_;
  Circumstances circumstances_;
  gpu::PipelineCache<Key> cache_;  // Last, since its compiles use the rest.
};

}  // namespace farol::render
