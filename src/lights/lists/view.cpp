#include "lights/lists/view.hpp"

#include <algorithm>
#include <cmath>
#include <glm/gtc/matrix_access.hpp>
#include <glm/gtc/matrix_transform.hpp>
#include <limits>

#include "gpu/context.hpp"

namespace farol::lights {
namespace {

constexpr double infinity = std::numeric_limits<double>::infinity();

glm::dmat4 pixel_from_clip(const Viewport& viewport) {
  const glm::dvec3 half_size(viewport.width / 2.0, viewport.height / 2.0, 0);
  return glm::scale(glm::translate(glm::dmat4(1), half_size), {half_size.x, -half_size.y, 1});
}

/// The centre of projection of a perspective view. It is not the view's origin if the host's projection translates.
glm::dvec3 apex_of(const glm::dmat4& clip_from_world) {
  const glm::dvec4 apex = glm::inverse(clip_from_world)[2];
  return glm::dvec3(apex) / apex.w;
}

/// The map from (pixel, 1) to view.xy at one depth.
glm::dmat2x3 plane_from_pixel(const glm::dmat4& pixel_from_view, double depth) {
  const glm::dvec4 centre = pixel_from_view * glm::dvec4(0, 0, depth, 1);
  const glm::dmat2 inverse = glm::inverse(glm::dmat2(pixel_from_view));
  return glm::transpose(inverse * glm::dmat3x2({centre.w, 0}, {0, centre.w}, -glm::dvec2(centre)));
}

}  // namespace

Tiles square_tiles(const Viewport& viewport, std::uint32_t size_px) {
  const glm::uvec2 count = gpu::divide_up(glm::uvec2(viewport.width, viewport.height), glm::uvec2(size_px));
  return {.per_pixel = glm::vec2(1.0F / static_cast<float>(size_px)),
          .count = count,
          .size_px = size_px,
          .blocks_across = gpu::divide_up(count.x, 8U)};
}

DepthSlices linear_slices(std::uint32_t count, double near_depth, double far_depth) {
  const double scale = count / (far_depth - near_depth);
  return {.scale = static_cast<float>(scale),
          .bias = static_cast<float>(-scale * near_depth),
          .linear = 1,
          .count = count,
          .near_depth = static_cast<float>(near_depth),
          .far_depth = static_cast<float>(far_depth)};
}

DepthSlices exponential_slices(std::uint32_t count, double near_depth, double far_depth, double depth_offset) {
  DepthSlices slices = linear_slices(count, std::log2(near_depth + depth_offset), std::log2(far_depth + depth_offset));
  slices.linear = 0;
  slices.depth_offset = static_cast<float>(depth_offset);
  slices.near_depth = static_cast<float>(near_depth);
  slices.far_depth = static_cast<float>(far_depth);
  return slices;
}

ViewGeometry::ViewGeometry(const View& view) {
  const glm::dmat4 clip_from_world = view.clip_from_view * view.view_from_world;
  const auto row = [&](int index) { return glm::dvec3(glm::row(clip_from_world, index)); };
  perspective_ = row(3) != glm::dvec3(0);
  if (perspective_) {
    line_of_sight_ = glm::normalize(row(3));
    uniform_.eye = apex_of(clip_from_world);
  } else {
    line_of_sight_ = glm::normalize(glm::cross(row(0), row(1)));
    if (glm::dot(line_of_sight_, row(2)) > 0) line_of_sight_ = -line_of_sight_;
    uniform_.eye = glm::inverse(view.view_from_world)[3];
  }

  // A rotation of our own, since the host's view matrix may scale or mirror.
  const glm::dvec3 right = glm::normalize(row(0) - line_of_sight_ * glm::dot(row(0), line_of_sight_));
  const glm::dmat3 offset_from_view(right, glm::cross(line_of_sight_, right), line_of_sight_);
  const glm::dmat4 pixel_from_offset =
      pixel_from_clip(view.viewport) * glm::translate(clip_from_world, glm::dvec3(uniform_.eye));
  const glm::dmat4 pixel_from_view = pixel_from_offset * glm::dmat4(offset_from_view);
  const glm::dmat2x3 ray_origin = plane_from_pixel(pixel_from_view, 0);

  uniform_.pixel_from_view = pixel_from_view;
  uniform_.offset_from_pixel = glm::inverse(pixel_from_offset);
  uniform_.view_from_offset = glm::dmat3x4(glm::transpose(offset_from_view));
  uniform_.ray_origin = glm::dmat2x4(ray_origin);
  uniform_.ray_slope = glm::dmat2x4(plane_from_pixel(pixel_from_view, 1) - ray_origin);
  uniform_.depth_step = view.depth_step;
  uniform_.viewport_origin = {view.viewport.x, view.viewport.y};
  uniform_.viewport_size = {view.viewport.width, view.viewport.height};
  uniform_.depth_is_reversed = view.depth_is_reversed;

  const glm::dmat4 view_from_pixel = glm::inverse(pixel_from_view);
  const auto depth_at = [&](double stored) {
    const glm::dvec4 point = view_from_pixel * glm::dvec4(0.5F * uniform_.viewport_size, stored, 1);
    return point.z / point.w;
  };
  clip_ = {depth_at(1), depth_at(0)};
  if (perspective_ && !(clip_.nearest > 0)) clip_.nearest = 1e-3;
  // An oblique near plane can put the far plane behind the eye, and rounding can make an infinite one finite.
  if (!(clip_.farthest > clip_.nearest) || (perspective_ && clip_.farthest > 1e10 * clip_.nearest)) {
    clip_.farthest = infinity;
  }
}

DepthRange ViewGeometry::unclipped_depths_of(const Bounds& bounds) const {
  const double middle = glm::dot(glm::dvec3(bounds.center()) - glm::dvec3(uniform_.eye), line_of_sight_);
  const double half = 0.5 * glm::dot(glm::dvec3(bounds.size()), glm::abs(line_of_sight_));
  return {middle - half, middle + half};
}

DepthRange ViewGeometry::clip_depths(const Bounds& bounds) const {
  if (clip_.farthest < infinity) return clip_;
  const double scale = std::abs(clip_.nearest) + 1e-6;
  const double farthest = bounds.empty() ? 1e4 * scale : std::max(unclipped_depths_of(bounds).farthest, 2 * scale);
  // A power of two, so that it seldom changes as the camera moves.
  return {clip_.nearest, std::exp2(std::ceil(std::log2(farthest)))};
}

DepthRange ViewGeometry::depths_of(const Bounds& bounds) const {
  const DepthRange clip = clip_depths(bounds);
  if (bounds.empty()) return clip;
  const DepthRange range = unclipped_depths_of(bounds);
  const double margin = 1e-3 * (glm::length(glm::dvec3(bounds.size())) + std::abs(range.farthest)) + 1e-9;
  const double nearest = std::max(range.nearest - margin, perspective_ ? 0 : clip.nearest);
  return {nearest, std::max(std::min(range.farthest, clip.farthest), nearest) + margin};
}

}  // namespace farol::lights
