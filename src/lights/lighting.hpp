#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>

#include "gpu/shaders.hpp"
#include "lights/lists/strategy.hpp"
#include "lights/store/light_store.hpp"
#include "lights/tree/light_tree.hpp"

namespace farol::lights {

/// The specialisation of visit.wgsl. The default works for any lights.
struct Variant {
  Features features{.spots = true, .directional = true, .layers = true};
  std::uint32_t fixed_count = 0;

  /// The override constants that differ from their defaults.
  [[nodiscard]] gpu::Overrides overrides() const;
};

struct UpdateOptions {
  bool identities = false;  ///< Shaders can read a light's index and user data.
  /// Lights that changed are always sorted again, so that their order does not depend on earlier frames.
  bool repeatable = false;
};

struct ListStatistics {
  std::uint32_t visible_lights = 0;
  std::uint32_t visible_casting_lights = 0;  ///< Only if the lights have `identities`.
  std::uint64_t list_bytes = 0;
};

/// The lights and their culling, by any strategy. Call `plan` and then `assign` for each view. After that, shaders that
/// include `wgsl` and are bound to `resources` can visit the lights.
class Lighting {
 public:
  Lighting(WGPUDevice device, const CullingOptions& options, std::uint32_t depth_samples);

  /// Brings the GPU's lights up to date. Costs nothing if they have not changed.
  Status update(const gpu::Recorder& recorder, const LightSet& set, const GpuLights& gpu_lights, UpdateOptions needs);

  /// Starts a view, whose depth need not be drawn yet. The arguments must stay alive until `assign`.
  void plan(const gpu::Recorder& recorder, const View& view, const ViewGeometry& geometry, const LightSet& set);
  void assign(const gpu::Recorder& recorder);

  /// The source of visit.wgsl and all that it calls. The caller must declare the `bindings`.
  static std::string wgsl(Culling strategy);
  static gpu::BindingList bindings();
  /// For the view that was last planned.
  [[nodiscard]] gpu::Resources resources() const;

  /// The most specialised variant that suits the lights as of the last `update`.
  [[nodiscard]] Variant variant() const;

  /// If not null, a shader must pass the points of `OffDepth::marked` to `farol_mark` between `plan` and `assign`,
  /// with this buffer as `farol_marks`.
  [[nodiscard]] const gpu::Buffer* marks() const { return job_ ? strategy_->marks() : nullptr; }
  /// Defines `farol_mark`, and goes after `wgsl`. It is empty if the strategy does not use marks.
  static std::string marking_wgsl(Culling strategy);
  /// All that `farol_mark` reads and writes.
  static gpu::BindingList marking_bindings();

  /// Measures the last view, once it is submitted. `done` is called when the device reports finished work.
  void read_statistics(std::function<void(ListStatistics)> done);

  [[nodiscard]] std::uint32_t light_count() const { return store_.layout().light_count; }
  /// About how many lights a point of the view that was last planned has to test.
  [[nodiscard]] double expected_list_length() const;
  [[nodiscard]] std::uint32_t slot_count() const { return store_.layout().slot_count; }
  [[nodiscard]] const WGPULimits& limits() const { return context_.limits(); }
  [[nodiscard]] const gpu::Ledger& ledger() const { return context_.ledger(); }

 private:
  [[nodiscard]] bool tests_all() const;
  [[nodiscard]] bool uses_tree() const { return tree_ && !tests_all(); }

  gpu::Context context_;
  CullingOptions options_;
  LightStore store_;
  std::optional<LightTree> tree_;
  gpu::Bindings assign_bindings_;
  std::unique_ptr<Strategy> strategy_;
  gpu::Buffer uniform_;
  bool always_count_is_due_ = false;
  gpu::Buffer no_tree_;
  gpu::Buffer lists_;
  gpu::Buffer cursors_;
  std::optional<Job> job_;
};

}  // namespace farol::lights
