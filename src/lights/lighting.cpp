#include "lights/lighting.hpp"

#include <algorithm>
#include <array>
#include <format>
#include <utility>

#include "gpu/readback.hpp"
#include "gpu/shaders.hpp"
#include "lights/none_lookup.wgsl.hpp"
#include "lights/slice_marks.wgsl.hpp"
#include "lights/visible_lights.wgsl.hpp"
#include "lights/visit.wgsl.hpp"

namespace farol::lights {
namespace {

using gpu::Slot;

// Testing so few lights costs a pixel less than making and finding its list.
constexpr std::uint32_t few_lights = 16;
static_assert(few_lights <= slot_granule, "a fixed loop reads the vacant slots after the lights");

std::unique_ptr<Strategy> make_strategy(const StrategySetup& setup) {
  switch (setup.options.strategy) {
    case Culling::clustered:
      return make_clustered_strategy(setup);
    case Culling::grid:
      return make_grid_strategy(setup);
    case Culling::tiled:
      return make_tiled_strategy(setup);
    case Culling::object:
      return make_object_strategy(setup);
    case Culling::none:
      break;
  }
  return nullptr;
}

}  // namespace

std::vector<WGPUConstantEntry> Variant::constants() const {
  return {gpu::constant("FAROL_SPOTS", features.spots), gpu::constant("FAROL_DIRECTIONAL_LIGHTS", features.directional),
          gpu::constant("FAROL_LAYERS", features.layers), gpu::constant("FAROL_FIXED_COUNT", fixed_count)};
}

Lighting::Lighting(WGPUDevice device, const CullingOptions& options, std::uint32_t depth_samples)
    : context_(device, 16 << 10),
      options_(options),
      store_(context_),
      assign_bindings_(device, WGPUShaderStage_Compute,
                       {Slot::uniform, Slot::storage, Slot::storage, Slot::writable_storage, Slot::writable_storage}),
      strategy_(make_strategy({context_, options, depth_samples, assign_bindings_.layout()})),
      uniform_(context_.make_buffer("culling view", sizeof(ViewUniform), gpu::uniform_usage)),
      no_tree_(context_.make_buffer("no tree", 0)),
      lists_(context_.make_buffer("light lists", 0)),
      cursors_(context_.make_buffer("list cursors", 0)) {
  // The CPU's lists name lights by their index, so `object` leaves them in that order.
  if (options.strategy != Culling::none && options.strategy != Culling::object) tree_.emplace(context_, store_);
}

bool Lighting::tests_all() const {
  return !strategy_ || light_count() <= (options_.strategy == Culling::clustered ? few_lights : 0);
}

Status Lighting::update(const gpu::Recorder& recorder, const LightSet& set, const GpuLights& gpu_lights,
                        bool identities) {
  if (options_.strategy == Culling::object && gpu_lights.count > 0) {
    return Error{"the strategy `object` cannot cull lights that are written on the GPU"};
  }
  const Result<bool> changed = store_.sync(set, gpu_lights, identities);
  if (!changed) return changed.error();
  if (*changed && uses_tree()) tree_->update(recorder);
  if (*changed && !uses_tree()) store_.prepare_unsorted(recorder);
  always_count_is_due_ |= *changed;
  return {};
}

void Lighting::plan(const gpu::Recorder& recorder, const View& view, const ViewGeometry& geometry,
                    const LightSet& set) {
  ViewUniform uniform = geometry.uniform();
  uniform.lights = store_.layout();
  uniform.lights.first_leaf = uses_tree() ? tree_->first_leaf() : 0;
  job_.reset();
  if (tests_all()) {
    uniform.lights.always_count = light_count();
  } else {
    uniform.has_depth = view.depth != nullptr;
    uniform.shades_off_depth = view.off_depth != OffDepth::none;
    Job& job = job_.emplace(Job{view, geometry, set, store_.overlap(), uniform});
    strategy_->plan(recorder, job);
    const std::uint64_t room = context_.max_storage_bytes() - job.uniform.pool_first * sizeof(std::uint32_t);
    const std::uint64_t pool_bytes = std::min(
        {job.uniform.pool_size * std::uint64_t{sizeof(std::uint32_t)}, room, options_.max_pool_bytes.value_or(room)});
    job.uniform.pool_size = static_cast<std::uint32_t>(pool_bytes / sizeof(std::uint32_t));
    context_.fit(lists_, "light lists", job.uniform.pool_first * sizeof(std::uint32_t) + pool_bytes);
    uniform = job.uniform;
  }
  // The uniform starts with a count that only the tree knows.
  const std::size_t kept_bytes = uses_tree() ? sizeof uniform.lights.always_count : 0;
  context_.write_in_order(recorder.encoder, uniform_, gpu::bytes_of(uniform).subspan(kept_bytes), kept_bytes);
  if (std::exchange(always_count_is_due_, false) && uses_tree()) tree_->copy_always_count(recorder.encoder, uniform_);
  if (job_) wgpuCommandEncoderClearBuffer(recorder.encoder, cursors_.get(), 0, cursors_.size);
}

void Lighting::assign(const gpu::Recorder& recorder) {
  if (!job_) return;
  std::vector<gpu::Resource> writable = resources();
  writable.emplace_back(cursors_);
  strategy_->assign(recorder, *job_, {assign_bindings_.bind(writable), lists_, cursors_});
}

std::string Lighting::wgsl(std::uint32_t group, std::uint32_t first_binding) const {
  return gpu::join(
      {view_wgsl(group, first_binding),
       std::format("@group({}) @binding({}) var<storage> farol_lists: array<u32>;\n", group, first_binding + 3),
       std::format("const FAROL_TIGHT_LISTS = {};\n", options_.strategy == Culling::clustered),
       strategy_ ? strategy_->lookup_wgsl() : std::string(wgsl::none_lookup), wgsl::visit});
}

std::string Lighting::marking_wgsl(std::uint32_t group) {
  return gpu::join(
      {view_wgsl(group, 0),
       std::format("@group({}) @binding(3) var<storage, read_write> farol_marks: array<atomic<u32>>;\n", group),
       cell_layout_wgsl(), wgsl::slice_marks});
}

std::vector<Slot> Lighting::slots() { return {Slot::uniform, Slot::storage, Slot::storage, Slot::storage}; }

std::vector<gpu::Resource> Lighting::resources() const {
  return {uniform_, store_.prepared(), uses_tree() ? tree_->nodes() : no_tree_, lists_};
}

Variant Lighting::variant() const {
  Variant variant{.features = store_.features()};
  if (tests_all() && light_count() <= few_lights) {
    // In steps, so that few counts need a pipeline of their own.
    variant.fixed_count = light_count() <= 2 ? std::max(light_count(), 1U) : gpu::round_up(light_count(), 2U);
  }
  return variant;
}

void Lighting::read_statistics(std::function<void(ListStatistics)> done) {
  struct Counts {
    std::uint32_t pool_words;
    std::uint32_t cells;
    std::uint32_t visible_lights;
  };
  WGPUDevice device = context_.device();
  const gpu::Buffer visible = context_.make_buffer("visible lights", 0);
  gpu::Bindings bindings(device, WGPUShaderStage_Compute,
                         {Slot::uniform, Slot::storage, Slot::storage, Slot::writable_storage});
  const auto module =
      gpu::make_module(device, "visible lights", gpu::join({gpu::wgsl_items(), view_wgsl(0, 0), wgsl::visible_lights}));
  gpu::submit(device, [&](WGPUCommandEncoder encoder) {
    {
      gpu::ComputePass pass({encoder}, "visible lights");
      pass.bind(0, bindings.bind({uniform_, store_.prepared(), no_tree_, visible}));
      pass.run_items(gpu::make_kernel(device, module.get(), "count_visible", {bindings.layout()}),
                     store_.layout().slot_count);
    }
    wgpuCommandEncoderCopyBufferToBuffer(encoder, visible.get(), 0, cursors_.get(), offsetof(Counts, visible_lights),
                                         sizeof(std::uint32_t));
  });
  const ViewUniform layout = job_ ? job_->uniform : ViewUniform{};
  gpu::read_values<Counts>(
      device, cursors_.get(), 1, [layout, done = std::move(done)](const std::vector<Counts>& counts) {
        const Counts used = counts.empty() ? Counts{} : counts[0];
        const std::uint64_t words = layout.pool_first + std::min(used.pool_words, layout.pool_size);
        done({.visible_lights = used.visible_lights, .list_bytes = words * sizeof(std::uint32_t)});
      });
}

}  // namespace farol::lights
