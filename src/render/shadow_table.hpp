#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "gpu/bindings.hpp"
#include "gpu/passes.hpp"
#include "lights/lighting.hpp"
#include "render/shadow_plan.hpp"

namespace farol::render {

/// Tells shadows.wgsl where each light's maps lie.
class ShadowTable {
 public:
  ShadowTable(WGPUDevice device, const lights::Lighting& lighting);

  /// `tiles` are those of the plan's faces, and have been drawn. A lamp's filter reads texels up to `filter_texels`
  /// away.
  void write(const gpu::Recorder& recorder, const ShadowPlan& plan, std::span<ShadowAtlas::Tile* const> tiles,
             std::uint32_t side_texels, float filter_texels);

  /// Follows the lights to their slots, once they have been planned for the view.
  void find_heads(const gpu::Recorder& recorder);

  /// The constants that shadows.wgsl reads the table by.
  static std::string wgsl();

  [[nodiscard]] const gpu::Buffer& heads() const { return heads_; }
  [[nodiscard]] const gpu::Buffer& records() const { return records_; }
  [[nodiscard]] const gpu::Ledger& ledger() const { return context_.ledger(); }

 private:
  gpu::Context context_;
  const lights::Lighting& lighting_;
  gpu::Bindings table_bindings_;
  gpu::Bindings lighting_bindings_;
  gpu::Kernel find_heads_;
  gpu::Buffer heads_;
  gpu::Buffer records_;
  std::vector<glm::uvec4> written_;
};

}  // namespace farol::render
