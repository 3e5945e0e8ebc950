// A binary space partition (Fuchs, Kedem and Naylor 1980) that cuts no triangle.
//
// 1. Triangles are parted by planes that pass between them, for as long as one is found. What lies on the eye's side of
//    a plane comes last, which is exact.
// 2. A flat or convex part has its back faces first, which is exact too.
// 3. Any other part is sorted by the distance of its triangles' centres, if those are small beside it. That errs only
//    where two layers are closer than a triangle is long. Large triangles would show as shards, and go as in 2.
//
// Triangles that these steps do not tell apart keep the mesh's order, on which decals rely.

#include "scene/triangle_order.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <numeric>
#include <optional>
#include <utility>

namespace farol {
namespace {

// So many of a part's triangles are tried as planes.
constexpr std::size_t sample_count = 8;
// A plane that takes little off a part costs a pass over all of it. A path down the tree may have so many of those,
constexpr std::uint32_t most_uneven_planes = 8;
// and any number in a part as small as this, which is enough for the two walls of a tumbler.
constexpr std::size_t small_part = 256;

enum Side : std::uint8_t { within = 0, behind = 1, before = 2, across = behind | before };

}  // namespace

class TriangleOrder::Builder {
 public:
  Builder(const Mesh& mesh, TriangleOrder& order)
      : positions_(mesh.positions), triangles_(order.triangles_), nodes_(order.nodes_) {}

  /// Returns the node's index, or 0 for no triangles.
  std::uint32_t add_node(std::span<Triangle> triangles, std::uint32_t uneven_planes) {
    if (triangles.empty()) return 0;
    const auto index = static_cast<std::uint32_t>(nodes_.size());
    nodes_.emplace_back();
    Node node;
    const Part part = survey(triangles);
    if (!is_convex(part)) {
      const bool may_be_uneven = triangles.size() <= small_part || uneven_planes < most_uneven_planes;
      if (const std::optional<Split> split = best_split(part); split && (split->is_even() || may_be_uneven)) {
        const std::array<std::span<Triangle>, 3> sides = partition(part, *split);
        uneven_planes += split->is_even() ? 0 : 1;
        node = {.plane = split->plane,
                .behind = add_node(sides[behind], uneven_planes),
                .before = add_node(sides[before], uneven_planes)};
        triangles = sides[within];
      } else {
        node.by_distance = is_fine(part);
      }
    }
    node.first = static_cast<std::uint32_t>(triangles.data() - triangles_.data());
    node.count = static_cast<std::uint32_t>(triangles.size());
    nodes_[index] = node;
    return index;
  }

 private:
  struct Part {
    std::span<Triangle> triangles;
    Bounds box;
    float tolerance = 0;  ///< How far from a plane a vertex still counts as within it.
    std::vector<const Triangle*> samples;
  };

  struct Split {
    glm::vec4 plane;
    std::vector<Side> sides;              ///< By triangle.
    std::array<std::size_t, 3> counts{};  ///< By side.

    /// How many fewer triangles the fuller side has than the part.
    [[nodiscard]] std::size_t gain() const { return counts[within] + std::min(counts[behind], counts[before]); }
    [[nodiscard]] bool is_even() const { return 7 * gain() >= std::max(counts[behind], counts[before]); }
  };

  [[nodiscard]] Bounds box_of(const Triangle& triangle) const {
    Bounds box;
    for (glm::length_t i = 0; i < 3; ++i) box.include(positions_[triangle.vertices[i]]);
    return box;
  }

  /// Samples go by area, so that a pane is found beside a thousand small triangles.
  [[nodiscard]] Part survey(std::span<Triangle> triangles) const {
    Part part{triangles};
    double area = 0;
    for (const Triangle& triangle : triangles) {
      part.box.include(box_of(triangle));
      area += triangle.area;
    }
    // The plane of a small triangle is a little tilted by rounding, and vertices far from the origin are coarse.
    part.tolerance = 1e-4F * glm::length(part.box.size()) + 2e-7F * glm::length(part.box.center());
    double samples_passed = 0.5;
    for (const Triangle& triangle : triangles) {
      samples_passed += sample_count * triangle.area / area;
      if (samples_passed >= 1) part.samples.push_back(&triangle);
      samples_passed = glm::fract(samples_passed);
    }
    return part;
  }

  static glm::vec4 plane_of(const Triangle& triangle) {
    return {triangle.normal, -glm::dot(triangle.normal, triangle.centre)};
  }

