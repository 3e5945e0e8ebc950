#include "support/reference.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace farol::test {
namespace {

constexpr double pi = std::numbers::pi;

glm::dvec3 brdf(const Material& material, glm::dvec3 n, glm::dvec3 v, glm::dvec3 l) {
  const glm::dvec3 h = glm::normalize(v + l);
  const double alpha_squared = std::pow(material.roughness, 4.0);
  const double n_l = glm::dot(n, l);
  const double n_v = glm::dot(n, v);
  const double distribution = alpha_squared / (pi * std::pow(std::pow(glm::dot(n, h), 2) * (alpha_squared - 1) + 1, 2));
  const double visibility = 0.5 / (n_l * std::sqrt(n_v * n_v * (1 - alpha_squared) + alpha_squared) +
                                   n_v * std::sqrt(n_l * n_l * (1 - alpha_squared) + alpha_squared));
  const glm::dvec3 specular(distribution * visibility);
  const glm::dvec3 base(material.base_color);
  const double schlick = std::pow(1 - std::abs(glm::dot(v, h)), 5);
  const glm::dvec3 dielectric = glm::mix(base / pi, specular, 0.04 + 0.96 * schlick);
  return glm::mix(dielectric, specular * (base + (1.0 - base) * schlick), static_cast<double>(material.metallic));
}

}  // namespace

Tracer::Tracer(const Scene& scene) : scene_(scene) {
  for (const Object& object : scene.objects.slots()) {
    if (!object.mesh) continue;
    const Mesh& stored = *scene.meshes.find(object.mesh);
    const Mesh mesh = object.pose ? ok(posed(stored, *scene.poses.find(object.pose))) : stored;
    const glm::dmat4 transform(object.world_from_mesh);
    const auto corner = [&](std::size_t i) {
      return glm::dvec3(transform * glm::dvec4(mesh.positions[mesh.indices[i]], 1));
    };
    Body& body =
        bodies_.emplace_back(Body{.centre = transform * glm::dvec4(bounds_of(mesh).center(), 1), .object = &object});
    for (std::size_t i = 0; i < mesh.indices.size(); ++i) {
      body.radius = std::max(body.radius, 1.001 * glm::distance(body.centre, corner(i)));
      if (i % 3 != 0) continue;
      body.triangles.push_back({corner(i), corner(i + 1) - corner(i), corner(i + 2) - corner(i),
                                glm::normalize(glm::transpose(glm::inverse(glm::dmat3(transform))) *
                                               glm::dvec3(mesh.normals[mesh.indices[i]]))});
    }
  }
}

void Tracer::trace(glm::dvec3 origin, glm::dvec3 direction, const auto& found) const {
  for (const Body& body : bodies_) {
    if (glm::length(glm::cross(body.centre - origin, direction)) > body.radius) continue;
    for (const Triangle& triangle : body.triangles) {
      const glm::dvec3 at =
          glm::inverse(glm::dmat3(triangle.first_edge, triangle.second_edge, -direction)) * (origin - triangle.corner);
      if (at.x >= -1e-9 && at.y >= -1e-9 && at.x + at.y <= 1 + 1e-9) found(at.z, triangle, *body.object);
    }
  }
}

std::optional<Hit> Tracer::see(const Camera& camera, glm::uvec2 size, glm::dvec2 pixel) const {
  const glm::dmat4 world_from_clip =
      glm::dmat4(camera.world_from_view) *
      glm::inverse(reversed_clip_from_view(camera.projection, static_cast<double>(size.x) / size.y));
  const auto unproject = [&](double depth) {
    const glm::dvec4 point = world_from_clip * glm::dvec4(2 * pixel.x / size.x - 1, 1 - 2 * pixel.y / size.y, depth, 1);
    return glm::dvec3(point) / point.w;
  };
  const glm::dvec3 origin = unproject(1);
  const glm::dvec3 direction = glm::normalize(unproject(0.9) - origin);

  std::optional<Hit> hit;
  double nearest = std::numeric_limits<double>::max();
  trace(origin, direction, [&](double distance, const Triangle& triangle, const Object& object) {
    if (glm::dot(triangle.normal, direction) >= 0 || distance <= 0 || distance >= nearest) return;
    nearest = distance;
    hit = {origin + distance * direction, triangle.normal, -direction, *scene_.materials.find(object.material),
           object.layers};
  });
  return hit;
}

