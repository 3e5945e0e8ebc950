#pragma once
// Things to build test scenes from.

#include <cstdint>
#include <random>

#include "farol/scene.hpp"

namespace farol::test {

/// The same numbers on every platform.
class Random {
 public:
  explicit Random(std::uint32_t seed) : engine_(seed) {}

  float between(float low, float high) { return low + (high - low) * static_cast<float>(engine_() >> 8) * 0x1p-24F; }
  std::uint32_t below(std::uint32_t end) { return static_cast<std::uint32_t>(engine_() % end); }
  glm::vec3 within(const Bounds& box) {
    return {between(box.low.x, box.high.x), between(box.low.y, box.high.y), between(box.low.z, box.high.z)};
  }
  glm::vec3 direction() { return glm::normalize(within({glm::vec3(-1), glm::vec3(1)})); }
  glm::vec3 color() { return within({glm::vec3(0.1F), glm::vec3(1)}); }

 private:
  std::mt19937 engine_;
};

/// A rectangle that reaches `right` and `up` either way from its centre, and faces along their cross product. Its
/// texture's top is up.
Mesh quad(glm::vec3 centre, glm::vec3 right, glm::vec3 up);
/// A square at height `y` that faces up.
Mesh floor(float half_size, float y = 0);
Mesh box(const Bounds& bounds, bool facing_in = false);

/// What most test scenes are made of, so that they share their pipelines.
inline Material plain(glm::vec3 color = glm::vec3(0.8F)) { return {.base_color = {color, 1}, .roughness = 0.6F}; }
inline Material glass(glm::vec4 color) {
  return {.base_color = color, .roughness = 0.6F, .alpha_mode = AlphaMode::blend};
}

ObjectHandle add(Scene& scene, Mesh mesh, const Material& material = plain(),
                 const glm::mat4& world_from_mesh = glm::mat4(1));

/// Adds lights of each kind that light nothing: enough that culling is not skipped, and that all such scenes share
/// their pipelines.
void add_idle_lights(LightSet& lights);

}  // namespace farol::test
