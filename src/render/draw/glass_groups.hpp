#pragma once
// Glass shows a copy of the frame, so all that lies behind it must be drawn before that copy is made. Where the
// objects' boxes settle which is in front, they go in separate groups. Within a group, depth peeling orders them at
// each sample.

#include <cstdint>
#include <span>
#include <vector>

#include "render/common/frame.wgsl.hpp"
#include "render/draw/unsortable.hpp"
#include "render/mirror/scene_mirror.hpp"

namespace farol::render {

/// Glass or a blended object, as one view has it.
struct SeeThroughObject {
  std::uint32_t object = 0;
  const DrawGroup* group = nullptr;
  Bounds mesh_box;
  glm::mat4 offset_from_mesh{1};  ///< To world space, from the eye.
  ScreenArea area;
  float centre_depth = 0;
  float half_depth = 0;  ///< How far it reaches along the line of sight, either way from its centre.

  static SeeThroughObject of(std::uint32_t object, const DrawGroup& group, const Bounds& mesh_box,
                             const glm::mat4& world_from_mesh, const wgsl::Frame& frame, glm::vec3 line_of_sight);
  [[nodiscard]] float nearest_depth() const { return centre_depth - half_depth; }
  [[nodiscard]] float farthest_depth() const { return centre_depth + half_depth; }
};

/// Objects that are drawn after those of all earlier groups, none of which can be in front of them.
struct GlassGroup {
  std::span<const SeeThroughObject> glass;    ///< By pipeline.
  std::span<const SeeThroughObject> blended;  ///< From back to front, by their centres.
  /// The most layers of the group's glass that may cover one sample, up to `max_glass_layers`.
  std::uint32_t layer_count = 0;
  bool blends_behind_glass = false;  ///< Whether some of the blended objects may lie behind some of the glass.
};

/// Each layer costs a copy of the frame. Of a group with more, the nearest layer and the farthest ones are drawn.
inline constexpr std::uint32_t max_glass_layers = 16;

/// Reorders the objects, and parts them into groups from back to front. The first group has no glass.
std::vector<GlassGroup> group_by_glass(std::span<SeeThroughObject> objects, glm::vec4 toward_eye);

}  // namespace farol::render
