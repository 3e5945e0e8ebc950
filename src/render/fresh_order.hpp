#pragma once

#include <utility>
#include <vector>

#include "lights/lighting.hpp"

namespace farol::render {

/// Has changed lights sorted from scratch. A `Lighting` does that when their count has changed, so it is first given a
/// set of quite another size.
class FreshOrder {
 public:
  /// Comes before `Lighting::update` with the same lights.
  void prepare(const gpu::Recorder& recorder, lights::Lighting& lighting, const LightSet& set,
               const GpuLights& gpu_lights) {
    const bool same_set = std::exchange(seen_, set.revision()) == set.revision();
    if (same_set && (gpu_lights.count == 0 || !gpu_lights.changed)) return;
    LightSet stand_in;
    // Neither can fail, with so few lights that give no light.
    static_cast<void>(stand_in.append(std::vector<Light>(set.slot_count() + gpu_lights.count > 512 ? 256 : 1024)));
    static_cast<void>(lighting.update(recorder, stand_in, {}, false));
  }

 private:
  Revision seen_;
};

}  // namespace farol::render
