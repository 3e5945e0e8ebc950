#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "farol/culling.hpp"
#include "gpu/bindings.hpp"
#include "gpu/passes.hpp"
#include "render/shadows/shadow_plan.hpp"

namespace farol::render {

/// Tells shadows.wgsl where each light's maps lie.
class ShadowTable {
 public:
  ShadowTable(gpu::Context& context, Culling strategy);

  /// `tiles` are those of the plan's faces, and have been drawn. A lamp's filter reads texels up to `filter_texels`
  /// away.
  void set(const ShadowPlan& plan, std::span<ShadowAtlas::Tile* const> tiles, std::uint32_t side_texels,
           float filter_texels);
  /// Where the heads follow the records, in the table's elements.
  [[nodiscard]] std::uint32_t first_head() const { return static_cast<std::uint32_t>(records_.size()); }

  /// Uploads the records if they changed, and follows the lights to their slots. `inputs` hold the view's lights and
  /// the uniform `shadows`. Returns the table.
  const gpu::Buffer& record(const gpu::Recorder& recorder, const gpu::Resources& inputs, std::uint32_t slot_count);

  /// The constants that shadows.wgsl reads the table by.
  static std::string wgsl();

 private:
  gpu::Context& context_;
  gpu::Bindings bindings_;
  gpu::Kernel find_heads_;
  gpu::Buffer table_;
  std::vector<glm::uvec4> records_;
  bool is_uploaded_ = false;
};

}  // namespace farol::render
