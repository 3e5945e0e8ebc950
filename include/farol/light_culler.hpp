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
  std::uint32_t group = 1;          ///< The bind group of the culler's four bindings: a uniform, three storage buffers.
  std::uint32_t first_binding = 0;  ///< They are numbered from here.
  std::uint32_t depth_samples = 1;  ///< Of the depth textures that views will bring: 1 or 4.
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
  /// Whether lists are also made for points that `depth` does not hold, such as those of blended surfaces. If not, that
  /// work is saved, and such points search for their lights at about ten times the cost.
  bool lists_off_depth = true;
  Bounds scene_bounds;  ///< Around all that is shaded. Optional; it makes lists off the depth shorter.
};

/// Light culling for a renderer of your own. Its WGSL visits every light that reaches any point, in view or not; the
/// view only says where that is fast. It never waits for the GPU. One thread at a time may use it.
///
/// Submit every encoder that is given to it, in order. One submit may hold any number of views of a set of lights.
class LightCuller {
 public:
  static Result<LightCuller> create(WGPUDevice device, const LightCullerOptions& options = {});

  LightCuller(LightCuller&&) noexcept;
  LightCuller& operator=(LightCuller&&) noexcept;
  ~LightCuller();

  /// Source to join to the host's shader, which must define `fn farol_on_light(light: FarolLight)`, and may then call
  /// `farol_visit_lights(position)` from a fragment or compute stage. All its names start with "farol", in some case.
  [[nodiscard]] const std::string& wgsl() const;

  /// Uploads the lights that changed and encodes the making of a view's lists: after its depth prepass and before its
  /// shading. After an error the bindings are not to be used until a call succeeds.
  Status cull(WGPUCommandEncoder encoder, const LightSet& lights, const CullingView& view,
              const GpuLights& gpu_lights = {}, PassTimer* timer = nullptr);

  /// For a host that gives the culler a group of its own. Ask for the group after each `cull`.
  [[nodiscard]] WGPUBindGroupLayout bind_group_layout() const;
  [[nodiscard]] WGPUBindGroup bind_group() const;

  /// For a host that puts the bindings among its own. A `cull` may replace their buffers.
  [[nodiscard]] std::array<WGPUBindGroupLayoutEntry, 4> layout_entries() const;
  [[nodiscard]] std::array<WGPUBindGroupEntry, 4> entries() const;

  /// Of all its buffers.
  [[nodiscard]] std::uint64_t gpu_bytes() const;

 private:
  struct State;
  explicit LightCuller(std::unique_ptr<State> state);
  std::unique_ptr<State> state_;
};

}  // namespace farol
