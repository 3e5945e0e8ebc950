// Plans a view's shadow maps:
//   1. Give each light the faces that hold a visible point, and a wish for their size: about a texel for each pixel.
//   2. Scale the wishes down until they fit, those of far-reaching lamps least, and round them to powers of two.

#include "render/shadows/shadow_plan.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <numbers>

#include "render/shadows/shadow_lights.hpp"

namespace farol::render {
namespace {

static_assert(max_shadowed_lights * max_cascades * ShadowAtlas::least_tile_texels * ShadowAtlas::least_tile_texels *
                  sizeof(float) <=
              8 << 20);

// Keeps a face's matrix finite.
constexpr float least_tangent = 1e-4F;
// A point is looked up a little off its surface, which may be in the next face.
constexpr float face_slack = 1.25F;
constexpr float least_wish_texels = 32;
// Rounding sizes to powers of two adds 8% on average, and the rest lets tiles move without evicting others.
constexpr double wanted_fill = 0.75;
// The sun's shadows lie over the whole picture, so lamps may not crowd them out.
constexpr double least_share_of_cascades = 0.35;
// How many times the resolution of the others a lamp may keep under pressure.
constexpr float most_favour = 4;

struct Wish {
  float texels;
  /// The light's reach, and more if one face serves it; 0 for the sun. Not its intensity, so that a flicker redraws
  /// nothing.
  float prominence = 0;
};

class Planner {
 public:
  Planner(const ShadowView& view, const ShadowAtlas& atlas) : view_(view), atlas_(atlas) {}

  ShadowPlan plan(std::span<const Light> lights, std::span<const std::uint32_t> chosen) && {
    plan_.faces.reserve(cube_axes_.size() * chosen.size());
    wishes_.reserve(plan_.faces.capacity());
    for (const std::uint32_t index : chosen) {
      const auto first_face = static_cast<std::uint32_t>(plan_.faces.size());
      const Light& light = lights[index];
      const ShadowMapping mapping = light.kind() == LightKind::directional ? add_cascades(light) : add_faces(light);
      const std::uint32_t face_count = static_cast<std::uint32_t>(plan_.faces.size()) - first_face;
      if (face_count > 0) plan_.lights.push_back({index, mapping, first_face, face_count});
    }
    size_faces();
    return std::move(plan_);
  }

 private:
  ShadowMapping add_cascades(const Light& light) {
    if (plan_.cascades.empty()) plan_.cascades = slice_into_cascades(view_);
    for (const Cascade& cascade : plan_.cascades) {
      add(cover(cascade, light), {2 * cascade.sphere.radius / cascade.pixel_metres});
    }
    return ShadowMapping::cascades;
  }

  ShadowMapping add_faces(const Light& light) {
    ShadowFace face{.origin = light.position, .half_width = 1, .range = light.range, .layers = light.layers};
    ShadowMapping mapping = ShadowMapping::cube;
    if (is_narrow(light)) {
      mapping = ShadowMapping::cone;
      face.axis = glm::normalize(light.axis);
      face.half_width = std::max(std::tan(light.outer_angle()), least_tangent);
    }
    // From afar, the whole scene may be less than a texel of a cube.
    const auto [centre, radius] = view_.casters();
    const float distance = glm::distance(light.position, centre);
    if (const float along_squared = distance * distance - radius * radius;
        radius * radius < face.half_width * face.half_width * along_squared) {
      mapping = ShadowMapping::aimed;
      face.axis = (centre - light.position) / distance;
      face.half_width = std::max(radius / std::sqrt(along_squared), least_tangent);
    }

    const float reach = view_.reach_of(light);
    const Wish wish{wish_for(face, reach), mapping == ShadowMapping::cube ? reach : 2 * reach};
    if (mapping != ShadowMapping::cube) {
      add(face, wish);
      return mapping;
    }
    // Then every face has a part in view.
    const bool is_in_view = view_.holds(light.position);
    for (const glm::mat3& axes : cube_axes_) {
      face.axis = axes[2];
      if (shines_into(light, face.axis) && (is_in_view || view_.touches(light.position, axes, face_slack, reach)))
        add(face, wish);
    }
    return mapping;
  }

  static bool shines_into(const Light& light, glm::vec3 face_axis) {
    if (light.kind() != LightKind::spot) return true;
    const float to_corner = std::atan(face_slack * std::numbers::sqrt2_v<float>);
    return glm::dot(glm::normalize(light.axis), face_axis) >=
           std::cos(std::min(light.outer_angle() + to_corner, std::numbers::pi_v<float>)) - 1e-6F;
  }

