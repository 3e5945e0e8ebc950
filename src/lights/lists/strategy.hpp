#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>

#include "farol/culling.hpp"
#include "farol/light_set.hpp"
#include "gpu/bindings.hpp"
#include "gpu/passes.hpp"
#include "lights/lists/boxed_list.wgsl.hpp"
#include "lights/lists/view.hpp"

namespace farol::lights {

/// The arguments for creating a strategy.
struct StrategySetup {
  gpu::Context& context;
  CullingOptions options;
  std::uint32_t depth_samples = 1;
  /// Group 0 of a kernel made by `make_assign_module`.
  WGPUBindGroupLayout assign_layout = nullptr;
};

/// The inputs for culling one view.
struct Job {
  const View& view;
  const ViewGeometry& geometry;
  const LightSet& lights;
  float overlap = 0;  ///< About how many lights reach a point.
  ViewUniform uniform;
};

/// The buffers that a job's lists go into.
struct ListTarget {
  WGPUBindGroup assign_group = nullptr;
  const gpu::Buffer& lists;
  const gpu::Buffer& cursors;
};

/// A way to build light lists and to map points to them. The list buffer holds the strategy's tables and, from
/// `pool_first` on, the lists. A point without a list still finds its lights, by walking the tree or by testing them
/// all.
class Strategy {
 public:
  virtual ~Strategy() = default;

  /// Writes the layout of the list buffer into the job's uniform. `pool_size` is a request, which the caller may lower.
  virtual void plan(const gpu::Recorder& recorder, Job& job) = 0;

  /// Fills the list buffer.
  virtual void assign(const gpu::Recorder& recorder, const Job& job, const ListTarget& target) = 0;

  /// The buffer that `farol_mark` writes, or null if the last plan needs no marked points.
  [[nodiscard]] virtual const gpu::Buffer* marks() const { return nullptr; }
};

/// A strategy's WGSL and its factory.
struct StrategyDefinition {
  std::string lookup_wgsl;   ///< Defines `farol_find_list` and `farol_cell_label`.
  std::string marking_wgsl;  ///< Defines `farol_mark`, if the strategy has a use for marked points.
  std::unique_ptr<Strategy> (*make)(const StrategySetup&) = nullptr;
};

template <class Kind>
std::unique_ptr<Strategy> make_strategy(const StrategySetup& setup) {
  return std::make_unique<Kind>(setup);
}

using Cell = wgsl::FarolCell;
inline constexpr std::uint32_t cell_words = wgsl::FAROL_CELL_WORDS;
static_assert(sizeof(Cell) == cell_words * sizeof(std::uint32_t));

/// The offset that a table stores for a list that did not fit in the pool. In WGSL it is FAROL_NO_ROOM.
inline constexpr std::uint32_t no_room = 0xFFFFFFFF;

/// The view, the lights and the tree, which every shader that finds lights reads.
gpu::BindingList view_bindings();
/// The types of those bindings, and the functions on them.
std::string view_wgsl();

/// Group 0 of the kernels that make lists.
gpu::BindingList assign_bindings();
/// A module of `assign_bindings`, `view_wgsl`, assign.wgsl and `kernels`.
Owned<WGPUShaderModule> make_assign_module(const StrategySetup& setup, std::string_view label,
                                           std::string_view kernels);

}  // namespace farol::lights
