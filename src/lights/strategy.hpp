#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>

#include "farol/culling.hpp"
#include "gpu/bindings.hpp"
#include "gpu/passes.hpp"
#include "lights/view.hpp"

namespace farol::lights {

/// What a strategy is made with.
struct StrategySetup {
  gpu::Context& context;
  CullingOptions options;
  std::uint32_t depth_samples = 1;
  /// Group 0 of a kernel made by `make_assign_module`.
  WGPUBindGroupLayout assign_layout = nullptr;
};

/// One view's work.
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

/// A way to give points their lists. The list buffer holds its tables, and from `pool_first` on the lists. A point that
/// it gives no list still finds its lights, through the tree or by testing all.
class Strategy {
 public:
  virtual ~Strategy() = default;

  /// WGSL that defines `farol_find_list` and `farol_cell_label`.
  [[nodiscard]] virtual std::string lookup_wgsl() const = 0;

  /// Lays out the list buffer, in the job's uniform. Its `pool_size` is a wish, which the caller may lower.
  virtual void plan(const gpu::Recorder& recorder, Job& job) = 0;

  /// Fills the list buffer.
  virtual void assign(const gpu::Recorder& recorder, const Job& job, const ListTarget& target) = 0;

  /// The buffer for `farol_mark`, if the last plan wants points marked.
  [[nodiscard]] virtual const gpu::Buffer* marks() const { return nullptr; }
};

std::unique_ptr<Strategy> make_clustered_strategy(const StrategySetup& setup);
std::unique_ptr<Strategy> make_grid_strategy(const StrategySetup& setup);
std::unique_ptr<Strategy> make_tiled_strategy(const StrategySetup& setup);
std::unique_ptr<Strategy> make_object_strategy(const StrategySetup& setup);

/// FarolCell in boxed_list.wgsl.
struct Cell {
  glm::vec3 low;
  std::uint32_t first;
  glm::vec3 high;
  std::uint32_t last_word;
};
inline constexpr std::uint32_t cell_words = sizeof(Cell) / sizeof(std::uint32_t);
static_assert(cell_words == 8);

/// A table's offset for a list that found no room. WGSL sees it as FAROL_NO_ROOM.
inline constexpr std::uint32_t no_room = 0xFFFFFFFF;

/// Declares the view, the lights and the tree at three bindings from `first_binding`, with the functions on them.
std::string view_wgsl(std::uint32_t group, std::uint32_t first_binding);

/// Declares the layout of the clustered strategy's cells.
std::string cell_layout_wgsl();

/// A module of `view_wgsl`, assign.wgsl and `kernels`.
Owned<WGPUShaderModule> make_assign_module(const StrategySetup& setup, std::string_view label,
                                           std::string_view kernels);

}  // namespace farol::lights
