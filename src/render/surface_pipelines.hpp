#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "farol/renderer.hpp"
#include "gpu/error_scope.hpp"
#include "gpu/pipeline_cache.hpp"
#include "lights/lighting.hpp"
#include "render/material_store.hpp"

namespace farol::render {

/// The passes that draw surfaces.
enum class Stage : std::uint8_t { depth, marks, listing, cover, shade, shadow };
inline constexpr std::size_t stage_count = 6;

/// What a shader may take for granted about a view's shadows.
struct ShadowVariant {
  bool one_tap = false;
  bool only_cubes = false;

  auto operator<=>(const ShadowVariant&) const = default;
};

/// How one kind of surface is drawn in one stage.
struct SurfaceSetup {
  WGPURenderPipeline pipeline = nullptr;
  Features streams;                     ///< Those that are bound, beside the positions.
  WGPUBindGroup no_material = nullptr;  ///< An empty group, if the pipeline reads no material.
};

/// The four bind groups, by rate of change. The first two differ by stage, and the third is the materials'.
struct SurfaceLayouts {
  std::array<std::array<WGPUBindGroupLayout, 2>, stage_count> view_by_stage{};
  WGPUBindGroupLayout object = nullptr;
  gpu::Bindings& empty;  ///< Takes the third place in a pipeline that reads no material.
};

/// Every pipeline that draws surfaces, specialised from one source for each stage and cached.
class SurfacePipelines {
 public:
  SurfacePipelines(WGPUDevice device, const RendererOptions& options, const SurfaceLayouts& layouts,
                   const lights::Lighting& lighting, const MaterialStore& materials);

  struct Circumstances {
    lights::Variant lights;
    Show show = Show::shaded;
    bool mirrored_view = false;
    Features surroundings;
    std::optional<ShadowVariant> shadows;
  };

  /// Has the pipelines for these surfaces compiled, all at once. Waits only if some surface has none that will do.
  /// Fails if one of their own shaders has an error.
  Status prepare(std::span<const Features> surfaces, const Circumstances& circumstances);

  /// As the last `prepare`, for shadows that turned out to be of another variant.
  void prepare_again(std::span<const Features> surfaces, ShadowVariant shadows);

  /// For one of the surfaces of the last `prepare`. It has no pipeline while a browser is still checking its shader.
  [[nodiscard]] SurfaceSetup setup(Stage stage, Features surface) const;

  /// Whether a browser is still checking one of their shaders.
  [[nodiscard]] bool awaits_verdict(std::span<const Features> surfaces) const;

  [[nodiscard]] std::size_t count() const { return cache_.size(); }

 private:
  struct Key {
    Stage stage = Stage::depth;
    Features features;
    Show show = Show::shaded;
    lights::Variant lights;
    ShadowVariant shadows;

    auto operator<=>(const Key&) const = default;
  };

  /// A material's own shader within the renderer's.
  struct Program {
    Owned<WGPUShaderModule> module;
    gpu::Verdict verdict;
  };

  [[nodiscard]] std::string surface_wgsl(std::string_view own) const;
  /// Compiles the surface's own shader, if it has one that is new.
  Status check_shader(Features surface);
  /// For surfaces whose shaders have been checked.
  void request_all(std::span<const Features> surfaces);
  [[nodiscard]] bool awaits_verdict(Features surface) const;
  [[nodiscard]] WGPUShaderModule module_for(const Key& key) const;
  /// A `narrow` pipeline suits only the lights of the last `prepare`.
  [[nodiscard]] Key key_for(Stage stage, Features surface, bool narrow) const;
  [[nodiscard]] Owned<WGPURenderPipeline> compile(const Key& key, WGPUShaderModule module,
                                                  const gpu::CreatePipeline& create) const;

  WGPUDevice device_;
  RendererOptions options_;
  const lights::Lighting& lighting_;
  const MaterialStore& materials_;
  Owned<WGPUShaderModule> marks_module_;
  Owned<WGPUShaderModule> surface_module_;
  std::map<std::uint32_t, Program> programs_;
  WGPUBindGroup no_material_;
  /// By stage, and then for a plain material, one with a shader, and none.
  std::array<std::array<Owned<WGPUPipelineLayout>, 3>, stage_count> layouts_;
  Circumstances circumstances_;
  gpu::PipelineCache<Key> cache_;  // Last, since its compiles use the rest.
};

}  // namespace farol::render
