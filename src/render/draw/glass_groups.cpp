#include "render/draw/glass_groups.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <tuple>

namespace farol::render {
namespace {

// Past so many groups, the farthest are merged. That stays correct, and the cost then follows the layers at a sample
// and not the length of a chain of overlaps.
constexpr std::size_t max_groups = 8;
// Each object is tested against at most this many others. Any further ones are assumed to cover it.
constexpr std::size_t most_pair_tests = 64;
// A mesh that is neither flat nor convex counts for twice the layers that a few rays through it met, and these more.
constexpr std::uint32_t guess_margin_layers = 6;
constexpr float infinity = std::numeric_limits<float>::infinity();

/// A value for each cell of a coarse grid over the picture.
template <class Value>
class ScreenGrid {
 public:
  explicit ScreenGrid(Value value) { cells_.fill(value); }

  void visit(const ScreenArea& area, const auto& visitor) {
    const glm::uvec2 first = area.first_of({columns, rows});
    const glm::uvec2 last = area.last_of({columns, rows});
    for (std::uint32_t row = first.y; row <= last.y; ++row) {
      for (Value& cell : std::span(cells_).subspan(row * columns + first.x, last.x + 1 - first.x)) visitor(cell);
    }
  }

 private:
  static constexpr std::uint32_t columns = 64;
  static constexpr std::uint32_t rows = 32;
  std::array<Value, std::size_t{columns} * rows> cells_;
};

bool is_glass(const SeeThroughObject& item) { return is_glass(item.group->features); }

/// Whether a side of `own`'s box has all of `other` beyond it, and the eye too or not.
bool has_separating_side(const SeeThroughObject& own, const SeeThroughObject& other, glm::vec4 toward_eye,
                         bool eye_is_beyond) {
  const glm::mat4 mesh_from_offset = glm::inverse(own.offset_from_mesh);
  if (!std::isfinite(glm::determinant(mesh_from_offset))) return false;
  const Bounds box = other.mesh_box.transformed(mesh_from_offset * other.offset_from_mesh);
  const glm::vec4 eye = mesh_from_offset * toward_eye;
  for (glm::length_t axis = 0; axis < 3; ++axis) {
    const float high = own.mesh_box.high[axis];
    const float low = own.mesh_box.low[axis];
    if (box.low[axis] >= high && (eye[axis] > high * eye.w) == eye_is_beyond) return true;
    if (box.high[axis] <= low && (eye[axis] < low * eye.w) == eye_is_beyond) return true;
  }
  return false;
}

bool may_cover(const SeeThroughObject& one, const SeeThroughObject& other, glm::vec4 toward_eye) {
  return one.nearest_depth() < other.farthest_depth() && one.area.overlaps(other.area) &&
         !has_separating_side(one, other, toward_eye, true) && !has_separating_side(other, one, toward_eye, false);
}

/// Of objects that go by their farthest depth, the places before which nothing may cover anything that comes later.
std::vector<std::size_t> find_possible_splits(std::span<const SeeThroughObject> objects, glm::vec4 toward_eye) {
  std::vector<std::size_t> splits;
  std::vector<float> nearest_so_far;
  for (std::size_t later = 0; later < objects.size(); ++later) {
    const SeeThroughObject& item = objects[later];
    const auto lies_beyond = [&](float nearest) { return nearest >= item.farthest_depth(); };
    std::size_t earlier = std::ranges::partition_point(nearest_so_far, lies_beyond) - nearest_so_far.begin();
    const std::size_t last_tested = earlier + most_pair_tests;
    while (earlier < std::min(later, last_tested) && !may_cover(objects[earlier], item, toward_eye)) ++earlier;
    splits.push_back(later);
    while (splits.back() > earlier) splits.pop_back();
    nearest_so_far.push_back(std::min(later > 0 ? nearest_so_far.back() : infinity, item.nearest_depth()));
  }
  return splits;
}

/// Where each group with glass starts. A group goes on for as long as new glass covers nothing of it.
std::vector<std::size_t> find_group_starts(std::span<const SeeThroughObject> objects, glm::vec4 toward_eye) {
  std::vector<std::size_t> splits = find_possible_splits(objects, toward_eye);
  splits.push_back(objects.size());
  std::vector<std::size_t> starts;
  ScreenGrid<std::size_t> last_group(0);  // By the count of starts so far.
  for (std::size_t i = 0; i + 1 < splits.size(); ++i) {
    const std::span<const SeeThroughObject> run = objects.subspan(splits[i], splits[i + 1] - splits[i]);
    bool needs_copy = false;
    for (const SeeThroughObject& item : run) {
      if (is_glass(item)) last_group.visit(item.area, [&](std::size_t group) { needs_copy |= group == starts.size(); });
    }
    if (needs_copy) starts.push_back(splits[i]);
    for (const SeeThroughObject& item : run) {
      last_group.visit(item.area, [&](std::size_t& group) { group = starts.size(); });
    }
  }
  if (starts.size() > max_groups) starts.erase(starts.begin() + 1, starts.end() - (max_groups - 1));
  return starts;
}

/// How many layers of glass may cover a sample.
struct LayerBound {
  std::uint32_t count = 0;
  bool is_guessed = false;

