#pragma once

#include <cstdint>
#include <glm/glm.hpp>
#include <span>

#include "farol/bounds.hpp"
#include "farol/webgpu.hpp"
#include "lights/light_store.hpp"

namespace farol::lights {

/// Which points will be shaded that the depth buffer does not hold.
enum class OffDepth : std::uint8_t {
  none,
  marked,    ///< Those passed to `farol_mark` before the lights are assigned.
  anywhere,  ///< Any in view.
};

/// What the lights are culled for.
struct View {
  glm::dmat4 view_from_world{1};
  glm::dmat4 clip_from_view{1};  ///< With reversed depth.
  Viewport viewport;
  WGPUTextureView depth = nullptr;
  bool depth_is_reversed = true;
  float depth_step = 0;  ///< The least difference that the depth buffer tells apart, beside a float's rounding.
  OffDepth off_depth = OffDepth::anywhere;
  Bounds off_depth_bounds;            ///< Around those points, if known.
  Bounds scene_bounds;                ///< Around all that is drawn, if known.
  std::span<const Bounds> instances;  ///< For the `object` strategy: around each thing that is drawn.
};

/// FarolTiles in view.wgsl.
struct Tiles {
  glm::vec2 per_pixel{0};
  glm::uvec2 count{0};
  std::uint32_t first_word = 0;
  std::uint32_t size_px = 0;
  std::uint32_t blocks_across = 0;
  std::uint32_t unused = 0;

  static Tiles square(const Viewport& viewport, std::uint32_t size_px);
  [[nodiscard]] std::uint32_t total() const { return count.x * count.y; }
};

/// FarolSlices in view.wgsl.
struct DepthSlices {
  float scale = 0;
  float bias = 0;
  float depth_offset = 0;
  std::uint32_t linear = 0;
  std::uint32_t count = 0;
  float near_depth = 0;
  float far_depth = 0;
  std::uint32_t marked = 0;

  static DepthSlices even(std::uint32_t count, double near_depth, double far_depth);
  /// Slices that grow in proportion to their depth plus `depth_offset`.
  static DepthSlices growing(std::uint32_t count, double near_depth, double far_depth, double depth_offset = 0);
  bool operator==(const DepthSlices&) const = default;
};

/// FarolView in view.wgsl.
struct ViewUniform {
  LightLayout lights;
  glm::mat4 pixel_from_view{1};
  glm::mat4 offset_from_pixel{1};
  glm::mat3x4 view_from_offset{1};
  glm::mat2x4 ray_origin{0};
  glm::mat2x4 ray_slope{0};
  glm::vec3 eye{0};
  float depth_step = 0;
  glm::vec2 viewport_origin{0};
  glm::vec2 viewport_size{0};
  Tiles tiles;
  Tiles sliced_tiles;
  DepthSlices slices;
  std::uint32_t pool_first = 0;
  std::uint32_t pool_size = 0;
  std::uint32_t longest_list = 0;
  std::uint32_t cell_capacity = 0;
  std::uint32_t depth_is_reversed = 1;
  std::uint32_t has_depth = 0;
  std::uint32_t shades_off_depth = 0;
  std::uint32_t unused = 0;
};
static_assert(sizeof(ViewUniform) == 432 && offsetof(ViewUniform, eye) == 272 && offsetof(ViewUniform, tiles) == 304 &&
              offsetof(ViewUniform, slices) == 368 && offsetof(ViewUniform, pool_first) == 400);

struct DepthRange {
  double nearest = 0;
  double farthest = 0;
};

/// Any view and projection, brought to the one form that the strategies know: see view.wgsl.
class ViewGeometry {
 public:
  explicit ViewGeometry(const View& view);

  /// With the geometry filled in, and no lists.
  [[nodiscard]] const ViewUniform& uniform() const { return uniform_; }
  [[nodiscard]] glm::vec3 line_of_sight() const { return line_of_sight_; }
  [[nodiscard]] bool is_perspective() const { return perspective_; }

  /// The clip planes' depths at the middle of the view. If the far one is infinite, some depth beyond `bounds`.
  [[nodiscard]] DepthRange clip_depths(const Bounds& bounds) const;
  /// The part of that which `bounds` take up, if they are known. Never empty.
  [[nodiscard]] DepthRange depths_of(const Bounds& bounds) const;

 private:
  [[nodiscard]] DepthRange unclipped_depths_of(const Bounds& bounds) const;

  ViewUniform uniform_;
  bool perspective_ = true;
  glm::dvec3 line_of_sight_{0};
  DepthRange clip_;
};

}  // namespace farol::lights
