#pragma once

#include <cstdint>
#include <string>

#include "farol/culling.hpp"
#include "farol/light_set.hpp"
#include "gpu/bindings.hpp"
#include "gpu/context.hpp"
#include "gpu/passes.hpp"
#include "lights/store/light_layout.wgsl.hpp"

namespace farol::lights {

/// Which features any of the lights uses, beyond those of a point light on all layers.
struct Features {
  bool spots = false;
  bool directional = false;
  bool layers = false;

  auto operator<=>(const Features&) const = default;
};

using LightLayout = wgsl::FarolLightLayout;

/// The slot count is a multiple of this, which is the number of lights under one parent of the tree's leaves.
inline constexpr std::uint32_t slot_granule = 64;

/// The lights on the GPU: a mirror of a `LightSet`, and the prepared form of both those lights and the `GpuLights`.
class LightStore {
 public:
  explicit LightStore(gpu::Context& context);

  /// Uploads what changed. Returns whether the lights must be prepared again.
  Result<bool> sync(const LightSet& set, const GpuLights& gpu_lights, bool identities);

  /// Prepares the lights without reordering them, so that a light's slot is its index.
  void prepare_unsorted(const gpu::Recorder& recorder);

  /// For kernels that start with `wgsl()` and take `group` as group 0.
  [[nodiscard]] std::string wgsl() const;
  [[nodiscard]] WGPUBindGroupLayout group_layout() const { return bindings_.layout(); }
  WGPUBindGroup group(const gpu::Recorder& recorder, std::uint32_t first_leaf);

  /// `always_count` and `first_leaf` are left at 0, since they depend on the tree.
  [[nodiscard]] const LightLayout& layout() const { return layout_; }
  [[nodiscard]] Features features() const { return features_; }
  /// About how many lights reach a typical point among them.
  [[nodiscard]] float overlap() const { return set_overlap_ + gpu_overlap_; }
  /// About how many of the set's lights reach every point.
  [[nodiscard]] float unculled_count() const { return unculled_count_; }
  [[nodiscard]] const gpu::Buffer& prepared() const { return prepared_; }

 private:
  void refresh_overlap(const LightSet& set);
  void upload(const LightSet& set);

  gpu::Context& context_;
  gpu::Bindings bindings_;
  gpu::Kernel prepare_unsorted_;
  gpu::Buffer uniform_;
  gpu::Buffer records_;
  gpu::Buffer prepared_;
  WGPUBuffer gpu_records_ = nullptr;
  Revision seen_;
  float set_overlap_ = 0;
  float unculled_count_ = 0;
  float gpu_overlap_ = 0;
  std::uint32_t estimated_slots_ = 0;
  std::uint32_t uploads_since_estimate_ = 0;
  Features set_features_;
  Features features_;
  LightLayout layout_;
};

}  // namespace farol::lights
