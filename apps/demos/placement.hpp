#pragma once

#include <glm/ext/matrix_transform.hpp>
#include <glm/glm.hpp>
#include <numbers>
#include <vector>

// Transforms, in metres and degrees. A product applies its rightmost factor first.
namespace farol::demos {

inline constexpr float pi = std::numbers::pi_v<float>;
inline constexpr glm::mat4 in_place{1};

using Placements = std::vector<glm::mat4>;

inline glm::mat4 at(glm::vec3 position) { return glm::translate(in_place, position); }
inline glm::mat4 at(float x, float y, float z) { return at({x, y, z}); }
inline glm::mat4 scaled(float x, float y, float z) { return glm::scale(in_place, {x, y, z}); }
inline glm::mat4 scaled(float factor) { return scaled(factor, factor, factor); }
inline glm::mat4 turn_x(float degrees) { return glm::rotate(in_place, glm::radians(degrees), {1, 0, 0}); }
inline glm::mat4 turn_y(float degrees) { return glm::rotate(in_place, glm::radians(degrees), {0, 1, 0}); }
inline glm::mat4 turn_z(float degrees) { return glm::rotate(in_place, glm::radians(degrees), {0, 0, 1}); }

inline glm::vec3 transform_point(const glm::mat4& transform, glm::vec3 point) {
  return transform * glm::vec4(point, 1);
}

/// The middles of `count` equal steps from `first` to `last`.
inline std::vector<float> spread(int count, float first, float last) {
  std::vector<float> values(count);
  for (int step = 0; step < count; ++step) values[step] = glm::mix(first, last, (step + 0.5F) / count);
  return values;
}

/// `count` places on a level circle, each with its +X pointing outwards.
inline Placements around(int count, float radius, float height) {
  Placements places;
  for (const float degrees : spread(count, 0, 360)) places.push_back(turn_y(degrees) * at(radius, height, 0));
  return places;
}

}  // namespace farol::demos