  LayerBound operator+(LayerBound other) const { return {count + other.count, is_guessed || other.is_guessed}; }
  /// Guesses are seldom all too low at one sample, so they share their margin.
  [[nodiscard]] std::uint32_t with_margin() const { return count + (is_guessed ? guess_margin_layers : 0); }
};

LayerBound layers_of(const DrawGroup& group) {
  const SelfOverlap& overlap = group.self_overlap;
  const std::uint32_t sides = group.features.has(MaterialFeature::double_sided) ? 2 : 1;
  if (overlap.in_order && !overlap.presorted) return {1};
  if (overlap.seems_convex) return {sides};
  // Half of a closed mesh's surfaces face away.
  const float drawn = overlap.mean_count * (overlap.is_closed ? 0.5F * static_cast<float>(sides) : 1);
  return {static_cast<std::uint32_t>(std::ceil(std::min<float>(2 * drawn, max_glass_layers))), true};
}

/// The bound at the fullest place, which may be past `max_glass_layers`.
LayerBound count_layers(std::span<const SeeThroughObject> objects) {
  ScreenGrid<LayerBound> grid({});
  LayerBound most;
  for (const SeeThroughObject& item : objects) {
    if (!is_glass(item)) continue;
    grid.visit(item.area, [&, layers = layers_of(*item.group)](LayerBound& cell) {
      cell = cell + layers;
      if (cell.with_margin() > most.with_margin()) most = cell;
    });
  }
  return most;
}

/// Joins neighbouring groups that are peeled anyway, since each costs a few passes over the screen. A guess past the
/// limit does not prevent that: it is for the worst direction through a mesh, and is seldom reached.
std::vector<std::size_t> join_peeled_groups(std::span<const SeeThroughObject> objects,
                                            std::vector<std::size_t> starts) {
  const auto layers_in = [&](std::size_t first_group, std::size_t end_group) {
    const std::size_t end = end_group < starts.size() ? starts[end_group] : objects.size();
    return count_layers(objects.first(end).subspan(starts[first_group]));
  };
  for (std::size_t nearer = 1; nearer < starts.size();) {
    const bool are_peeled =
        layers_in(nearer - 1, nearer).with_margin() > 1 && layers_in(nearer, nearer + 1).with_margin() > 1;
    const LayerBound joined = are_peeled ? layers_in(nearer - 1, nearer + 1) : LayerBound();
    if (are_peeled && (joined.is_guessed || joined.count <= max_glass_layers)) {
      starts.erase(starts.begin() + static_cast<std::ptrdiff_t>(nearer));
    } else {
      ++nearer;
    }
  }
  return starts;
}

GlassGroup make_group(std::span<SeeThroughObject> objects) {
  std::ranges::sort(objects, {}, [](const SeeThroughObject& item) {
    return std::tuple(!is_glass(item), is_glass(item) ? item.group : nullptr, -item.centre_depth, item.object);
  });
  const auto first_blended = std::ranges::partition_point(objects, [](const auto& item) { return is_glass(item); });
  GlassGroup group{{objects.begin(), first_blended}, {first_blended, objects.end()}};
  if (group.glass.empty()) return group;

  group.layer_count = std::min(count_layers(group.glass).with_margin(), max_glass_layers);
  ScreenGrid<float> nearest_glass(infinity);
  for (const SeeThroughObject& item : group.glass) {
    nearest_glass.visit(item.area, [&](float& depth) { depth = std::min(depth, item.nearest_depth()); });
  }
  for (const SeeThroughObject& item : group.blended) {
    nearest_glass.visit(item.area, [&](float depth) { group.blends_behind_glass |= depth < item.farthest_depth(); });
  }
  return group;
}

}  // namespace

SeeThroughObject SeeThroughObject::of(std::uint32_t object, const DrawGroup& group, const Bounds& mesh_box,
                                      const glm::mat4& world_from_mesh, const wgsl::Frame& frame,
                                      glm::vec3 line_of_sight) {
  glm::mat4 offset_from_mesh = world_from_mesh;
  offset_from_mesh[3] -= glm::vec4(frame.eye, 0);
  const glm::vec3 centre = offset_from_mesh * glm::vec4(mesh_box.center(), 1);
  // By the mesh's own box, in which a card that faces the camera has no thickness.
  const float half_depth = 0.5F * glm::dot(mesh_box.size(), glm::abs(line_of_sight * glm::mat3(world_from_mesh)));
  const float rounding = 1e-6F * (glm::length(centre + frame.eye) + glm::length(frame.eye));
  return {object,
          &group,
          mesh_box,
          offset_from_mesh,
          ScreenArea::of(mesh_box, frame.clip_from_offset * offset_from_mesh),
          glm::dot(centre, line_of_sight),
          half_depth + rounding};
}

std::vector<GlassGroup> group_by_glass(std::span<SeeThroughObject> objects, glm::vec4 toward_eye) {
  std::vector<std::size_t> ends;
  if (std::ranges::any_of(objects, [](const auto& item) { return is_glass(item); })) {
    std::ranges::sort(objects, {}, [](const auto& item) { return std::pair(-item.farthest_depth(), item.object); });
    ends = join_peeled_groups(objects, find_group_starts(objects, toward_eye));
  }
  ends.push_back(objects.size());
  std::vector<GlassGroup> groups;
  std::size_t start = 0;
  for (const std::size_t end : ends) {
    groups.push_back(make_group(objects.subspan(start, end - start)));
    start = end;
  }
  return groups;
}

}  // namespace farol::render
