#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "gpu/context.hpp"
#include "gpu/passes.hpp"
#include "render/shadow_maps/shadow_plan.hpp"

namespace farol::render {

/// The buffer in which map_lookup.wgsl finds each light's tiles. It holds:
///   - a count and a word of padding, followed by that many pairs of a light's index and its head, sorted by index;
///   - the records that the heads lead to;
///   - room for a head for each light's slot, which a kernel must fill in, since the GPU sorts lights into slots.
class ShadowTable {
 public:
  explicit ShadowTable(gpu::Context& context) : context_(context) {}

  /// `tiles` belong to the plan's faces, and have been drawn.
  void set(const ShadowPlan& plan, std::span<ShadowAtlas::Tile* const> tiles);
  /// The index of the table's element at which the slots' heads start.
  [[nodiscard]] std::uint32_t first_head() const { return static_cast<std::uint32_t>(records_.size()); }

  /// Uploads the records if they changed, and returns the table.
  const gpu::Buffer& upload(const gpu::Recorder& recorder, std::uint32_t slot_count);

  /// Declares the constants that map_lookup.wgsl needs to read the table.
  static std::string wgsl();

 private:
  gpu::Context& context_;
  gpu::Buffer table_;
  std::vector<glm::uvec4> records_;
  bool is_uploaded_ = false;
};

}  // namespace farol::render
