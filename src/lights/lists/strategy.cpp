#include "lights/lists/strategy.hpp"

#include <format>

#include "gpu/shaders.hpp"
#include "lights/lists/assign.wgsl.hpp"
#include "lights/lists/view.wgsl.hpp"
#include "lights/store/light_layout.wgsl.hpp"
#include "lights/tree/tree_cones.wgsl.hpp"
#include "lights/tree/tree_layout.wgsl.hpp"
#include "lights/tree/tree_walk.wgsl.hpp"

namespace farol {

Status check(const CullingOptions& options) {
  const glm::uvec3 grid = options.grid;
  if (glm::any(glm::equal(grid, glm::uvec3(0))) ||
      glm::any(glm::greaterThan(grid, glm::uvec3(CullingOptions::max_grid_side))) ||
      std::uint64_t{grid.x} * grid.y * grid.z > CullingOptions::max_grid_cells) {
    return Error{std::format("grid {}x{}x{} is outside the limits of 1 to {} cells a side and {} in all", grid.x,
                             grid.y, grid.z, CullingOptions::max_grid_side, CullingOptions::max_grid_cells)};
  }
  return {};
}

namespace lights {

gpu::BindingList view_bindings() {
  return {gpu::binding::uniform("farol_view", "FarolView"), gpu::binding::storage("farol_lights", "array<vec4u>"),
          gpu::binding::storage("farol_tree", "array<vec4f>")};
}

std::string view_wgsl() {
  return gpu::join({gpu::wgsl_constant("FAROL_NO_ROOM", no_room), wgsl::light_layout, wgsl::view, wgsl::tree_layout,
                    wgsl::tree_cones, wgsl::tree_walk});
}

gpu::BindingList assign_bindings() {
  return view_bindings() + gpu::BindingList{gpu::binding::writable_storage("farol_lists", "array<u32>"),
                                            gpu::binding::writable_storage("cursors", "ListCursors")};
}

Owned<WGPUShaderModule> make_assign_module(const StrategySetup& setup, std::string_view label,
                                           std::string_view kernels) {
  return gpu::make_module(setup.context.device(), label,
                          gpu::join({gpu::wgsl_items(), gpu::wgsl_sample_count(setup.depth_samples),
                                     assign_bindings().wgsl(0), view_wgsl(), wgsl::assign, kernels}));
}

}  // namespace lights
}  // namespace farol
