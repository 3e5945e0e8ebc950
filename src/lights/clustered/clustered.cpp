// The default strategy.
//   1. Cells: boxes around the depth buffer's points (fitted_cells.wgsl) and around slices of the frustum for all other
//      points (slice_cells.wgsl).
//   2. Lists: each cell asks the light tree for the lights that touch its box (cell_lists.wgsl).
//   3. A point uses a list only inside its cell's box (clustered_lookup.wgsl), and otherwise walks the tree itself.

#include "lights/clustered/clustered.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

#include "gpu/shaders.hpp"
#include "lights/clustered/cell_layout.wgsl.hpp"
#include "lights/clustered/cell_lists.wgsl.hpp"
#include "lights/clustered/cell_writes.wgsl.hpp"
#include "lights/clustered/clustered_lookup.wgsl.hpp"
#include "lights/clustered/fitted_cells.wgsl.hpp"
#include "lights/clustered/slice_cells.wgsl.hpp"
#include "lights/clustered/slice_marks.wgsl.hpp"
#include "lights/lists/depth_input.wgsl.hpp"

namespace farol::lights {
namespace {

// A cell's last word holds its list's length in this many bits, and the next cell's index above them.
constexpr std::uint32_t length_bits = 10;
// Caps on the tile counts, which keep cells and tables under half of the default storage binding at any resolution.
constexpr std::uint32_t max_fitted_tiles = 150'000;
constexpr std::uint32_t max_marked_tiles = 40'000;
constexpr std::uint32_t max_sliced_tiles = 2'500;
constexpr std::uint32_t cells_per_marked_tile = 10;
static_assert(4 * max_fitted_tiles + cells_per_marked_tile * max_marked_tiles < 1U << (32 - length_bits));

// The pool is sized for at least this overlap, whatever the estimate.
constexpr double usual_overlap = 20;
constexpr double usual_pool_words = 5 << 20;
constexpr double max_pool_words = 24 << 20;
// Pool words for each tile and overlapping light. It is above 1 since a tile can have several cells, and a list also
// holds lights that miss a given point.
constexpr double pool_words_per_overlap = 2;

/// The radius of lights that fill a view is proportional to the cube root of overlap / count, and lists are tight when
/// tiles are small next to that radius. So the tile count is proportional to the radius's inverse square.
double wanted_tiles(double light_count, double overlap) { return 330 * std::pow(light_count / overlap, 2.0 / 3); }

/// Square tiles with a side that is a power of two, about `wanted` of them and no more than `limit`.
Tiles choose_tiles(const Viewport& viewport, double wanted, std::uint32_t largest_px, std::uint32_t limit) {
  const double side = std::sqrt(static_cast<double>(viewport.width) * viewport.height / wanted);
  // Biased towards the larger size, since halving the side makes four times as many lists.
  std::uint32_t size_px = std::clamp(std::bit_floor(static_cast<std::uint32_t>(side * 5 / 3)), 4U, largest_px);
  while (tile_count(square_tiles(viewport, size_px)) > limit) size_px *= 2;
  return square_tiles(viewport, size_px);
}

std::string cell_layout_wgsl() {
  return gpu::join({gpu::wgsl_constant("FAROL_LENGTH_BITS", length_bits), wgsl::cell_layout});
}

class Clustered final : public Strategy {
 public:
  explicit Clustered(const StrategySetup& setup)
      : context_(setup.context),
        depth_(context_.device(), WGPUShaderStage_Compute,
               {gpu::binding::depth_texture("depth_texture", setup.depth_samples)}),
        marks_bindings_(context_.device(), WGPUShaderStage_Compute, {gpu::binding::storage("marks", "array<u32>")}) {
    const auto module = [&](std::string_view label, std::initializer_list<std::string_view> parts) {
      return make_assign_module(setup, label,
                                gpu::join({wgsl::boxed_list, cell_layout_wgsl(), wgsl::cell_writes, gpu::join(parts)}));
    };
    WGPUDevice device = context_.device();
    fit_cells_ =
        gpu::make_kernel(device, module("fitted cells", {depth_.wgsl(1), wgsl::depth_input, wgsl::fitted_cells}).get(),
                         "fit_cells", {setup.assign_layout, depth_.layout()});
    slice_cells_ = gpu::make_kernel(device, module("slice cells", {marks_bindings_.wgsl(1), wgsl::slice_cells}).get(),
                                    "slice_cells", {setup.assign_layout, marks_bindings_.layout()});
    fill_lists_ = gpu::make_kernel(device, module("cell lists", {wgsl::cell_lists}).get(), "fill_lists",
                                   {setup.assign_layout}, {{"FAROL_TESTS_NODE_CONES"}});
  }