  [[nodiscard]] Side side_of(const Triangle& triangle, glm::vec4 plane, float tolerance) const {
    int side = within;
    for (glm::length_t i = 0; i < 3; ++i) {
      const float height = glm::dot(plane, glm::vec4(positions_[triangle.vertices[i]], 1));
      side |= (height < -tolerance ? behind : within) | (height > tolerance ? before : within);
    }
    return static_cast<Side>(side);
  }

  /// As far as the samples show.
  [[nodiscard]] bool is_convex(const Part& part) const {
    for (const Triangle* sample : part.samples) {
      for (const Triangle& other : part.triangles) {
        const int sides =
            side_of(other, plane_of(*sample), part.tolerance) | side_of(*sample, plane_of(other), part.tolerance);
        if (sides & before) return false;
      }
    }
    return true;
  }

  /// The plane across an axis that is nearest the middle and meets no triangle, among 63.
  [[nodiscard]] std::optional<glm::vec4> gap_across(glm::length_t axis, const Part& part) const {
    const float step = part.box.size()[axis] / 64;
    if (!(step > part.tolerance)) return {};
    // Bit i stands for the plane that ends slab i.
    const auto planes_below = [&](float at) {
      return (1ULL << std::min(static_cast<int>((at - part.box.low[axis]) / step), 63)) - 1;
    };
    std::uint64_t free = ~0ULL >> 1;
    for (const Triangle& triangle : part.triangles) {
      const Bounds box = box_of(triangle);
      free &= ~(planes_below(box.high[axis]) ^ planes_below(box.low[axis]));
      if (free == 0) return {};
    }
    const int above = std::countr_zero(free >> 31);
    const int below = std::countl_zero(free << 32);
    glm::vec4 plane(0, 0, 0, -part.box.low[axis] - step * static_cast<float>(above < below ? 32 + above : 32 - below));
    plane[axis] = 1;
    return plane;
  }

  /// The first that is even, or else the best.
  [[nodiscard]] std::optional<Split> best_split(const Part& part) const {
    std::optional<Split> best;
    const auto try_plane = [&](glm::vec4 plane) {
      Split split{plane};
      split.sides.reserve(part.triangles.size());
      for (const Triangle& triangle : part.triangles) {
        const Side side = side_of(triangle, plane, part.tolerance);
        if (side == across) return false;
        split.sides.push_back(side);
        ++split.counts[side];
      }
      if (split.gain() > (best ? best->gain() : 0)) best = std::move(split);
      return best && best->is_even();
    };
    for (const Triangle* sample : part.samples) {
      if (try_plane(plane_of(*sample))) return best;
    }
    for (glm::length_t axis = 0; axis < 3; ++axis) {
      if (const std::optional<glm::vec4> gap = gap_across(axis, part); gap && try_plane(*gap)) return best;
    }
    return best;
  }

  /// By side, each in the order that it had.
  std::array<std::span<Triangle>, 3> partition(const Part& part, const Split& split) {
    const std::array sides{part.triangles.first(split.counts[within]),
                           part.triangles.subspan(split.counts[within], split.counts[behind]),
                           part.triangles.last(split.counts[before])};
    std::array<std::size_t, 3> filled{};
    unsorted_.assign(part.triangles.begin(), part.triangles.end());
    for (std::size_t i = 0; i < unsorted_.size(); ++i) sides[split.sides[i]][filled[split.sides[i]]++] = unsorted_[i];
    return sides;
  }

  /// Whether most of the area is in triangles that are short beside the part's width. That is its middle extent, since
  /// a tube is long and a lawn is thin.
  [[nodiscard]] bool is_fine(const Part& part) const {
    const glm::vec3 size = part.box.size();
    const float width = std::clamp(size.z, std::min(size.x, size.y), std::max(size.x, size.y));
    const auto is_short = [&](const Triangle* sample) { return 3 * glm::length(box_of(*sample).size()) < width; };
    return 2 * std::ranges::count_if(part.samples, is_short) > std::ssize(part.samples);
  }

  std::span<const glm::vec3> positions_;
  std::span<Triangle> triangles_;
  std::vector<Node>& nodes_;
  std::vector<Triangle> unsorted_;
};

class TriangleOrder::Writer {
 public:
  Writer(const TriangleOrder& order, glm::vec4 eye, std::span<std::uint32_t> indices)
      : order_(order), eye_(eye), unwritten_(indices) {}

