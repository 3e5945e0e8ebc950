#pragma once

#include <cstdint>
#include <glm/vec3.hpp>
#include <optional>
#include <string_view>

#include "farol/result.hpp"
#include "farol/webgpu.hpp"

namespace farol {

/// How lights are found for a pixel. The choice changes the time and never the picture.
enum class Culling : std::uint8_t {
  clustered,  ///< A list for each box around visible points, filled from a tree. The fastest.
  grid,       ///< A list for each cell of a fixed grid over the frustum. Costs cells times lights.
  tiled,      ///< A list for each tile of 16 by 16 pixels (Forward+). Costs tiles times lights.
  object,     ///< A list for each object, made on the CPU. Costs objects times lights.
  none,       ///< Every pixel tests every light. The reference.
};

enum class Slices : std::uint8_t { exponential, linear };

struct CullingOptions {
  static constexpr std::uint32_t max_grid_cells = 1U << 21;
  static constexpr std::uint32_t max_grid_side = 4096;

  Culling strategy = Culling::clustered;
  glm::uvec3 grid{16, 9, 24};           ///< For `grid`: cells across, down and in depth.
  Slices slices = Slices::exponential;  ///< For `grid`. An orthographic view is always sliced linearly.
  bool tile_depth = true;               ///< For `tiled`: narrows each tile to the depths that it shows.
  /// A cap on the memory for light lists. Pixels whose list does not fit find the same lights more slowly.
  std::optional<std::uint64_t> max_pool_bytes;
};

/// Returns an error for a grid that is empty or exceeds the limits.
Status check(const CullingOptions& options);

/// Lights that the host's own shaders write. Their indices follow those of the `LightSet`'s slots.
struct GpuLights {
  /// `count` records laid out as `farol::Light`, in a buffer with `WGPUBufferUsage_Storage`. A record with a negative
  /// or non-finite value gives no light.
  WGPUBuffer buffer = nullptr;
  std::uint32_t count = 0;
  bool changed = true;  ///< Whether they were written since the last call. If not, they are not prepared again.

  float overlap = 16;  ///< About how many reach a point. It sizes the lists, and so affects only speed and memory.

  // Which features the records may use. Turning one off saves memory or time, and the records' use of it is ignored.
  bool spots = true;
  bool directional = true;
  bool layers = true;
};

/// WGSL for shaders that write `GpuLights`: the struct `FarolLightRecord`, and the functions `farol_point_light` and
/// `farol_spot_light` that make one.
std::string_view light_record_wgsl();

}  // namespace farol
