#pragma once

#include <array>
#include <string>
#include <string_view>
#include <vector>

#include "farol/renderer.hpp"
#include "gpu/binding_counts.hpp"
#include "gpu/shaders.hpp"
#include "render/common/features.hpp"
#include "render/common/shading_feature.hpp"

namespace farol::render {

/// Composes the shader that draws surfaces from the renderer's features. Group 0 holds what all surfaces of a view
/// share, and group 1 a material. All stages share one module, and each has a layout with the bindings that it reads.
class SurfaceShader {
 public:
  static constexpr std::uint32_t view_group = 0;
  static constexpr std::uint32_t material_group = 1;

  /// `diagnostic_wgsl` takes the place of forward.wgsl in the views other than `Show::shaded`.
  SurfaceShader(const RendererOptions& options, const std::vector<ShadingFeature>& features,
                std::string diagnostic_wgsl);

  /// A whole module, with a material's own WGSL if that is not empty.
  [[nodiscard]] std::string wgsl(std::string_view own, bool diagnostic) const;

  /// A layout for group 0 of a stage. All that are made for one stage are compatible.
  [[nodiscard]] gpu::Bindings make_view_bindings(WGPUDevice device, Stage stage) const {
    return {device, WGPUShaderStage_Fragment, view_bindings_[static_cast<std::size_t>(stage)]};
  }

  /// The most that a fragment shader binds of each kind, over all stages and materials.
  [[nodiscard]] gpu::BindingCounts most_bindings() const;

 private:
  std::string common_wgsl_;
  std::string diagnostic_wgsl_;
  std::array<gpu::BindingList, stage_count> view_bindings_;
};

/// The constants that specialise that shader for a surface. Those that are false are left out.
gpu::Overrides overrides_of(const SurfaceFeatures& surface);

}  // namespace farol::render
