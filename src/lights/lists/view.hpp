#pragma once

#include <cstdint>
#include <glm/glm.hpp>
#include <span>

#include "farol/bounds.hpp"
#include "farol/webgpu.hpp"
#include "lights/lists/view.wgsl.hpp"

namespace farol::lights {

/// Which points will be shaded besides those in the depth buffer, such as the points of blended surfaces.
enum class OffDepth : std::uint8_t {
  none,
  marked,    ///< Those passed to `farol_mark` before the lights are assigned.
  anywhere,  ///< Any in view.
};

/// The view for which lights are culled.
struct View {
  glm::dmat4 view_from_world{1};
  glm::dmat4 clip_from_view{1};  ///< With reversed depth.
  Viewport viewport;
  WGPUTextureView depth = nullptr;
  bool depth_is_reversed = true;
  float depth_step = 0;  ///< The depth buffer's quantisation step, in addition to float rounding.
  OffDepth off_depth = OffDepth::anywhere;
  Bounds off_depth_bounds;            ///< Around the points of `off_depth`, if known.
  Bounds scene_bounds;                ///< Around all that is drawn, if known.
  std::span<const Bounds> instances;  ///< For the `object` strategy: the bounds of each instance drawn.
};

using Tiles = wgsl::FarolTiles;
using DepthSlices = wgsl::FarolSlices;
using ViewUniform = wgsl::FarolView;

Tiles square_tiles(const Viewport& viewport, std::uint32_t size_px);
inline std::uint32_t tile_count(const Tiles& tiles) { return tiles.count.x * tiles.count.y; }

DepthSlices linear_slices(std::uint32_t count, double near_depth, double far_depth);
/// Exponential slices: each one's thickness is proportional to its depth plus `depth_offset`.
DepthSlices exponential_slices(std::uint32_t count, double near_depth, double far_depth, double depth_offset = 0);

struct DepthRange {
  double nearest = 0;
  double farthest = 0;
};

/// Converts any view and projection to the canonical form that the strategies use: see view.wgsl.
class ViewGeometry {
 public:
  explicit ViewGeometry(const View& view);

  /// Only the geometry is filled in, not the layout of the lights and lists.
  [[nodiscard]] const ViewUniform& uniform() const { return uniform_; }
  [[nodiscard]] glm::vec3 line_of_sight() const { return line_of_sight_; }
  [[nodiscard]] bool is_perspective() const { return perspective_; }

  /// The clip planes' depths at the centre of the view. An infinite far plane is replaced by a depth beyond `bounds`.
  [[nodiscard]] DepthRange clip_depths(const Bounds& bounds) const;
  /// The part of `clip_depths` that `bounds` occupy, or all of it if they are empty. The result is never empty.
  [[nodiscard]] DepthRange depths_of(const Bounds& bounds) const;

 private:
  [[nodiscard]] DepthRange unclipped_depths_of(const Bounds& bounds) const;

  ViewUniform uniform_;
  bool perspective_ = true;
  glm::dvec3 line_of_sight_{0};
  DepthRange clip_;
};

}  // namespace farol::lights