  void plan(const gpu::Recorder& recorder, Job& job) override {
    ViewUniform& uniform = job.uniform;
    const Viewport& viewport = job.view.viewport;
    // Rounded to a power of two times the usual overlap, so that noise in the estimate does not change the layout.
    const double overlap =
        usual_overlap * std::exp2(std::round(std::log2(std::max<double>(job.overlap / usual_overlap, 1))));
    const double tiles = wanted_tiles(uniform.lights.light_count, overlap);
    const double words_per_tile = pool_words_per_overlap * std::min<double>(overlap, 1U << length_bits);
    double pool_words = 0;
    if (uniform.has_depth) {
      uniform.tiles =
          choose_tiles(viewport, tiles, 8,
                       std::min(max_fitted_tiles, static_cast<std::uint32_t>(max_pool_words / 2 / words_per_tile)));
      // A tile can have four cells, but few do. Small screens get all four, since it costs them little.
      uniform.cell_capacity = std::min(4 * tile_count(uniform.tiles), 2 * tile_count(uniform.tiles) + 50'000);
      pool_words += std::max(std::min(256.0 * tile_count(uniform.tiles), usual_pool_words),
                             words_per_tile * tile_count(uniform.tiles));
    }

    marked_ = job.view.off_depth == OffDepth::marked;
    std::uint32_t slice_words = 0;
    if (uniform.shades_off_depth) {
      uniform.sliced_tiles = marked_ ? choose_tiles(viewport, tiles, 32, max_marked_tiles)
                                     : choose_tiles(viewport, tiles / 16, 128, max_sliced_tiles);
      const std::uint32_t count = marked_ ? 256 : 64;
      const DepthRange depths = job.geometry.depths_of(job.view.off_depth_bounds);
      // Without the offset, the first centimetres in front of the eye would take half of the slices.
      uniform.slices = job.geometry.is_perspective()
                           ? exponential_slices(count, depths.nearest, depths.farthest, depths.farthest / 32)
                           : linear_slices(count, depths.nearest, depths.farthest);
      slice_words = tile_count(uniform.sliced_tiles) * count / 32;
      const std::uint32_t cells = tile_count(uniform.sliced_tiles) * (marked_ ? cells_per_marked_tile : count);
      uniform.cell_capacity += cells;
      pool_words += std::min(3 * words_per_tile * cells, usual_pool_words * std::sqrt(2 * overlap / usual_overlap));
    }
    context_.fit(marks_, "slice marks", marked_ ? slice_words * sizeof(std::uint32_t) : 0);
    if (marked_) wgpuCommandEncoderClearBuffer(recorder.encoder, marks_.get(), 0, slice_words * sizeof(std::uint32_t));
    uniform.slices.marked = marked_;

    uniform.sliced_tiles.first_word = uniform.cell_capacity * cell_words;
    uniform.pool_first = uniform.sliced_tiles.first_word + 2 * slice_words;
    uniform.pool_size = static_cast<std::uint32_t>(std::min(
        {pool_words, max_pool_words, static_cast<double>(uniform.cell_capacity) * uniform.lights.light_count}));
    uniform.longest_list = (1U << length_bits) - 1;
  }

  void assign(const gpu::Recorder& recorder, const Job& job, const ListTarget& target) override {
    const ViewUniform& uniform = job.uniform;
    const std::uint32_t tile_items = uniform.tiles.blocks_across * gpu::divide_up(uniform.tiles.count.y, 8U) * 64;
    {
      gpu::ComputePass pass(recorder, "cells");
      pass.bind(0, target.assign_group);
      if (uniform.has_depth) {
        pass.bind(1, depth_.bind({{"depth_texture", job.view.depth}}));
        pass.run_items(fit_cells_, tile_items);
      }
      if (uniform.shades_off_depth) {
        pass.bind(1, marks_bindings_.bind({{"marks", marks_}}));
        pass.run_items(slice_cells_, tile_count(uniform.sliced_tiles) * uniform.slices.count / 32);
      }
    }
    gpu::ComputePass pass(recorder, "lists");
    pass.bind(0, target.assign_group);
    pass.run_items(fill_lists_, tile_items + uniform.cell_capacity - tile_count(uniform.tiles));
  }

  [[nodiscard]] const gpu::Buffer* marks() const override { return marked_ ? &marks_ : nullptr; }

 private:
  gpu::Context& context_;
  gpu::Bindings depth_;
  gpu::Bindings marks_bindings_;
  gpu::Kernel fit_cells_;
  gpu::Kernel slice_cells_;
  gpu::Kernel fill_lists_;
  gpu::Buffer marks_;
  bool marked_ = false;
};

}  // namespace

StrategyDefinition clustered_strategy() {
  return {.lookup_wgsl = gpu::join({wgsl::boxed_list, cell_layout_wgsl(), wgsl::clustered_lookup}),
          .marking_wgsl = std::string(wgsl::slice_marks),
          .make = make_strategy<Clustered>};
}

}  // namespace farol::lights
