// Plans a view's shadow maps:
//   1. Give each light the faces that may hold a visible point. Each requests a size of about one texel per pixel.
//   2. Scale the requests down until they fit, those of far-reaching lights least, and round them to powers of two.
// A local light is a point or spot light.

#include "render/shadow_maps/shadow_plan.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <numbers>

#include "render/shadow_maps/shadow_lights.hpp"

namespace farol::render {
namespace {

static_assert(max_mapped_lights * max_cascades * ShadowAtlas::least_tile_texels * ShadowAtlas::least_tile_texels *
                  sizeof(float) <=
              8 << 20);

// Keeps a face's matrix finite.
constexpr float min_tangent = 1e-4F;
constexpr float min_requested_texels = 32;
// Rounding sizes to powers of two adds 8% on average. The remaining space lets tiles move without evicting others.
constexpr double wanted_fill = 0.75;
// A directional light's shadows cover the whole picture, so local lights may not crowd them out.
constexpr double min_share_of_cascades = 0.35;
// When the atlas is full, a far-reaching light may keep up to this many times the resolution of the others.
constexpr float max_boost = 4;

struct SizeRequest {
  float texels;
  /// The light's reach, doubled if it has a single face; 0 for a directional light. It ignores intensity, so that a
  /// flickering light keeps its cached maps.
  float priority = 0;
};

class Planner {
 public:
  Planner(const ShadowView& view, const ShadowAtlas& atlas) : view_(view), atlas_(atlas) {}

  ShadowPlan plan(std::span<const Light> lights, std::span<const std::uint32_t> chosen) && {
    plan_.faces.reserve(cube_axes_.size() * chosen.size());
    requests_.reserve(plan_.faces.capacity());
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
      mapping = ShadowMapping::single;
      face.axis = glm::normalize(light.axis);
      face.half_width = std::max(std::tan(light.outer_angle()), min_tangent);
    }
    // For a distant light, the whole scene may be smaller than a texel of a cube map, so one face is aimed at it.
    const auto [centre, radius] = view_.casters();
    const float distance = glm::distance(light.position, centre);
    if (const float along_squared = distance * distance - radius * radius;
        radius * radius < face.half_width * face.half_width * along_squared) {
      mapping = ShadowMapping::single;
      face.axis = (centre - light.position) / distance;
      face.half_width = std::max(radius / std::sqrt(along_squared), min_tangent);
    }

    const float reach = view_.reach_of(light);
    const SizeRequest request{requested_texels(face, reach), mapping == ShadowMapping::cube ? reach : 2 * reach};
    if (mapping != ShadowMapping::cube) {
      add(face, request);
      return mapping;
    }
    // If the light itself is in view, so is a part of every face.
    const bool is_in_view = view_.holds(light.position);
    for (const glm::mat3& axes : cube_axes_) {
      face.axis = axes[2];
      if (shines_into(light, face.axis) && (is_in_view || view_.touches(light.position, axes, 1, reach)))
        add(face, request);
    }
    return mapping;
  }

  static bool shines_into(const Light& light, glm::vec3 face_axis) {
    if (light.kind() != LightKind::spot) return true;
    const float to_corner = std::atan(std::numbers::sqrt2_v<float>);
    return glm::dot(glm::normalize(light.axis), face_axis) >=
           std::cos(std::min(light.outer_angle() + to_corner, std::numbers::pi_v<float>)) - 1e-6F;
  }

  /// The size at which a texel at the end of the light's reach is as large as a pixel. A cube's `face` has no axis yet.
  [[nodiscard]] float requested_texels(const ShadowFace& face, float reach) const {
    const glm::vec3 to_eye = view_.eye() - face.origin;
    const float distance = glm::distance(to_eye, face.axis * std::clamp(glm::dot(to_eye, face.axis), 0.0F, reach));
    const float half_width = reach * face.half_width;
    return 2 * half_width / view_.pixel_metres(std::max(distance, 0.7F * half_width));
  }

  void add(const ShadowFace& face, SizeRequest request) {
    plan_.faces.push_back(face);
    // The order of the arguments makes a NaN become the minimum.
    request.texels =
        std::min(std::max(min_requested_texels, request.texels), 2.0F * static_cast<float>(atlas_.side_texels()));
    requests_.push_back(request);
  }

  [[nodiscard]] double granted(const SizeRequest& request, double scale) const {
    const double boost = std::clamp(request.priority * inverse_mean_priority_, 1.0F, max_boost);
    return request.texels * std::min(boost * scale, 1.0);
  }

  /// The total texels of the local lights' faces (x) and of the cascades (y), each at its own scale.
  [[nodiscard]] glm::dvec2 areas_at(glm::dvec2 scales) const {
    glm::dvec2 areas(0);
    for (std::size_t i = 0; i < requests_.size(); ++i) {
      const glm::length_t kind = plan_.faces[i].is_parallel() ? 1 : 0;
      const double side = granted(requests_[i], scales[kind]);
      areas[kind] += side * side;
    }
    return areas;
  }

  void size_faces() {
    double priority = 1e-30;
    for (const SizeRequest& request : requests_) priority += request.priority;
    inverse_mean_priority_ = static_cast<float>(static_cast<double>(requests_.size()) / priority);

    // The scales come from the requests and not the rounded sizes, so one face that changes size resizes no others.
    const glm::dvec2 requested = areas_at(glm::dvec2(1));
    const double room = wanted_fill * static_cast<double>(atlas_.texel_count());
    const double for_cascades =
        std::min(requested.y, room * std::max(min_share_of_cascades, requested.y / (requested.x + requested.y + 1)));
    const glm::dvec2 shares(std::min(requested.x, room - for_cascades), for_cascades);
    glm::dvec2 scales = glm::sqrt(shares / glm::max(requested, 1.0));
    // The boosted faces take more than their share, so all are scaled down again.
    scales *= glm::sqrt(shares / glm::max(areas_at(scales), 1.0));
    while (round_sizes(scales) > atlas_.texel_count()) scales *= 0.9;
    for (ShadowFace& face : plan_.faces) {
      if (!face.is_parallel()) face.half_width /= 1 - 2 * shadow_border_texels / static_cast<float>(face.size_texels);
    }
  }

  std::uint64_t round_sizes(glm::dvec2 scales) {
    std::uint64_t texels = 0;
    for (std::size_t i = 0; i < requests_.size(); ++i) {
      const double side = granted(requests_[i], plan_.faces[i].is_parallel() ? scales.y : scales.x);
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
  std::vector<SizeRequest> requests_;
  float inverse_mean_priority_ = 0;
};

}  // namespace

ShadowPlan plan_shadows(std::span<const Light> lights, std::span<const std::uint32_t> chosen, const ShadowView& view,
                        const ShadowAtlas& atlas) {
  if (view.casters().radius == 0) return {};
  return Planner(view, atlas).plan(lights, chosen);
}

}  // namespace farol::render
