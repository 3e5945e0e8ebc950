#include "render/common/view.hpp"

#include <glm/gtc/matrix_inverse.hpp>
#include <glm/gtc/matrix_transform.hpp>

#include "render/common/sample_doubt.hpp"

namespace farol::render {

gpu::Attachments View::depth_attachment(gpu::Access access) const {
  // Leaving out a viewport that covers the texture saves two calls.
  return {.depth = depth.view.get(),
          .depth_access = access,
          .viewport = depth.size == frame.size ? std::nullopt : std::optional(culling.viewport)};
}

gpu::Attachments View::shading_attachments(Strip rows, gpu::Access access) const {
  gpu::Attachments attachments = depth_attachment(has_prepass ? gpu::Access::read_only : access);
  attachments.color = color.view.get();
  attachments.color_access = access;
  if (rows.row_count < frame.size.y) attachments.scissor = {0, rows.first_row, frame.size.x, rows.row_count};
  return attachments;
}

const View& ViewSetup::record(const gpu::Recorder& recorder, const Camera& camera, const Viewport& target_viewport) {
  const glm::uvec2 size(target_viewport.width, target_viewport.height);
  const lights::View culling{
      .view_from_world = glm::affineInverse(glm::dmat4(camera.world_from_view)),
      .clip_from_view = reversed_clip_from_view(camera.projection, static_cast<double>(size.x) / size.y),
      .viewport = {0, 0, size.x, size.y}};
  const lights::ViewGeometry geometry(culling);
  const glm::vec3 eye = geometry.uniform().eye;
  const wgsl::Frame frame{
      .clip_from_offset = glm::mat4(culling.clip_from_view * glm::translate(culling.view_from_world, glm::dvec3(eye))),
      .toward_eye = geometry.is_perspective() ? glm::vec4(0, 0, 0, 1) : glm::vec4(-geometry.line_of_sight(), 0),
      .eye = eye,
      .size = size};
  const bool is_mirrored =
      glm::determinant(culling.clip_from_view) * glm::determinant(glm::dmat3(camera.world_from_view)) < 0;
  targets_.fit(size);
  if (!sample_doubt_.handle) sample_doubt_ = measure_sample_doubt(context_, recorder, options_.samples);
  return view_.emplace(View{camera.projection, target_viewport, culling, geometry, frame, is_mirrored, options_.prepass,
                            uniform_.write(recorder, frame), sample_doubt_, targets_.color(), targets_.depth()});
}

}  // namespace farol::render
