#include "lights/store/light_store.hpp"

#include <algorithm>
#include <bit>
#include <format>
#include <glm/vec4.hpp>

#include "core/checks.hpp"
#include "farol/light_reach.hpp"
#include "gpu/shaders.hpp"
#include "lights/store/light_record.wgsl.hpp"
#include "lights/store/light_store.wgsl.hpp"

std::string_view farol::light_record_wgsl() { return wgsl::light_record; }

namespace farol::lights {
namespace {

namespace binding = gpu::binding;

// `Light` is in a public header, so it cannot be generated from the record.
using Record = wgsl::FarolLightRecord;
static_assert(sizeof(Light) == sizeof(Record) && offsetof(Light, range) == offsetof(Record, range) &&
              offsetof(Light, intensity) == offsetof(Record, intensity) &&
              offsetof(Light, user_data) == offsetof(Record, user_data) &&
              offsetof(Light, axis) == offsetof(Record, axis) && offsetof(Light, layers) == offsetof(Record, bits));

/// Changing the slot count forces a sort, so the count is rounded up in steps of 1.5 to 3%.
std::uint32_t slots_for(std::uint32_t light_count) {
  return gpu::round_up(std::max(light_count, 1U), std::max(slot_granule, std::bit_floor(light_count) / 32));
}

Status check(const GpuLights& lights, std::uint32_t set_count) {
  if (lights.count == 0) return {};
  if (std::uint64_t{set_count} + lights.count > Light::max_count) {
    return Error{std::format("light count {} is past the limit of {}", std::uint64_t{set_count} + lights.count,
                             Light::max_count)};
  }
  if (!lights.buffer || !(wgpuBufferGetUsage(lights.buffer) & WGPUBufferUsage_Storage)) {
    return Error{"the GPU lights need a buffer with the usage Storage"};
  }
  if (const std::uint64_t room = wgpuBufferGetSize(lights.buffer) / sizeof(Light); lights.count > room) {
    return Error{std::format("{} GPU lights are past the {} that their buffer holds", lights.count, room)};
  }
  return check_range("the GPU lights' overlap", lights.overlap, 0);
}

}  // namespace

LightStore::LightStore(gpu::Context& context)
    : context_(context),
      bindings_(
          context.device(), WGPUShaderStage_Compute,
          {binding::uniform("lights", "FarolLightLayout"), binding::storage("set_records", "array<FarolLightRecord>"),
           binding::storage("gpu_records", "array<FarolLightRecord>"),
           binding::writable_storage("prepared", "array<vec4u>")}),
      uniform_(context.make_buffer("light layout", sizeof(LightLayout), gpu::uniform_usage)),
      prepared_(context.make_buffer("prepared lights", 0)) {
  const auto module = gpu::make_module(context.device(), "light store", wgsl());
  prepare_unsorted_ = gpu::make_kernel(context.device(), module.get(), "prepare_unsorted", {group_layout()});
}

std::string LightStore::wgsl() const {
  return gpu::join({gpu::wgsl_items(), bindings_.wgsl(0), wgsl::light_record, wgsl::light_layout, wgsl::light_store});
}

Result<bool> LightStore::sync(const LightSet& set, const GpuLights& gpu_lights, bool identities) {
  if (Status valid = check(gpu_lights, set.slot_count()); !valid) return valid.error();
  const bool set_changed = set.revision() != seen_;
  if (set_changed) {
    refresh_overlap(set);
    upload(set);
  }

  const bool has_gpu_lights = gpu_lights.count > 0;
  gpu_overlap_ = has_gpu_lights ? gpu_lights.overlap : 0;
  features_ = {.spots = set_features_.spots || (has_gpu_lights && gpu_lights.spots),
               .directional = set_features_.directional || (has_gpu_lights && gpu_lights.directional),
               .layers = set_features_.layers || (has_gpu_lights && gpu_lights.layers)};
  LightLayout layout{.set_count = set.slot_count(),
                     .light_count = set.slot_count() + gpu_lights.count,
                     .directional = features_.directional};
  layout.slot_count = slots_for(layout.light_count);
  std::uint32_t sections = 2;
  if (features_.spots) layout.cones_first = layout.slot_count * sections++;
  if (features_.layers || identities) layout.extras_first = layout.slot_count * sections++;
  context_.fit(prepared_, "prepared lights", std::uint64_t{layout.slot_count} * sections * sizeof(glm::uvec4));

  WGPUBuffer gpu_records = has_gpu_lights ? gpu_lights.buffer : nullptr;
  const bool changed =
      set_changed || layout != layout_ || gpu_records != gpu_records_ || (has_gpu_lights && gpu_lights.changed);
  layout_ = layout;
  gpu_records_ = gpu_records;
  return changed;
}

void LightStore::refresh_overlap(const LightSet& set) {
  // Lights that change in every frame seldom change their overlap, so it is estimated only now and then.
  constexpr std::uint32_t max_uploads = 120;
  const bool resized = set.slot_count() > estimated_slots_ + estimated_slots_ / 4;
  if (!resized && set.revision().collection == seen_.collection && ++uploads_since_estimate_ < max_uploads) return;
  set_overlap_ = estimate_overlap(set.slots());
  const std::size_t stride = set.slots().size() / 1024 + 1;
  unculled_count_ = 0;
  for (std::size_t slot = 0; slot < set.slots().size(); slot += stride) {
    const Light& light = set.slots()[slot];
    if (!light.has_range() && light.kind() != LightKind::spot) unculled_count_ += static_cast<float>(stride);
  }
  estimated_slots_ = set.slot_count();
  uploads_since_estimate_ = 0;
}

void LightStore::upload(const LightSet& set) {
  // A chunk of this many lights stays in the CPU's cache between the scan for features and the upload.
  constexpr std::uint32_t chunk_size = 1 << 14;

  if (context_.fit(records_, "lights", set.slots().size_bytes())) seen_ = {};
  const std::vector<SlotRange> changes = set.changes_since(seen_);
  seen_ = set.revision();
  // Features are reset only when every light is uploaded. That also keeps a light that comes and goes from switching
  // pipelines.
  if (set.slot_count() == 0 || changes.front().count == set.slot_count()) set_features_ = {};

  for (const SlotRange change : bridge_gaps(changes, gpu::write_cost_bytes / sizeof(Light))) {
    for (std::uint32_t first = change.first; first < change.end(); first += chunk_size) {
      const std::span<const Light> lights = set.slots().subspan(first, std::min(chunk_size, change.end() - first));
      unsigned kinds = 0;
      unsigned common_layers = all_layers;
      for (const Light& light : lights) {
        kinds |= light.shape;
        common_layers &= light.layers;
      }
      set_features_.spots |= (kinds & static_cast<unsigned>(LightKind::spot)) != 0;
      set_features_.directional |= (kinds & static_cast<unsigned>(LightKind::directional)) != 0;
      set_features_.layers |= common_layers != all_layers;
      context_.write(records_.get(), first * sizeof(Light), std::as_bytes(lights));
    }
  }
}

WGPUBindGroup LightStore::group(const gpu::Recorder& recorder, std::uint32_t first_leaf) {
  LightLayout layout = layout_;
  layout.first_leaf = first_leaf;
  context_.write_in_order(recorder.encoder, uniform_, gpu::bytes_of(layout));
  const gpu::Resource gpu_records =
      gpu_records_ ? gpu::Resource(gpu_records_, (layout.light_count - layout.set_count) * sizeof(Light)) : records_;
  return bindings_.bind(
      {{"lights", uniform_}, {"set_records", records_}, {"gpu_records", gpu_records}, {"prepared", prepared_}});
}

void LightStore::prepare_unsorted(const gpu::Recorder& recorder) {
  WGPUBindGroup lights = group(recorder, 0);
  gpu::ComputePass pass(recorder, "lights");
  pass.bind(0, lights);
  pass.run_items(prepare_unsorted_, layout_.slot_count);
}

}  // namespace farol::lights
