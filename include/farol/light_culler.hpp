#pragma once

#include <array>
#include <cstdint>
#include <glm/mat4x4.hpp>
#include <memory>
#include <string>

#include "farol/bounds.hpp"
#include "farol/culling.hpp"
#include "farol/light_set.hpp"
#include "farol/pass_timer.hpp"

namespace farol {

/// Fixed for a culler's life.
struct LightCullerOptions {
  std::uint32_t group = 1;          ///< The bind group of the four bindings: a uniform and three storage buffers.
  std::uint32_t first_binding = 0;  ///< The bindings are numbered from here.
  std::uint32_t depth_samples = 1;  ///< The sample count of the views' depth textures: 1 or 4.
  bool identities = false;          ///< Lets shaders read a light's index and user data, for 16 more bytes a light.
  CullingOptions culling;           ///< Any strategy but `object`.
};

/// One of the host's views.
struct CullingView {
  glm::mat4 view_from_world{1};
  /// Perspective or orthographic, of either handedness, off-centre or oblique. Depth runs from 0 to 1.
  glm::mat4 clip_from_view{1};
  bool reversed_depth = false;  ///< Whether 1 is near.
  Viewport viewport;
  /// A depth prepass of this view, cleared to the far plane, with the usage `TextureBinding`. Without one, lists are
  /// longer and shading is slower.
  WGPUTexture depth = nullptr;
  /// Whether lists are also made for points that are not in `depth`, such as those of blended surfaces. If not, that
  /// work is saved, and such points search for their lights at about ten times the cost.
  bool lists_off_depth = true;
  Bounds scene_bounds;  ///< Around all that is shaded. Optional; it shortens the lists of points not in `depth`.
};

/// Light culling for a renderer of your own. Its WGSL visits every light that reaches any point, in view or not; the
/// view only decides where that is fast. It never waits for the GPU. One thread at a time may use it.
///
/// Submit every encoder that is given to it, in order. One submit may hold any number of views of a set of lights.
class LightCuller {
 public:
  static Result<LightCuller> create(WGPUDevice device, const LightCullerOptions& options = {});

  LightCuller(LightCuller&&) noexcept;
  LightCuller& operator=(LightCuller&&) noexcept;
  ~LightCuller();

  /// Source to prepend to the host's shader, which must define `fn farol_on_light(light: FarolLight)`, and may then
  /// call `farol_visit_lights(position)` from a fragment or compute stage. All its names start with "farol", "Farol" or
  /// "FAROL".
  [[nodiscard]] const std::string& wgsl() const;

  /// Uploads the lights that changed and encodes the passes that build a view's light lists. Call it after the view's
  /// depth prepass and before its shading. After an error, do not use the bindings until a call succeeds.
  Status cull(WGPUCommandEncoder encoder, const LightSet& lights, const CullingView& view,
              const GpuLights& gpu_lights = {}, PassTimer* timer = nullptr);

  /// For a host that gives the culler a group of its own. Ask for the group after each `cull`.
  [[nodiscard]] WGPUBindGroupLayout bind_group_layout() const;
  [[nodiscard]] WGPUBindGroup bind_group() const;

  /// For a host that puts the bindings among its own. A `cull` may replace their buffers.
  [[nodiscard]] std::array<WGPUBindGroupLayoutEntry, 4> layout_entries() const;
  [[nodiscard]] std::array<WGPUBindGroupEntry, 4> entries() const;

  /// The total size of its GPU buffers.
  [[nodiscard]] std::uint64_t gpu_bytes() const;

 private:
  struct State;
  explicit LightCuller(std::unique_ptr<State> state);
  std::unique_ptr<State> state_;
};

}  // namespace farol
