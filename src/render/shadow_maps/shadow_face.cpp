#include "render/shadow_maps/shadow_face.hpp"

#include <array>
#include <bit>

namespace farol::render {

glm::mat3 shadow_axes(glm::vec3 axis) {
  const glm::vec3 helper = std::abs(axis.x) > 0.7F ? glm::vec3(0, 1, 0) : glm::vec3(1, 0, 0);
  const glm::vec3 across = glm::normalize(helper - axis * glm::dot(helper, axis));
  const glm::vec3 down = glm::cross(axis, across);
  // Casters are drawn two-sided, so the axes may be mirrored.
  return {across, down.y + down.z < 0 ? -down : down, axis};
}

glm::mat4 ShadowFace::clip_from_offset() const {
  const glm::mat3 axes = shadow_axes(axis);
  const glm::vec4 only_w(0, 0, 0, 1);
  return glm::transpose(
      glm::mat4(glm::vec4(axes[0] / half_width, 0), glm::vec4(-axes[1] / half_width, 0),
                is_parallel() ? glm::vec4(-axis / half_width, 1) / shadow_parallel_reach : shadow_near_metres * only_w,
                is_parallel() ? only_w : glm::vec4(axis, 0)));
}

ConvexVolume ShadowFace::volume() const {
  Planes planes = frustum_planes(clip_from_offset());
  if (!is_parallel()) planes[far_plane] = {-axis, range};
  return {planes, origin};
}

std::size_t ShadowFace::Hash::operator()(const ShadowFace& face) const {
  // Adding 0 turns -0 into 0. They compare equal, so they must hash alike.
  std::uint64_t hash = face.size_texels;
  for (const float value : {face.origin.x, face.origin.y, face.origin.z, face.axis.x, face.axis.y, face.axis.z}) {
    hash = (std::rotl(hash, 23) ^ std::bit_cast<std::uint32_t>(value + 0.0F)) * 0x9E3779B97F4A7C15;
  }
  return static_cast<std::size_t>(hash ^ hash >> 32);
}

}  // namespace farol::render
