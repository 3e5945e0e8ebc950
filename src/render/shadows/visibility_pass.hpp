#pragma once

#include <map>
#include <string_view>

#include "gpu/uniform.hpp"
#include "render/common/shading_feature.hpp"
#include "render/common/view.hpp"
#include "render/shadows/pool_watch.hpp"

namespace farol::render {

/// Traces the shadows of the surfaces in the prepass's depth, in compute, and leaves the results for their fragments.
/// visibility_records.wgsl describes those.
///
/// A fragment without a record traces its own rays. Once earlier views have shown that none needs to, a view may be
/// shaded without that code. If its records then overflow after all, the points that are left over get the mean of
/// their shadows until the news has reached the CPU.
class VisibilityPass {
 public:
  /// What the number of records mostly depends on.
  struct Load {
    std::uint64_t lights_identity = 0;
    double entries_per_point = 0;
  };

  /// What the kernels must be able to do. They are faster without each.
  struct Needs {
    bool maps = false;
    bool masks = false;

    auto operator<=>(const Needs&) const = default;
  };

  /// `tracing` has the WGSL and bindings of the lights and of shadow rays.
  VisibilityPass(gpu::Context& context, const RendererOptions& options, const ShadingFeature& tracing);

  /// Compiles the kernels for the next views.
  void warm(Needs needs);
  /// Makes room for a view, and returns `visibility_heads` and `visibility_pool`.
  gpu::Resources plan(const DrawContext& context, const Load& load);
  /// Whether the view that was planned can do without tracing in its opaque fragments.
  [[nodiscard]] bool has_room() const { return has_room_; }
  /// Fills in some rows of that view. `inputs` hold the result of `plan`.
  void record(const DrawContext& context, const gpu::Resources& inputs, Strip rows);

 private:
  struct Kernels {
    gpu::Kernel trace_pixels;
    gpu::Kernel trace_and_average_pixels;  ///< Made when there first is room.
    gpu::Kernel trace_jobs;
  };

  [[nodiscard]] gpu::Kernel compile(std::string_view entry_point, bool averages_leftovers = false) const;
  [[nodiscard]] double expected_records(double entries_per_point) const;

  gpu::Context& context_;
  std::uint32_t samples_;
  gpu::Bindings bindings_;
  Owned<WGPUShaderModule> module_;
  std::map<Needs, Kernels> kernels_;
  Needs needs_;
  gpu::Uniform<glm::uvec2> rows_;
  gpu::Texture heads_;
  gpu::Buffer pool_;
  PoolWatch watch_;
  Load trusted_load_;
  bool has_room_ = false;
};

inline constexpr WGPUTextureFormat visibility_format = WGPUTextureFormat_RGBA32Uint;

}  // namespace farol::render
