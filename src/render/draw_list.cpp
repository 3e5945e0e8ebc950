#include "render/draw_list.hpp"

#include <algorithm>

#include "render/convex_volume.hpp"

namespace farol::render {

DrawList::DrawList(gpu::Context& context, const SceneMirror& scene)
    : context_(context),
      scene_(scene),
      object_bindings_(context.device(), WGPUShaderStage_Vertex, {gpu::Slot::storage}) {}

void DrawList::build(const gpu::Recorder& recorder, const glm::mat4& clip_from_offset, glm::vec3 eye,
                     glm::vec3 line_of_sight) {
  instances_.clear();
  blended_objects_.clear();
  opaque_.clear();
  glass_objects_.clear();
  see_through_.clear();
  bounds_ = see_through_bounds_ = {};
  brightness_ = {};

  // In the order of memory first, and then in that of the groups.
  const ConvexVolume frustum(frustum_planes(clip_from_offset), eye);
  in_view_.resize(scene_.object_slot_count());
  for (const auto [object, material] : scene_.drawn()) {
    const Bounds& box = scene_.world_bounds(object);
    in_view_[object] = frustum.touches(box) ? 1 : 0;
    if (in_view_[object] == 0) continue;
    bounds_.include(box);
    brightness_.include(scene_.materials()[material].brightness);
  }
  for (const DrawGroup& group : scene_.groups()) {
    for (const std::uint32_t object : scene_.members(group)) {
      if (in_view_[object] == 0) continue;
      if (is_see_through(group.features)) {
        const Bounds& box = scene_.world_bounds(object);
        see_through_bounds_.include(box);
        (group.features.has(Feature::blended) ? blended_objects_ : glass_objects_)
            .push_back({glm::dot(box.center() - eye, line_of_sight), object, &group});
      } else {
        append(opaque_, group, object, true);
      }
    }
  }
  order_see_through();

  const bool grew = context_.fit(instance_buffer_, "instances", scene_.members().size_bytes(),
                                 WGPUBufferUsage_Vertex | WGPUBufferUsage_CopyDst);
  if (grew || instances_ != uploaded_instances_) {
    context_.write_in_order(recorder.encoder, instance_buffer_, std::as_bytes(std::span(instances_)));
    uploaded_instances_ = instances_;
  }
  object_group_ = object_bindings_.bind({scene_.objects()});
}

void DrawList::order_see_through() {
  std::ranges::sort(blended_objects_, {},
                    [](const SeeThroughObject& blended) { return std::pair(-blended.depth, blended.object); });
  const auto append_blended = [&](std::span<const SeeThroughObject> objects) {
    for (const SeeThroughObject& blended : objects) {
      // Both sides of one object are drawn before the next.
      append(see_through_, *blended.group, blended.object,
             &blended != objects.data() && !blended.group->features.has(Feature::double_sided));
    }
  };
  const auto nearest_glass = std::ranges::min_element(glass_objects_, {}, &SeeThroughObject::depth);
  const auto first_before = std::ranges::find_if(blended_objects_, [&](const SeeThroughObject& blended) {
    return blended.group->features.has(Feature::transmission) ||
           (!glass_objects_.empty() && blended.depth < nearest_glass->depth);
  });
  append_blended({blended_objects_.begin(), first_before});
  glass_first_ = see_through_.size();
  for (const SeeThroughObject& glass : glass_objects_) append(see_through_, *glass.group, glass.object, true);
  glass_end_ = see_through_.size();
  append_blended({first_before, blended_objects_.end()});
}

void DrawList::append(std::vector<Batch>& batches, const DrawGroup& group, std::uint32_t object, bool may_share) {
  if (!may_share || batches.empty() || batches.back().group != &group) {
    batches.push_back({&group, static_cast<std::uint32_t>(instances_.size())});
  }
  ++batches.back().instance_count;
  instances_.push_back(object);
}

}  // namespace farol::render