bool Tracer::shadows(const Hit& hit, const Light& light) const {
  const double to_light = light.kind() == LightKind::directional ? std::numeric_limits<double>::max()
                                                                 : glm::distance(glm::dvec3(light.position), hit.point);
  bool blocked = false;
  trace(hit.point, arrival_at(light, hit.point).toward_light, [&](double distance, const Triangle&, const Object&) {
    blocked |= distance > 1e-7 * glm::length(hit.point) && distance < to_light;
  });
  return blocked;
}

Arrival arrival_at(const Light& light, glm::dvec3 point) {
  if (light.kind() == LightKind::directional) return {-glm::normalize(glm::dvec3(light.axis)), light.intensity};
  const glm::dvec3 way = glm::dvec3(light.position) - point;
  const double distance_squared = glm::dot(way, way);
  if (distance_squared >= static_cast<double>(light.range) * light.range) return {};
  const glm::dvec3 toward_light = glm::normalize(way);
  double share = (1 - std::pow(std::sqrt(distance_squared) / light.range, 4)) / distance_squared;
  if (light.kind() == LightKind::spot) {
    const double outer = std::cos(static_cast<double>(light.outer_angle()));
    const double past_outer = glm::dot(-toward_light, glm::normalize(glm::dvec3(light.axis))) - outer;
    const double ramp = std::max(std::cos(static_cast<double>(light.inner_angle())) - outer, 1e-30);
    share *= past_outer > 0 ? std::pow(std::min(past_outer / ramp, 1.0), 2) : 0;
  }
  return {toward_light, glm::dvec3(light.intensity) * share};
}

std::optional<Hit> cast_ray(const Scene& scene, const Camera& camera, glm::uvec2 size, glm::uvec2 pixel) {
  return Tracer(scene).see(camera, size, glm::dvec2(pixel) + 0.5);
}

glm::dvec3 shade(const Hit& hit, const LightSet& lights, const Tracer* casters) {
  glm::dvec3 nits(hit.material.emissive);
  for (const Light& light : lights.slots()) {
    const Arrival arrival = arrival_at(light, hit.point);
    const double cosine = glm::dot(hit.normal, arrival.toward_light);
    if (cosine > 0 && arrival.lux != glm::dvec3(0) && (light.layers & hit.layers) &&
        !(casters && light.casts_shadow() && casters->shadows(hit, light)))
      nits += arrival.lux * cosine * brdf(hit.material, hit.normal, hit.toward_eye, arrival.toward_light);
  }
  return nits;
}

testing::AssertionResult matches_cpu(const Picture& picture, const Scene& scene, const Camera& camera,
                                     std::uint32_t stride, double tolerance) {
  // A rasteriser moves vertices by up to 1/256 pixel, so any value this near the pixel's centre is right.
  constexpr double play = 0.01;
  const Tracer tracer(scene);
  bool any_lit = false;
  for (std::uint32_t i = stride / 2; i < picture.pixels.size(); i += stride) {
    const glm::dvec2 centre = glm::dvec2(glm::uvec2(i % picture.size.x, i / picture.size.x)) + 0.5;
    const glm::dvec3 actual(picture.pixels[i]);
    glm::dvec3 low(std::numeric_limits<double>::max());
    glm::dvec3 high(0);
    const auto within = [&] {
      return glm::all(glm::greaterThanEqual(actual, low * (1 - tolerance) - 1e-6)) &&
             glm::all(glm::lessThanEqual(actual, high * (1 + tolerance) + 1e-6));
    };
    for (const glm::dvec2 offset : {glm::dvec2(0), {play, play}, {play, -play}, {-play, play}, {-play, -play}}) {
      const std::optional<Hit> hit = tracer.see(camera, picture.size, centre + offset);
      const glm::dvec3 nits = hit ? shade(*hit, scene.lights) : glm::dvec3(0);
      low = glm::min(low, nits);
      high = glm::max(high, nits);
      if (within()) break;
    }
    any_lit |= low != glm::dvec3(0);
    if (within()) continue;
    return testing::AssertionFailure() << "pixel " << centre.x << ", " << centre.y << " has " << actual.x << " "
                                       << actual.y << " " << actual.z << ", and the CPU gives " << low.x << " " << low.y
                                       << " " << low.z << " to " << high.x << " " << high.y << " " << high.z;
  }
  return any_lit ? testing::AssertionSuccess() : testing::AssertionFailure() << "no sampled pixel is lit";
}

}  // namespace farol::test
