#include "render/draw_list.hpp"

#include <algorithm>
#include <ranges>
#include <tuple>

#include "render/convex_volume.hpp"
#include "render/glass_layers.hpp"

namespace farol::render {

DrawList::DrawList(gpu::Context& context, const SceneMirror& scene)
    : context_(context),
      scene_(scene),
      object_bindings_(context.device(), WGPUShaderStage_Vertex, {gpu::Slot::storage}),
      ordered_triangles_(context.device()) {}

void DrawList::build(const gpu::Recorder& recorder, std::span<const Object> objects, const FrameUniform& frame,
                     glm::vec3 line_of_sight) {
  instances_.clear();
  opaque_.clear();
  see_through_objects_.clear();
  bounds_ = see_through_bounds_ = {};
  brightness_ = {};
  object_count_ = 0;

  // In the order of memory first, and then in that of the groups.
  const ConvexVolume frustum(frustum_planes(frame.clip_from_offset), frame.eye);
  in_view_.resize(scene_.object_slot_count());
  for (const auto [object, material] : scene_.drawn()) {
    const Bounds& box = scene_.world_bounds(object);
    in_view_[object] = frustum.touches(box) ? 1 : 0;
    if (in_view_[object] == 0) continue;
    ++object_count_;
    bounds_.include(box);
    brightness_.include(scene_.materials()[material].brightness);
  }
  for (const DrawGroup& group : scene_.groups()) {
    for (const std::uint32_t object : scene_.members(group)) {
      if (in_view_[object] == 0) continue;
      if (is_see_through(group.features)) {
        const Bounds& box = scene_.world_bounds(object);
        see_through_bounds_.include(box);
        // Glass counts by its nearest point, so that it shows what it encloses.
        const float lead =
            group.features.has(Feature::blended) ? 0 : 0.5F * glm::dot(box.size(), glm::abs(line_of_sight));
        see_through_objects_.push_back({glm::dot(box.center() - frame.eye, line_of_sight) - lead, object, &group});
      } else {
        append(opaque_, group, object, true);
      }
    }
  }
  const std::uint32_t copy_count = order_see_through(frame.clip_from_offset, frame.eye);
  order_triangles(recorder, objects, frame);
  batch_layers(copy_count);

  const bool grew = context_.fit(instance_buffer_, "instances", scene_.members().size_bytes(),
                                 WGPUBufferUsage_Vertex | WGPUBufferUsage_CopyDst);
  if (grew || instances_ != uploaded_instances_) {
    context_.write_in_order(recorder.encoder, instance_buffer_, std::as_bytes(std::span(instances_)));
    uploaded_instances_ = instances_;
  }
  object_group_ = object_bindings_.bind({scene_.objects()});
}

std::uint32_t DrawList::order_see_through(const glm::mat4& clip_from_offset, glm::vec3 eye) {
  const auto refracts = [](const SeeThroughObject& item) { return item.group->features.has(Feature::transmission); };
  std::ranges::sort(see_through_objects_, {},
                    [](const SeeThroughObject& item) { return std::pair(-item.depth, item.object); });
  if (std::ranges::none_of(see_through_objects_, refracts)) return 0;

  GlassLayers layers(clip_from_offset, eye);
  std::uint32_t copy_count = 0;
  for (SeeThroughObject& item : std::views::reverse(see_through_objects_)) {
    item.copies_after = layers.copies_after(scene_.world_bounds(item.object), refracts(item));
    if (refracts(item)) copy_count = std::max(copy_count, item.copies_after + 1);
  }
  std::ranges::stable_sort(see_through_objects_, {}, [&](const SeeThroughObject& item) {
    const bool blended = item.group->features.has(Feature::blended);
    return std::tuple(copy_count - item.copies_after, blended, blended ? 0 : item.group - scene_.groups().data());
  });
  return copy_count;
}

void DrawList::order_triangles(const gpu::Recorder& recorder, std::span<const Object> objects,
                               const FrameUniform& frame) {
  ordered_triangles_.begin(frame.toward_eye + frame.toward_eye.w * glm::vec4(frame.eye, 0));
  // The nearest first, as there may not be room for all.
  for (SeeThroughObject& item : std::views::reverse(see_through_objects_)) {
    if (item.group->order)
      item.first_ordered_index = ordered_triangles_.add(*item.group->order, objects[item.object].world_from_mesh);
  }
  ordered_triangles_.upload(recorder, scene_.grouping());
}

void DrawList::batch_layers(std::uint32_t copy_count) {
  see_through_.clear();
  see_through_.reserve(see_through_objects_.size());  // So that the layers' spans last.
  auto next = see_through_objects_.begin();
  const auto take = [&](std::uint32_t copies_after, bool blended) {
    const std::size_t first = see_through_.size();
    for (; next != see_through_objects_.end(); ++next) {
      const Features features = next->group->features;
      if (next->copies_after != copies_after || features.has(Feature::blended) != blended) break;
      // Both sides of one blended object are drawn before the next.
      const bool alone = next->first_ordered_index || has_two_calls(features);
      append(see_through_, *next->group, next->object,
             !alone && see_through_.size() > first && !see_through_.back().part.indices);
      if (!next->first_ordered_index) continue;
      see_through_.back().part = {ordered_triangles_.indices(), *next->first_ordered_index,
                                  static_cast<std::uint32_t>(next->group->order->index_count())};
    }
    return see_through().subspan(first);
  };
  layers_.clear();
  for (std::uint32_t layer = 0; layer <= copy_count; ++layer) {
    layers_.push_back({take(copy_count - layer, false), take(copy_count - layer, true)});
  }
}

void DrawList::append(std::vector<Batch>& batches, const DrawGroup& group, std::uint32_t object, bool may_share) {
  if (!may_share || batches.empty() || batches.back().group != &group) {
    batches.push_back({&group, static_cast<std::uint32_t>(instances_.size())});
  }
  ++batches.back().instance_count;
  instances_.push_back(object);
}

}  // namespace farol::render
