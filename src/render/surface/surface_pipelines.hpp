#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <optional>
#include <set>
#include <span>

#include "farol/renderer.hpp"
#include "gpu/error_scope.hpp"
#include "render/materials/material_store.hpp"
#include "render/surface/pipeline_descriptor.hpp"
#include "render/surface/surface_shader.hpp"

namespace farol::render {

/// What a view's pipelines depend on, beside its surfaces.
struct PipelineState {
  Show show = Show::shaded;
  bool mirrored_view = false;
  gpu::Overrides required;  ///< Constants that change the picture.
  /// Constants that only make shading faster. A pipeline without them can stand in while the narrow one compiles.
  gpu::Overrides narrowing;
  bool has_shadows = false;
  bool has_records = false;  ///< Whether it is shaded, and the shadows of its opaque surfaces are traced beforehand.

  bool operator==(const PipelineState&) const = default;
};

/// How one kind of surface is drawn in one stage.
struct SurfaceSetup {
  WGPURenderPipeline pipeline = nullptr;
  Streams streams;  ///< Those that are bound, beside the positions.
  bool reads_material = false;
};

class SurfacePipelines;

/// The pipelines of one view.
class ViewPipelines {
 public:
  /// For one of the surfaces that were prepared. It has no pipeline while a browser is still checking its shader.
  [[nodiscard]] SurfaceSetup setup(Stage stage, const SurfaceFeatures& surface) const;
  /// Whether a browser is still checking the shader of one of the surfaces.
  [[nodiscard]] bool awaits_validation() const;

  using Filter = bool (*)(const SurfaceFeatures& surface);
  /// The same without a pipeline for the surfaces that `is_drawn` refuses, so that every pass leaves those out.
  [[nodiscard]] ViewPipelines only(Filter is_drawn) const;
  /// The same for a view whose opaque surfaces can rely on their visibility records.
  [[nodiscard]] ViewPipelines relying_on_records() const;

 private:
  friend class SurfacePipelines;

  ViewPipelines(SurfacePipelines& owner, std::span<const SurfaceFeatures> surfaces, PipelineState state);
  [[nodiscard]] PipelineKey key_for(Stage stage, const SurfaceFeatures& surface, bool narrow) const;

  SurfacePipelines* owner_;
  std::span<const SurfaceFeatures> surfaces_;
  PipelineState state_;
  const gpu::Overrides* general_;
  const gpu::Overrides* narrow_;
  const gpu::Overrides* narrow_without_tracer_;
  bool relies_on_records_ = false;
  Filter is_drawn_ = nullptr;
};

/// Compiles and caches every pipeline that draws surfaces.
class SurfacePipelines {
 public:
  SurfacePipelines(WGPUDevice device, const RendererOptions& options, const SurfaceShader& shader,
                   const MaterialStore& materials);

  /// Starts compiling the pipelines for these surfaces, and waits only if some surface has no usable pipeline yet.
  /// Fails if one of their own shaders has an error. The surfaces must outlast the result.
  Result<ViewPipelines> prepare(std::span<const SurfaceFeatures> surfaces, PipelineState state);

  [[nodiscard]] std::size_t count() const { return cache_.size(); }

 private:
  friend class ViewPipelines;

  /// The modules of the surface shader with one material's own WGSL, or with none.
  struct Program {
    Owned<WGPUShaderModule> shading;
    Owned<WGPUShaderModule> diagnostic;
    gpu::ValidationResult validation;
  };

  /// Compiles the surface's own shader, if it has one that is new.
  Status check_shader(const ViewPipelines& view, const SurfaceFeatures& surface);
  void request_all(const ViewPipelines& view);
  [[nodiscard]] bool awaits_validation(const SurfaceFeatures& surface) const;
  gpu::PipelineJob::Compile compile_job(const PipelineKey& key);
  const gpu::Overrides* intern(gpu::Overrides overrides);

  WGPUDevice device_;
  RendererOptions options_;
  const SurfaceShader& shader_;
  const MaterialStore& materials_;
  std::map<std::uint32_t, Program> programs_;  // By `SurfaceFeatures::shader`.
  /// By stage, and then for a plain material, one with a shader, and none.
  std::array<std::array<Owned<WGPUPipelineLayout>, 3>, stage_count> layouts_;
  std::set<gpu::Overrides> view_overrides_;
  gpu::PipelineCache<PipelineKey> cache_;  // Destroyed first, since running compiles use the other members.
};

}  // namespace farol::render
