// Builds from the top down with the binned surface area heuristic (Wald, "On fast Construction of SAH-based Bounding
// Volume Hierarchies", 2007). A node splits its largest part until it has four. Subtrees are built in parallel.

#include "scene/bvh/wide_tree.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <span>

#include "scene/threads.hpp"

namespace farol {
namespace {

constexpr std::size_t max_bins = 16;
// A subtree of this many leaves takes a few milliseconds, which is worth a thread.
constexpr std::size_t leaves_per_task = 1 << 14;
// A larger part is split by a sample of about this many of its leaves.
constexpr std::size_t sampled_leaves = 512;

/// A box with four lanes, so that the compiler grows it with vector instructions.
struct LaneBox {
  static constexpr float far = std::numeric_limits<float>::max();
  std::array<float, 4> low{far, far, far, far};
  std::array<float, 4> high{-far, -far, -far, -far};

  LaneBox() = default;
  explicit LaneBox(const Bounds& box)
      : low{box.low.x, box.low.y, box.low.z, 0}, high{box.high.x, box.high.y, box.high.z, 0} {}

  void include(const LaneBox& other) {
    for (std::size_t i = 0; i < 4; ++i) {
      low[i] = low[i] < other.low[i] ? low[i] : other.low[i];
      high[i] = high[i] > other.high[i] ? high[i] : other.high[i];
    }
  }
  [[nodiscard]] Bounds bounds() const { return {{low[0], low[1], low[2]}, {high[0], high[1], high[2]}}; }
};

struct Part {
  std::span<TreeLeaf> leaves;
  Bounds box;
};

Part part_of(std::span<TreeLeaf> leaves) {
  LaneBox box;
  for (const TreeLeaf& leaf : leaves) box.include(LaneBox(leaf.box));
  return {leaves, box.bounds()};
}

/// Sorts leaves into equal slices of the box around their centres.
struct Binning {
  glm::vec3 low;
  glm::vec3 bins_per_unit;
  float last_bin;

