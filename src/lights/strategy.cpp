#include "lights/strategy.hpp"

#include <format>

#include "gpu/shaders.hpp"
#include "lights/assign.wgsl.hpp"
#include "lights/light_layout.wgsl.hpp"
#include "lights/tree_cones.wgsl.hpp"
#include "lights/tree_layout.wgsl.hpp"
#include "lights/tree_walk.wgsl.hpp"
#include "lights/view.wgsl.hpp"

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

std::string view_wgsl(std::uint32_t group, std::uint32_t first_binding) {
  const std::string bindings = std::format(
      "@group({0}) @binding({1}) var<uniform> farol_view: FarolView;\n"
      "@group({0}) @binding({2}) var<storage> farol_lights: array<vec4u>;\n"
      "@group({0}) @binding({3}) var<storage> farol_tree: array<vec4f>;\n",
      group, first_binding, first_binding + 1, first_binding + 2);
  return gpu::join({bindings, gpu::wgsl_constant("FAROL_NO_ROOM", no_room), wgsl::light_layout, wgsl::view,
                    wgsl::tree_layout, wgsl::tree_cones, wgsl::tree_walk});
}

Owned<WGPUShaderModule> make_assign_module(const StrategySetup& setup, std::string_view label,
                                           std::string_view kernels) {
  return gpu::make_module(setup.context.device(), label,
                          gpu::join({gpu::wgsl_items(), gpu::wgsl_sample_count(setup.depth_samples), view_wgsl(0, 0),
                                     wgsl::assign, kernels}));
}

}  // namespace lights
}  // namespace farol