  void write_below(const Node& node) {
    const auto [farther, nearer] =
        glm::dot(node.plane, eye_) > 0 ? std::pair(node.behind, node.before) : std::pair(node.before, node.behind);
    if (farther != 0) write_below(order_.nodes_[farther]);
    const std::span own = std::span(order_.triangles_).subspan(node.first, node.count);
    ranks_.resize(own.size());
    write_by_rank(own, node.by_distance ? rank_by_distance(own) : rank_by_facing(own));
    if (nearer != 0) write_below(order_.nodes_[nearer]);
  }

 private:
  [[nodiscard]] glm::vec3 toward_eye(const Triangle& from) const { return glm::vec3(eye_) - eye_.w * from.centre; }

  /// These two return the highest rank that there may be.
  std::uint32_t rank_by_facing(std::span<const Triangle> triangles) {
    std::ranges::transform(triangles, ranks_.begin(), [&](const Triangle& triangle) {
      return glm::dot(triangle.normal, toward_eye(triangle)) > 0;
    });
    return 1;
  }

  /// With as many ranks as triangles, the step between two is far shorter than a triangle.
  std::uint32_t rank_by_distance(std::span<const Triangle> triangles) {
    distances_.resize(triangles.size());
    std::ranges::transform(triangles, distances_.begin(), [&](const Triangle& triangle) {
      return eye_.w == 0 ? -glm::dot(triangle.centre, glm::vec3(eye_)) : glm::length(toward_eye(triangle));
    });
    const auto range = std::ranges::minmax(distances_);
    const auto highest = static_cast<float>(triangles.size());
    const float ranks_per_unit = highest / (range.max - range.min);
    std::ranges::transform(distances_, ranks_.begin(), [&](float distance) {
      const float rank = (range.max - distance) * ranks_per_unit;
      return rank > 0 ? static_cast<std::uint32_t>(std::min(rank, highest)) : 0;  // Also for what is not a number.
    });
    return static_cast<std::uint32_t>(highest);
  }

  /// A counting sort, which is stable.
  void write_by_rank(std::span<const Triangle> triangles, std::uint32_t highest) {
    starts_.assign(highest + 1, 0);
    for (const std::uint32_t rank : ranks_) starts_[rank] += 3;
    std::exclusive_scan(starts_.begin(), starts_.end(), starts_.begin(), 0U);
    for (std::size_t i = 0; i < triangles.size(); ++i) {
      const std::uint32_t start = std::exchange(starts_[ranks_[i]], starts_[ranks_[i]] + 3);
      for (glm::length_t corner = 0; corner < 3; ++corner) unwritten_[start + corner] = triangles[i].vertices[corner];
    }
    unwritten_ = unwritten_.subspan(3 * triangles.size());
  }

  const TriangleOrder& order_;
  glm::vec4 eye_;
  std::span<std::uint32_t> unwritten_;
  std::vector<float> distances_;
  std::vector<std::uint32_t> ranks_;
  std::vector<std::uint32_t> starts_;
};

TriangleOrder::TriangleOrder(const Mesh& mesh) {
  triangles_.reserve(mesh.corner_count() / 3);
  for (std::size_t corner = 0; corner + 2 < mesh.corner_count(); corner += 3) {
    const glm::uvec3 vertices(mesh.vertex_at(corner), mesh.vertex_at(corner + 1), mesh.vertex_at(corner + 2));
    const glm::dmat3 corners(mesh.positions[vertices.x], mesh.positions[vertices.y], mesh.positions[vertices.z]);
    const glm::dvec3 normal = glm::cross(corners[1] - corners[0], corners[2] - corners[0]);
    const double length = glm::length(normal);
    // One with no area draws nothing, and has no plane.
    if (length > 0)
      triangles_.push_back({vertices, corners * glm::dvec3(1.0 / 3), normal / length, static_cast<float>(length / 2)});
  }
  Builder(mesh, *this).add_node(triangles_, 0);
  if (nodes_.size() == 1 && !nodes_[0].by_distance) {
    nodes_.clear();
    triangles_ = std::vector<Triangle>();
  }
}

void TriangleOrder::append(glm::vec4 eye, std::vector<std::uint32_t>& indices) const {
  if (!is_needed()) return;
  indices.resize(indices.size() + index_count());
  Writer(*this, eye, std::span(indices).last(index_count())).write_below(nodes_[0]);
}

}  // namespace farol
