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

/// The buffer in which shadows.wgsl looks up each light's tiles.
class ShadowTable {
 public:
  ShadowTable(gpu::Context& context, Culling strategy);

  /// `tiles` belong to the plan's faces, and have been drawn. `filter_texels` is the filter's radius for point and spot
  /// lights.
  void set(const ShadowPlan& plan, std::span<ShadowAtlas::Tile* const> tiles, std::uint32_t side_texels,
           float filter_texels);
  /// The index of the table's element at which the records end and the heads start.
  [[nodiscard]] std::uint32_t first_head() const { return static_cast<std::uint32_t>(records_.size()); }

  /// Uploads the records if they changed, and encodes the pass that writes a head for each light's slot. `inputs` hold
  /// the view's lights and the uniform `shadows`. Returns the table.
  const gpu::Buffer& record(const gpu::Recorder& recorder, const gpu::Resources& inputs, std::uint32_t slot_count);

  /// Declares the constants that shadows.wgsl needs to read the table.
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
