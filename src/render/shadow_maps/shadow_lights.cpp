#include "render/shadow_maps/shadow_lights.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <utility>

#include "render/shadow_maps/shadow_face.hpp"
#include "scene/box_tree.hpp"

namespace farol::render {
namespace {

// For a spot with a larger outer angle, a cube map uses its texels better than a single face.
constexpr float widest_cone_radians = 0.9F;
// Among more lights than this, those that could have maps light too little of a picture to be worth the search.
constexpr std::uint32_t max_tracked_lights = 1 << 15;
// A light counts as moving for this many views after it or a caster in its range did.
constexpr std::uint64_t views_to_calm_down = 8;
// Drawing the maps of so few moving lights again in every frame costs less than their rays.
constexpr std::size_t max_moving_lights = 4;
// The rays of a light whose range is narrower than this in the picture cost less than keeping its maps.
constexpr float least_range_px = 12;

Light pose_of(Light light) {
  const bool needs_shadow = light.casts_shadow() && light.layers != 0 && light.intensity != glm::vec3(0) &&
                            (light.kind() == LightKind::directional || light.range > 0) &&
                            (light.kind() == LightKind::point || glm::dot(light.axis, light.axis) >= 1e-12F);
  light.intensity = glm::vec3(needs_shadow ? 1 : 0);
  return light;
}

bool has_same_maps(const Light& a, const Light& b) {
  return a.position == b.position && a.axis == b.axis && a.range == b.range && a.layers == b.layers &&
         a.kind() == b.kind();
}

bool touches(const Light& light, const Bounds& box) {
  const glm::vec3 gap = glm::clamp(light.position, box.low, box.high) - light.position;
  return !light.has_range() || glm::dot(gap, gap) <= light.range * light.range;
}

bool is_in_view(const Light& light, const ShadowView& view) {
  if (light.kind() == LightKind::directional) return true;
  const glm::vec4 offset(light.position - view.eye(), 1);
  const auto is_near = [&](glm::vec4 plane) { return glm::dot(plane, offset) >= -light.range; };
  if (!std::ranges::all_of(view.frustum(), is_near) || !touches(light, view.receivers())) return false;
  return !is_narrow(light) || view.holds(light.position) ||
         view.touches(light.position, shadow_axes(glm::normalize(light.axis)), std::tan(light.outer_angle()),
                      view.reach_of(light));
}

float range_px(const Light& light, const ShadowView& view) {
  if (light.kind() == LightKind::directional) return std::numeric_limits<float>::infinity();
  return view.reach_of(light) / std::max(view.pixel_metres(glm::distance(light.position, view.eye())), 1e-15F);
}

}  // namespace

bool may_get_maps(const LightSet& lights) { return !lights.empty() && lights.slot_count() <= max_tracked_lights; }

bool is_narrow(const Light& light) {
  return light.kind() == LightKind::spot && light.outer_angle() <= widest_cone_radians;
}

void ShadowLights::sync(const LightSet& lights, std::span<const Bounds> moved_casters, bool forgets) {
  if (view_++ < all_calm_from_view_) ++version_;
  const bool is_new = lights.revision().collection != seen_.collection;
  if (lights.revision() != seen_) note_edits(lights);
  if (!moved_casters.empty() && !lights_.empty()) note_moved_casters(moved_casters);
  if ((is_new || forgets) && view_ < all_calm_from_view_) {
    for (Tracked& light : lights_) light.calm_from_view = 0;
    all_calm_from_view_ = 0;
  }
}

void ShadowLights::mark_moving(Tracked& light) {
  all_calm_from_view_ = light.calm_from_view = view_ + views_to_calm_down;
  ++version_;
}

void ShadowLights::note_edits(const LightSet& lights) {
  const Revision seen = std::exchange(seen_, lights.revision());
  const std::size_t count = may_get_maps(lights) ? lights.slot_count() : 0;
  if (count != lights_.size()) ++version_;
  lights_.resize(count);
  if (count == 0) return;
  for (const SlotRange range : lights.changes_since(seen)) {
    for (std::uint32_t slot = range.first; slot < range.end(); ++slot) {
      const Light pose = pose_of(lights.slots()[slot]);
      Tracked& light = lights_[slot];
      if (!has_same_maps(pose, light.pose)) mark_moving(light);
      if (pose.intensity != light.pose.intensity) ++version_;
      light.pose = pose;
    }
  }
}

void ShadowLights::note_moved_casters(std::span<const Bounds> boxes) {
  const BoxTree tree(boxes, 1);
  for (Tracked& light : lights_) {
    bool is_touched = false;
    tree.walk([&](const BoxTree::Node& node) {
      if (is_touched || !touches(light.pose, node.box)) return false;
      is_touched = node.is_leaf;
      return true;
    });
    if (is_touched) mark_moving(light);
  }
}

std::vector<std::uint32_t> ShadowLights::choose(const ShadowView& view, bool with_directional) const {
  const auto is_moving = [&](const Tracked& light) { return view_ < light.calm_from_view; };
  const auto moving_count = static_cast<std::size_t>(std::ranges::count_if(
      lights_, [&](const Tracked& light) { return is_moving(light) && light.pose.intensity.r > 0; }));
  // Pairs of negated size and index, so that the largest sort first.
  std::vector<std::pair<float, std::uint32_t>> ranked;
  for (std::uint32_t index = 0; index < lights_.size(); ++index) {
    const Light& light = lights_[index].pose;
    const bool is_directional = light.kind() == LightKind::directional;
    const bool is_wanted =
        is_directional ? with_directional : !is_moving(lights_[index]) || moving_count <= max_moving_lights;
    if (!is_wanted || light.intensity.r == 0 || !is_in_view(light, view)) continue;
    if (const float size_px = range_px(light, view); size_px >= least_range_px) ranked.emplace_back(-size_px, index);
  }
  if (ranked.size() > max_mapped_lights) {
    std::ranges::nth_element(ranked, ranked.begin() + max_mapped_lights);
    ranked.resize(max_mapped_lights);
  }
  std::vector<std::uint32_t> indices(ranked.size());
  std::ranges::transform(ranked, indices.begin(), [](const auto& entry) { return entry.second; });
  if (indices.size() == max_mapped_lights) std::ranges::sort(indices);
  return indices;
}

}  // namespace farol::render