  [[nodiscard]] std::size_t bin_of(const TreeLeaf& leaf, glm::length_t axis) const {
    const float centre = 0.5F * leaf.box.low[axis] + 0.5F * leaf.box.high[axis];
    // The order of the arguments turns a NaN into 0.
    return static_cast<std::uint32_t>(std::min(last_bin, std::max(0.0F, (centre - low[axis]) * bins_per_unit[axis])));
  }
};

struct Plane {
  glm::length_t axis = 0;
  std::size_t first_bin_behind = 0;  ///< 0 if no plane parts the leaves.
};

Plane cheapest_plane(std::span<const TreeLeaf> leaves, std::size_t stride, const Binning& binning) {
  struct Bin {
    LaneBox box;
    std::uint32_t count = 0;

    void include(const Bin& other) {
      box.include(other.box);
      count += other.count;
    }
    /// Leaves cost as if they filled whole nodes, which makes fuller nodes and so a smaller tree.
    [[nodiscard]] float cost() const {
      const std::uint32_t node_count = (count + WideNode::width - 1) / WideNode::width;
      return half_area(box.bounds()) * static_cast<float>(count + WideNode::width * node_count);
    }
  };
  const auto bin_count = static_cast<std::size_t>(binning.last_bin) + 1;
  Plane best;
  float least_cost = std::numeric_limits<float>::infinity();
  std::array<std::array<Bin, max_bins>, 3> bins_by_axis;
  for (std::size_t i = 0; i < leaves.size(); i += stride) {
    const Bin one{LaneBox(leaves[i].box), 1};
    for (glm::length_t axis = 0; axis < 3; ++axis) bins_by_axis[axis][binning.bin_of(leaves[i], axis)].include(one);
  }
  for (glm::length_t axis = 0; axis < 3; ++axis) {
    const std::array<Bin, max_bins>& bins = bins_by_axis[axis];
    std::array<float, max_bins> costs_behind{};
    Bin behind;
    for (std::size_t bin = bin_count - 1; bin > 0; --bin) {
      behind.include(bins[bin]);
      costs_behind[bin] = behind.count > 0 ? behind.cost() : std::numeric_limits<float>::infinity();
    }
    Bin before;
    for (std::size_t bin = 1; bin < bin_count; ++bin) {
      if (bins[bin - 1].count == 0) continue;
      before.include(bins[bin - 1]);
      if (const float cost = before.cost() + costs_behind[bin]; cost < least_cost) {
        least_cost = cost;
        best = {axis, bin};
      }
    }
  }
  return best;
}

/// Reorders the leaves into two groups, and returns the size of the first.
std::size_t divide(std::span<TreeLeaf> leaves, bool must_balance) {
  const std::size_t stride = leaves.size() / sampled_leaves + 1;
  Bounds centres;
  for (std::size_t i = 0; i < leaves.size(); i += stride) centres.include(leaves[i].box.center());
  const glm::vec3 size = centres.size();
  if (!must_balance) {
    const auto bin_count = static_cast<float>(std::min(max_bins, leaves.size() / 2 + 2));
    const Binning binning{centres.low, bin_count / glm::max(size, 1e-30F), bin_count - 1};
    if (const auto [axis, first_bin_behind] = cheapest_plane(leaves, stride, binning); first_bin_behind > 0) {
      const auto is_before = [&](const TreeLeaf& leaf) { return binning.bin_of(leaf, axis) < first_bin_behind; };
      return leaves.size() - std::ranges::partition(leaves, is_before).size();
    }
  }
  glm::length_t axis = size.y > size.x ? 1 : 0;
  if (size.z > size[axis]) axis = 2;
  const std::size_t half = leaves.size() / 2;
  std::ranges::nth_element(leaves, leaves.subspan(half).begin(), {},
                           [&](const TreeLeaf& leaf) { return leaf.box.low[axis]; });
  return half;
}

/// Up to four parts, the largest first, since a shadow ray is likeliest to end in that.
std::size_t divide_node(const Part& whole, bool must_balance, std::array<Part, WideNode::width>& parts) {
  parts[0] = whole;
  std::size_t count = 1;
  const auto urgency = [&](const Part& part) {
    const auto leaf_count = static_cast<float>(part.leaves.size());
    return must_balance ? leaf_count : part.leaves.size() > WideNode::width ? half_area(part.box) : -1;
  };
  while (count < WideNode::width) {
    Part& part = *std::ranges::max_element(std::span(parts).first(count), {}, urgency);
    if (part.leaves.size() <= WideNode::width) break;
    const std::span<TreeLeaf> leaves = part.leaves;
    const std::size_t first_size = divide(leaves, must_balance);
    part = part_of(leaves.first(first_size));
    parts[count++] = part_of(leaves.subspan(first_size));
  }
  // A part whose leaves all fit in the free places needs no node.
  for (std::size_t i = 0; i < count; ++i) {
    const std::span<TreeLeaf> leaves = parts[i].leaves;
    if (leaves.size() == 1 || count + leaves.size() - 1 > WideNode::width) continue;
    for (std::size_t k = 0; k < leaves.size(); ++k) parts[k == 0 ? i : count++] = {leaves.subspan(k, 1), leaves[k].box};
  }
  for (std::size_t i = 1; i < count; ++i) {
    for (std::size_t k = i; k > 0 && half_area(parts[k].box) > half_area(parts[k - 1].box); --k) {
      std::swap(parts[k], parts[k - 1]);
    }
  }
  return count;
}

/// A subtree that is left for a thread to build.
struct Task {
  Part part;
  std::uint32_t levels;
  std::size_t parent;
  std::size_t place;
  std::vector<WideNode> nodes;
};

std::uint32_t add_node(const Part& whole, std::uint32_t levels, std::vector<WideNode>& nodes,
                       std::vector<Task>* tasks) {
  const std::size_t index = nodes.size();
  nodes.emplace_back();
  std::array<Part, WideNode::width> parts;
  const bool must_balance = whole.leaves.size() > std::uint64_t{1} << (2 * (levels - 1));
  const std::size_t count = divide_node(whole, must_balance, parts);
  nodes[index].child_count = static_cast<std::uint32_t>(count);
  for (std::size_t place = 0; place < count; ++place) {
    const Part& part = parts[place];
    std::uint32_t child = WideNode::item_bit | part.leaves[0].item;
    if (tasks && part.leaves.size() > WideNode::width && part.leaves.size() <= leaves_per_task) {
      tasks->push_back({part, levels - 1, index, place});
    } else if (part.leaves.size() > 1) {
      child = add_node(part, levels - 1, nodes, tasks);
    }
    nodes[index].boxes[place] = part.box;
    nodes[index].children[place] = child;
  }
  return static_cast<std::uint32_t>(index);
}

}  // namespace

std::vector<WideNode> build_wide_tree(std::vector<TreeLeaf> leaves, std::uint32_t max_levels) {
  std::vector<WideNode> nodes;
  if (leaves.empty()) return nodes;
  nodes.reserve(leaves.size() / 2 + 1);
  std::vector<Task> tasks;
  add_node(part_of(leaves), max_levels, nodes, leaves.size() > 2 * leaves_per_task ? &tasks : nullptr);
  if (tasks.empty()) return nodes;
  run_on_all_cores(tasks.size(), [&](std::size_t i) { add_node(tasks[i].part, tasks[i].levels, tasks[i].nodes, {}); });
  for (const Task& task : tasks) {
    const auto first = static_cast<std::uint32_t>(nodes.size());
    nodes[task.parent].children[task.place] = first;
    for (WideNode node : task.nodes) {
      for (std::uint32_t& child : node.children) child += (child & WideNode::item_bit) == 0 ? first : 0;
      nodes.push_back(node);
    }
  }
  return nodes;
}

}  // namespace farol
