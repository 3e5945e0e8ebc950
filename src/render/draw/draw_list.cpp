#include "render/draw/draw_list.hpp"

#include <algorithm>
#include <ranges>
#include <tuple>

#include "render/common/convex_volume.hpp"
#include "render/draw/transmission_steps.hpp"

namespace farol::render {

const DrawList& DrawList::build(const DrawContext& context, std::span<const Object> objects) {
  const wgsl::Frame& frame = context.view.frame;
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
        add_see_through(group, object, objects[object].world_from_mesh, context.view);
      } else {
        append(opaque_, group, object, true);
      }
    }
  }
  batch_steps(order_see_through());
  // The heat map counts lights on opaque surfaces alone.
  if (context.options.show == Show::heatmap) steps_.assign(1, {});

  const bool grew = context_.fit(instance_buffer_, "instances", scene_.members().size_bytes(),
                                 WGPUBufferUsage_Vertex | WGPUBufferUsage_CopyDst);
  if (grew || instances_ != uploaded_instances_) {
    context_.write_in_order(context.recorder.encoder, instance_buffer_, std::as_bytes(std::span(instances_)));
    uploaded_instances_ = instances_;
  }
  return *this;
}

void DrawList::add_see_through(const DrawGroup& group, std::uint32_t object, const glm::mat4& world_from_mesh,
                               const View& view) {
  const wgsl::Frame& frame = view.frame;
  const glm::vec3 line_of_sight = view.geometry.line_of_sight();
  const Bounds& box = scene_.world_bounds(object);
  see_through_bounds_.include(box);
  const float depth = glm::dot(box.center() - frame.eye, line_of_sight);
  // By the mesh's own box, in which a card that faces the camera has no thickness.
  const Bounds& own_box = scene_.meshes()[group.mesh].bounds;
  const float rounding = 1e-6F * (glm::length(box.center()) + glm::length(frame.eye));
  const float half_thickness = 0.5F * glm::dot(own_box.size(), glm::abs(line_of_sight * glm::mat3(world_from_mesh)));
  const float reach = group.self_overlap.presorted ? 0 : half_thickness + rounding;
  glm::mat4 offset_from_mesh = world_from_mesh;
  offset_from_mesh[3] -= glm::vec4(frame.eye, 0);
  const BlendedShape shape{ScreenArea::of(own_box, frame.clip_from_offset * offset_from_mesh), depth - reach,
                           depth + reach, group.self_overlap};
  // Glass counts by its nearest point, so that it shows what it encloses.
  const float lead =
      group.features.has(MaterialFeature::blended) ? 0 : 0.5F * glm::dot(box.size(), glm::abs(line_of_sight));
  see_through_objects_.push_back({depth - lead, object, &group, shape});
}

std::uint32_t DrawList::order_see_through() {
  const auto refracts = [](const SeeThroughObject& item) {
    return item.group->features.has(MaterialFeature::transmission);
  };
  std::ranges::sort(see_through_objects_, {},
                    [](const SeeThroughObject& item) { return std::pair(-item.depth, item.object); });
  if (std::ranges::none_of(see_through_objects_, refracts)) return 0;

  TransmissionSteps steps;
  std::uint32_t copy_count = 0;
  for (SeeThroughObject& item : std::views::reverse(see_through_objects_)) {
    item.copies_after = steps.copies_after(item.shape.area, refracts(item));
    if (refracts(item)) copy_count = std::max(copy_count, item.copies_after + 1);
  }
  std::ranges::stable_sort(see_through_objects_, {}, [&](const SeeThroughObject& item) {
    const bool blended = item.group->features.has(MaterialFeature::blended);
    return std::tuple(copy_count - item.copies_after, blended, blended ? 0 : item.group - scene_.groups().data());
  });
  return copy_count;
}

void DrawList::batch_steps(std::uint32_t copy_count) {
  see_through_.clear();
  see_through_.reserve(see_through_objects_.size());  // So that the steps' spans last.
  see_through_areas_.clear();
  unsortable_shapes_.clear();
  steps_.clear();
  std::span<const SeeThroughObject> rest = see_through_objects_;
  const auto take = [&](std::uint32_t copies_after, bool blended) {
    const std::span taken(rest.begin(), std::ranges::find_if(rest, [&](const SeeThroughObject& item) {
                            return item.copies_after != copies_after ||
                                   item.group->features.has(MaterialFeature::blended) != blended;
                          }));
    rest = rest.subspan(taken.size());
    return taken;
  };
  for (std::uint32_t step = 0; step <= copy_count; ++step) {
    const std::span glass = take(copy_count - step, false);
    const std::span blended = take(copy_count - step, true);
    step_shapes_.clear();
    for (const SeeThroughObject& item : blended) step_shapes_.push_back(item.shape);
    const std::span unsortable = find_unsortable(step_shapes_);
    unsortable_shapes_.insert(unsortable_shapes_.end(), unsortable.begin(), unsortable.end());
    const std::size_t first = unsortable.empty() ? blended.size() : unsortable.data() - step_shapes_.data();
    steps_.push_back({batch_see_through(glass), batch_see_through(blended.first(first)),
                      batch_see_through(blended.subspan(first, unsortable.size())),
                      batch_see_through(blended.subspan(first + unsortable.size()))});
  }
}

std::span<const Batch> DrawList::batch_see_through(std::span<const SeeThroughObject> items) {
  const std::size_t first = see_through_.size();
  for (const SeeThroughObject& item : items) {
    append(see_through_, *item.group, item.object, see_through_.size() > first);
    see_through_areas_.resize(see_through_.size());
    see_through_areas_.back().include(item.shape.area);
  }
  return see_through().subspan(first);
}

std::vector<Batch> DrawList::within(std::span<const Batch> batches, const Viewport& band, glm::uvec2 size) const {
  std::vector<Batch> kept;
  for (const Batch& batch : batches) {
    const Viewport area = see_through_areas_[&batch - see_through_.data()].pixels_of(size);
    if (area.y < band.y + band.height && band.y < area.y + area.height) kept.push_back(batch);
  }
  return kept;
}

void DrawList::append(std::vector<Batch>& batches, const DrawGroup& group, std::uint32_t object, bool may_share) {
  if (!may_share || batches.empty() || batches.back().group != &group) {
    batches.push_back({&group, static_cast<std::uint32_t>(instances_.size())});
  }
  ++batches.back().instance_count;
  instances_.push_back(object);
}

}  // namespace farol::render
