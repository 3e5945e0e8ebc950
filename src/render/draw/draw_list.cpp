#include "render/draw/draw_list.hpp"

#include <algorithm>

#include "render/common/convex_volume.hpp"

namespace farol::render {

const DrawList& DrawList::build(const DrawContext& context, std::span<const Object> objects) {
  const wgsl::Frame& frame = context.view.frame;
  instances_.clear();
  opaque_.clear();
  see_through_objects_.clear();
  see_through_.clear();
  see_through_areas_.clear();
  unsortable_shapes_.clear();
  steps_.clear();
  bounds_ = see_through_bounds_ = {};
  brightness_ = {};
  object_count_ = 0;

  // In the order of memory first, and then in that of the groups.
  const ConvexVolume frustum(frustum_planes(frame.clip_from_offset), frame.eye);
  in_view_.resize(scene_.object_slot_count());
  for (const auto [object, material, unlit, see_through] : scene_.drawn()) {
    const Bounds& box = scene_.world_bounds(object);
    in_view_[object] = frustum.touches(box) ? 1 : 0;
    if (in_view_[object] == 0) continue;
    ++object_count_;
    bounds_.include(box);
    brightness_.include(unlit ? Brightness{.has_unlit = true} : scene_.materials()[material].brightness);
    brightness_.has_metered_see_through |= see_through && !unlit;
  }
  for (const DrawGroup& group : scene_.groups()) {
    for (const std::uint32_t object : scene_.members(group)) {
      if (in_view_[object] == 0) continue;
      if (is_see_through(group.features)) {
        see_through_bounds_.include(scene_.world_bounds(object));
        see_through_objects_.push_back(SeeThroughObject::of(object, group, scene_.meshes()[group.mesh].bounds,
                                                            objects[object].world_from_mesh, frame,
                                                            context.view.geometry.line_of_sight()));
      } else {
        append(opaque_, group, object, true);
      }
    }
  }
  see_through_.reserve(see_through_objects_.size());  // So that the steps' spans last.
  for (const GlassGroup& group : group_by_glass(see_through_objects_, frame.toward_eye)) add_steps(group);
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

void DrawList::add_steps(const GlassGroup& group) {
  using Kind = TransmissionStep::Kind;
  TransmissionStep step{.glass = batch_see_through(group.glass),
                        .layer_count = group.layer_count,
                        .blends_behind_glass = group.blends_behind_glass};
  const BlendedBatches blended = batch_blended(group.blended);
  if (group.glass.empty()) return steps_.push_back({Kind::opaque, blended});
  for (step.layer = group.layer_count; step.layer > 0; --step.layer) {
    if (group.blends_behind_glass) {
      step.kind = Kind::behind_layer;
      step.blended = blended;
      steps_.push_back(step);
    }
    step.kind = Kind::layer;
    step.blended = step.layer == 1 ? blended : BlendedBatches();
    steps_.push_back(step);
  }
}

DrawList::BlendedBatches DrawList::batch_blended(std::span<const SeeThroughObject> items) {
  std::vector<BlendedShape> shapes;
  shapes.reserve(items.size());
  for (const SeeThroughObject& item : items) {
    const float reach = item.group->self_overlap.presorted ? 0 : item.half_depth;
    shapes.push_back({item.area, item.centre_depth - reach, item.centre_depth + reach, item.group->self_overlap});
  }
  const std::span<const BlendedShape> unsortable = find_unsortable(shapes);
  unsortable_shapes_.insert(unsortable_shapes_.end(), unsortable.begin(), unsortable.end());
  const std::size_t first = unsortable.empty() ? items.size() : unsortable.data() - shapes.data();
  return {batch_see_through(items.first(first)), batch_see_through(items.subspan(first, unsortable.size())),
          batch_see_through(items.subspan(first + unsortable.size()))};
}

std::span<const Batch> DrawList::batch_see_through(std::span<const SeeThroughObject> items) {
  const std::size_t first = see_through_.size();
  for (const SeeThroughObject& item : items) {
    append(see_through_, *item.group, item.object, see_through_.size() > first);
    see_through_areas_.resize(see_through_.size());
    see_through_areas_.back().include(item.area);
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
