#include "demos/shapes.hpp"

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <utility>

namespace farol::demos {
namespace {

using glm::vec2;
using glm::vec3;

constexpr float smooth_bend_cosine = 0.74F;  // About 42 degrees, so that a ring of nine or more steps is round.

std::uint32_t vertex_count(const Mesh& mesh) { return static_cast<std::uint32_t>(mesh.positions.size()); }

void add_vertex(Mesh& mesh, vec3 position, vec3 normal, vec2 uv) {
  mesh.positions.push_back(position);
  mesh.normals.push_back(normal);
  mesh.uv0.push_back(uv);
}

/// Skips a degenerate triangle, such as one on a lathe's axis.
void add_triangle(Mesh& mesh, std::uint32_t a, std::uint32_t b, std::uint32_t c) {
  const auto coincide = [&](std::uint32_t from, std::uint32_t to) {
    return glm::distance(mesh.positions[from], mesh.positions[to]) < 1e-5F;
  };
  if (coincide(a, b) || coincide(b, c) || coincide(c, a)) return;
  mesh.indices.insert(mesh.indices.end(), {a, b, c});
}

void add_quad(Mesh& mesh, std::uint32_t a, std::uint32_t b, std::uint32_t c, std::uint32_t d) {
  add_triangle(mesh, a, b, c);
  add_triangle(mesh, a, c, d);
}

struct ProfileVertex {
  vec2 position;
  vec2 normal;
  float distance;  ///< Along the profile.
};

/// One vertex at each gentle bend, and two at each edge.
std::vector<ProfileVertex> profile_vertices(const Profile& profile) {
  std::vector<ProfileVertex> vertices;
  float distance = 0;
  for (std::size_t index = 1; index < profile.size(); ++index) {
    const vec2 step = profile[index] - profile[index - 1];
    const vec2 normal = glm::normalize(vec2(step.y, -step.x));
    if (!vertices.empty() && glm::dot(vertices.back().normal, normal) > smooth_bend_cosine) {
      vertices.back().normal = glm::normalize(vertices.back().normal + normal);
    } else {
      vertices.push_back({profile[index - 1], normal, distance});
    }
    distance += glm::length(step);
    vertices.push_back({profile[index], normal, distance});
  }
  return vertices;
}

/// Joins copies of the profile, each in the XY plane of a station. The path must lead along the stations' -Z.
Mesh sweep(const Profile& profile, const Placements& stations, float path_length) {
  const std::vector<ProfileVertex> section = profile_vertices(profile);
  const auto stride = static_cast<std::uint32_t>(section.size());
  Mesh mesh;
  for (std::size_t station = 0; station < stations.size(); ++station) {
    const float along = path_length * station / (stations.size() - 1);
    for (std::uint32_t index = 0; index < stride; ++index) {
      const ProfileVertex& vertex = section[index];
      const std::uint32_t added = vertex_count(mesh);
      add_vertex(mesh, transform_point(stations[station], vec3(vertex.position, 0)),
                 glm::mat3(stations[station]) * vec3(vertex.normal, 0), {along, -vertex.distance});
      if (station > 0 && index > 0) add_quad(mesh, added - stride - 1, added - 1, added, added - stride);
    }
  }
  return mesh;
}

}  // namespace

Profile arc(vec2 center, float radius, float from_degrees, float to_degrees, int steps) {
  Profile points;
  for (int step = 0; step <= steps; ++step) {
    const float angle = glm::radians(glm::mix(from_degrees, to_degrees, static_cast<float>(step) / steps));
    points.push_back(center + radius * vec2(std::cos(angle), std::sin(angle)));
  }
  return points;
}

void append(Mesh& whole, const Mesh& part, const glm::mat4& whole_from_part) {
  const std::uint32_t first = vertex_count(whole);
  const glm::mat3 normal_transform = glm::transpose(glm::inverse(glm::mat3(whole_from_part)));
  for (std::uint32_t index = 0; index < vertex_count(part); ++index) {
    add_vertex(whole, transform_point(whole_from_part, part.positions[index]),
               glm::normalize(normal_transform * part.normals[index]), part.uv0[index]);
  }
  if (!whole.colors.empty() || !part.colors.empty()) {
    whole.colors.resize(first, glm::vec4(1));
    whole.colors.insert(whole.colors.end(), part.colors.begin(), part.colors.end());
    whole.colors.resize(vertex_count(whole), glm::vec4(1));
  }
  whole.presorted |= part.presorted;
  for (const std::uint32_t index : part.indices) whole.indices.push_back(first + index);
  if (glm::determinant(normal_transform) < 0) {
    std::reverse(whole.indices.end() - std::ssize(part.indices), whole.indices.end());
  }
}

Mesh tinted(Mesh mesh, vec3 color) {
  mesh.colors.assign(mesh.positions.size(), glm::vec4(color, 1));
  return mesh;
}

Mesh with_uv_offset(Mesh mesh, vec2 offset) {
  for (vec2& uv : mesh.uv0) uv += offset;
  return mesh;
}

Mesh quad(const std::array<vec3, 4>& corners) {
  const vec3 normal = glm::normalize(glm::cross(corners[2] - corners[0], corners[3] - corners[1]));
  const vec3 right = std::abs(normal.y) > 0.999F ? vec3(1, 0, 0) : glm::normalize(glm::cross(vec3(0, 1, 0), normal));
  const vec3 down = glm::cross(right, normal);
  Mesh mesh;
  for (const vec3 corner : corners) add_vertex(mesh, corner, normal, {glm::dot(corner, right), glm::dot(corner, down)});
  add_quad(mesh, 0, 1, 2, 3);
  return mesh;
}

Mesh ground(vec2 low, vec2 high, float height) {
  return quad({vec3(low.x, height, high.y), {high.x, height, high.y}, {high.x, height, low.y}, {low.x, height, low.y}});
}

Mesh panel(vec2 low, vec2 high) { return quad({vec3(low, 0), {high.x, low.y, 0}, {high, 0}, {low.x, high.y, 0}}); }

Mesh box(vec3 low, vec3 high) {
  const auto corner = [&](int bits) { return glm::mix(low, high, glm::bvec3(bits & 1, bits & 2, bits & 4)); };
  constexpr std::array<glm::ivec4, 6> faces{
      {{4, 5, 7, 6}, {1, 0, 2, 3}, {5, 1, 3, 7}, {0, 4, 6, 2}, {6, 7, 3, 2}, {0, 1, 5, 4}}};
  Mesh mesh;
  for (const glm::ivec4 face : faces) {
    append(mesh, quad({corner(face.x), corner(face.y), corner(face.z), corner(face.w)}));
  }
  return mesh;
}

Mesh block(float width, float height, float depth) {
  return box({-width / 2, 0, -depth / 2}, {width / 2, height, depth / 2});
}

Mesh lathe(const Profile& profile, int segments, float degrees) {
  Placements stations;
  for (int segment = 0; segment <= segments; ++segment) stations.push_back(turn_y(degrees * segment / segments));
  const float widest = std::ranges::max(profile, {}, [](vec2 point) { return point.x; }).x;
  return sweep(profile, stations, widest * glm::radians(degrees));
}

Mesh moulding(const Profile& profile, float length) {
  return sweep(profile, {at(-length / 2, 0, 0) * turn_y(-90), at(length / 2, 0, 0) * turn_y(-90)}, length);
}

Mesh frame(const Profile& profile, vec2 half_size) {
  constexpr std::array<vec2, 4> corners{{{-1, 1}, {1, 1}, {1, -1}, {-1, -1}}};
  const auto point = [&](std::size_t corner, std::size_t step) {
    const vec2 plan = corners[corner % 4] * (half_size + profile[step].x);
    return vec3(plan.x, profile[step].y, plan.y);
  };
  Mesh mesh;
  for (std::size_t step = 1; step < profile.size(); ++step) {
    for (std::size_t side = 0; side < 4; ++side) {
      append(mesh, quad({point(side, step - 1), point(side + 1, step - 1), point(side + 1, step), point(side, step)}));
    }
  }
  return mesh;
}

Mesh arch_moulding(const Profile& profile, int segments) {
  Mesh mesh;
  append(mesh, lathe(profile, segments, 180), turn_x(90));
  return mesh;
}

Mesh arch_wall(float width, float height, float thickness, float radius) {
  constexpr int segments = 16;
  Profile lower_edge = arc({0, 0}, radius, 180, 0, segments);
  lower_edge.insert(lower_edge.begin(), {-width / 2, 0});
  lower_edge.emplace_back(width / 2, 0);
  Mesh face;
  for (std::size_t step = 1; step < lower_edge.size(); ++step) {
    const vec2 left = lower_edge[step - 1];
    const vec2 right = lower_edge[step];
    append(face, quad({vec3(left, 0), {right, 0}, {right.x, height, 0}, {left.x, height, 0}}));
  }
  Mesh mesh = arch_moulding({{radius, thickness / 2}, {radius, -thickness / 2}}, segments);
  for (const float degrees : {0.0F, 180.0F}) append(mesh, face, turn_y(degrees) * at(0, 0, thickness / 2));
  return mesh;
}

Mesh sphere(float radius, int segments) {
  Mesh mesh = lathe(arc({0, 0}, radius, -90, 90, segments / 2), segments);
  std::ranges::transform(mesh.positions, mesh.normals.begin(), [](vec3 point) { return glm::normalize(point); });
  return mesh;
}

Mesh torus(float radius, float tube_radius, int segments, int tube_segments) {
  return lathe(arc({radius, 0}, tube_radius, -180, 180, tube_segments), segments);
}

Mesh rod(vec3 from, vec3 to, float radius, int segments) {
  const vec3 axis = glm::normalize(to - from);
  const vec3 side = glm::normalize(glm::cross(axis, std::abs(axis.x) < 0.9F ? vec3(1, 0, 0) : vec3(0, 0, 1)));
  Mesh mesh;
  append(mesh, lathe({{radius, 0}, {radius, glm::distance(from, to)}}, segments),
         at(from) * glm::mat4(glm::mat3(side, axis, glm::cross(side, axis))));
  return mesh;
}

}  // namespace farol::demos
