#pragma once

#include <cstdint>
#include <memory>

#include "lights/lists/strategy.hpp"

namespace farol::lights {

/// The code that `grid` and `tiled` share, as both test every light against every cell. It keeps the lights in view
/// space, and a pool that grows to the demand of earlier frames. Until it has grown, cells that do not fit have no
/// list.
class ExhaustiveCulling {
 public:
  /// `kernels` may use view_lights.wgsl, and the bindings of `group_1`.
  ExhaustiveCulling(const StrategySetup& setup, std::string_view label, std::string_view kernels,
                    const gpu::Bindings& group_1);

  [[nodiscard]] gpu::Kernel make_kernel(std::string_view entry_point) const;

  /// Lays out a pool for `list_count` lists, after a table of `table_words`.
  void plan(ViewUniform& uniform, std::uint32_t table_words, std::uint32_t list_count);

  void bind(gpu::ComputePass& pass, const ListTarget& target, WGPUBindGroup group_1);

  /// Binds the pass's groups and transforms the lights to view space.
  void begin(gpu::ComputePass& pass, const Job& job, const ListTarget& target, WGPUBindGroup group_1);

  static std::string lookup_wgsl(std::string_view strategy_lookup);

 private:
  /// Written by a readback's callback, which may come on another thread and after the strategy is gone.
  struct Demand;

  gpu::Context& context_;
  gpu::Bindings bindings_;
  std::vector<WGPUBindGroupLayout> layouts_;
  Owned<WGPUShaderModule> module_;
  gpu::Kernel lights_to_view_;
  gpu::Buffer view_spheres_;
  Owned<WGPUBuffer> cursor_readback_;
  std::shared_ptr<Demand> demand_;
  std::uint32_t pool_words_ = 0;
};

}  // namespace farol::lights