  /// The size at which a texel at the end of the light's reach is as large as a pixel. A cube's `face` has no axis yet.
  [[nodiscard]] float wish_for(const ShadowFace& face, float reach) const {
    const glm::vec3 to_eye = view_.eye() - face.origin;
    const float distance = glm::distance(to_eye, face.axis * std::clamp(glm::dot(to_eye, face.axis), 0.0F, reach));
    const float half_width = reach * face.half_width;
    return 2 * half_width / view_.pixel_metres(std::max(distance, 0.7F * half_width));
  }

  void add(const ShadowFace& face, Wish wish) {
    plan_.faces.push_back(face);
    // Written so that a wish which is no number gets the least.
    wish.texels = std::min(std::max(least_wish_texels, wish.texels), 2.0F * static_cast<float>(atlas_.side_texels()));
    wishes_.push_back(wish);
  }

  [[nodiscard]] double granted(const Wish& wish, double scale) const {
    const double favour = std::clamp(wish.prominence * per_usual_prominence_, 1.0F, most_favour);
    return wish.texels * std::min(favour * scale, 1.0);
  }

  /// The texels of the lamps' faces and of the cascades, each at their scale.
  [[nodiscard]] glm::dvec2 areas_at(glm::dvec2 scales) const {
    glm::dvec2 areas(0);
    for (std::size_t i = 0; i < wishes_.size(); ++i) {
      const glm::length_t kind = plan_.faces[i].is_parallel() ? 1 : 0;
      const double side = granted(wishes_[i], scales[kind]);
      areas[kind] += side * side;
    }
    return areas;
  }

  void size_faces() {
    double prominence = 1e-30;
    for (const Wish& wish : wishes_) prominence += wish.prominence;
    per_usual_prominence_ = static_cast<float>(static_cast<double>(wishes_.size()) / prominence);

    // From the wishes and not from their rounded sizes, so that one face which changes size does not resize others.
    const glm::dvec2 wished = areas_at(glm::dvec2(1));
    const double room = wanted_fill * static_cast<double>(atlas_.texel_count());
    const double for_cascades =
        std::min(wished.y, room * std::max(least_share_of_cascades, wished.y / (wished.x + wished.y + 1)));
    const glm::dvec2 shares(std::min(wished.x, room - for_cascades), for_cascades);
    glm::dvec2 scales = glm::sqrt(shares / glm::max(wished, 1.0));
    // What the favoured take comes off all.
    scales *= glm::sqrt(shares / glm::max(areas_at(scales), 1.0));
    while (round_sizes(scales) > atlas_.texel_count()) scales *= 0.9;
    for (ShadowFace& face : plan_.faces) {
      if (!face.is_parallel()) face.half_width /= 1 - 2 * shadow_rim_texels / static_cast<float>(face.size_texels);
    }
  }

  std::uint64_t round_sizes(glm::dvec2 scales) {
    std::uint64_t texels = 0;
    for (std::size_t i = 0; i < wishes_.size(); ++i) {
      const double side = granted(wishes_[i], plan_.faces[i].is_parallel() ? scales.y : scales.x);
      const std::uint32_t nearest = std::bit_floor(static_cast<std::uint32_t>(side * std::numbers::sqrt2));
      const std::uint32_t size = std::clamp(nearest, ShadowAtlas::least_tile_texels, atlas_.side_texels());
      plan_.faces[i].size_texels = static_cast<std::uint16_t>(size);
      texels += size * size;
    }
    return texels;
  }

  const ShadowView& view_;
  const ShadowAtlas& atlas_;
  const std::array<glm::mat3, 6> cube_axes_{shadow_axes({1, 0, 0}),  shadow_axes({-1, 0, 0}), shadow_axes({0, 1, 0}),
                                            shadow_axes({0, -1, 0}), shadow_axes({0, 0, 1}),  shadow_axes({0, 0, -1})};
  ShadowPlan plan_;
  std::vector<Wish> wishes_;
  float per_usual_prominence_ = 0;
};

}  // namespace

ShadowPlan plan_shadows(std::span<const Light> lights, std::span<const std::uint32_t> chosen, const ShadowView& view,
                        const ShadowAtlas& atlas) {
  if (view.casters().radius == 0) return {};
  return Planner(view, atlas).plan(lights, chosen);
}

}  // namespace farol::render
