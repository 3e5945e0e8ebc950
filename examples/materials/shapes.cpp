#include "shapes.hpp"

#include <cmath>
#include <functional>
#include <glm/gtc/constants.hpp>

namespace {

constexpr float turn = glm::two_pi<float>();

/// The surface that a function makes of the unit square, seen from the side on which u runs right and v down.
farol::Mesh sheet(std::uint32_t steps, const std::function<glm::vec3(glm::vec2)>& position_at) {
  farol::Mesh mesh;
  for (std::uint32_t row = 0; row <= steps; ++row) {
    for (std::uint32_t column = 0; column <= steps; ++column) {
      const glm::vec2 uv = glm::vec2(column, row) / static_cast<float>(steps);
      const glm::vec2 inside = glm::clamp(uv, 2e-3F, 1 - 2e-3F);
      const auto change = [&](glm::vec2 step) { return position_at(inside + step) - position_at(inside - step); };
      const glm::vec3 along_u = glm::normalize(change({1e-3F, 0}));
      mesh.positions.push_back(position_at(uv));
      mesh.normals.push_back(glm::normalize(glm::cross(change({0, 1e-3F}), along_u)));
      mesh.tangents.emplace_back(along_u, 1);
      mesh.uv0.push_back(uv);
      if (row == steps || column == steps) continue;
      const std::uint32_t above = row * (steps + 1) + column;
      const std::uint32_t below = above + steps + 1;
      mesh.indices.insert(mesh.indices.end(), {above, below, below + 1, above, below + 1, above + 1});
    }
  }
  return mesh;
}

/// A point at a distance from the Y axis. u = 0.5 faces +Z.
glm::vec3 around(float u, float radius, float y) {
  return {-radius * std::sin(turn * u), y, -radius * std::cos(turn * u)};
}

float bump(glm::vec2 uv, glm::vec2 centre, glm::vec2 width) {
  const glm::vec2 way = (uv - centre) / width;
  return std::exp(-glm::dot(way, way));
}

}  // namespace

farol::Mesh square(float half_size) {
  return sheet(1, [=](glm::vec2 uv) { return half_size * glm::vec3(2 * uv.x - 1, 0, 2 * uv.y - 1); });
}

farol::Mesh ball(float radius) {
  return sheet(
      6, [=](glm::vec2 uv) { return radius * around(uv.x, std::sin(turn * uv.y / 2), std::cos(turn * uv.y / 2)); });
}

farol::Mesh bust() {
  return sheet(128, [](glm::vec2 uv) {
    const float angle = turn * uv.y / 1.5F;
    const float neck = glm::smoothstep(0.5F, 0.72F, uv.y);
    const float radius = glm::mix(0.38F * std::sin(angle), 0.2F + 0.4F * glm::smoothstep(0.78F, 1.15F, uv.y), neck);
    const float height = glm::mix(1.05F + 0.55F * std::cos(angle), 1.75F * (1 - uv.y), neck);
    const glm::vec2 half_face(std::abs(uv.x - 0.5F), uv.y);
    const float nose = 0.075F * bump(half_face, {0, 0.41F}, {0.02F, 0.055F});
    const float ear = 0.05F * bump(half_face, {0.25F, 0.39F}, {0.02F, 0.045F});
    return around(uv.x, radius + nose + ear, height);
  });
}

farol::Mesh wig() {
  return sheet(128, [](glm::vec2 uv) {
    const float crown = std::min(uv.y / 0.4F, 1.0F) * turn / 4;
    const float fall = std::max(uv.y - 0.4F, 0.0F) / 0.6F;
    const float locks =
        0.015F * uv.y * std::sin(14 * turn * uv.x) + 0.05F * fall * std::sin(11 * fall + 2 * turn * uv.x);
    return around(uv.x, 0.45F * std::sin(crown) + 0.08F * fall + locks, 1.1F * (1 - fall) + 0.48F * std::cos(crown));
  });
}

farol::Mesh knot() {
  const auto curve = [](float t) {
    const float radius = 0.44F + 0.2F * std::cos(3 * turn * t);
    return glm::vec3(radius * std::sin(2 * turn * t), 0.8F + radius * std::cos(2 * turn * t),
                     0.22F * std::sin(3 * turn * t));
  };
  return sheet(160, [&](glm::vec2 uv) {
    const glm::vec3 ahead = glm::normalize(curve(uv.y + 1e-2F) - curve(uv.y - 1e-2F));
    const glm::vec3 side = glm::normalize(glm::cross(ahead, glm::vec3(0, 0, 1)));
    return curve(uv.y) + 0.14F * (std::cos(turn * uv.x) * side + std::sin(turn * uv.x) * glm::cross(side, ahead));
  });
}
