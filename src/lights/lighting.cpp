#include "lights/lighting.hpp"

#include <algorithm>
#include <format>
#include <utility>

#include "gpu/readback.hpp"
#include "gpu/shaders.hpp"
#include "lights/clustered/clustered.hpp"
#include "lights/grid/grid.hpp"
#include "lights/lists/assign.wgsl.hpp"
#include "lights/none_lookup.wgsl.hpp"
#include "lights/object/object.hpp"
#include "lights/tiled/tiled.hpp"
#include "lights/visible_lights.wgsl.hpp"
#include "lights/visit.wgsl.hpp"

namespace farol::lights {
namespace {

// Enough for the uniforms of some 600 views.
constexpr std::uint64_t staging_bytes = 256 << 10;
// Testing this few lights costs a pixel less than building and finding its list.
constexpr std::uint32_t few_lights = 16;
static_assert(few_lights <= slot_granule, "a fixed loop reads the vacant slots after the lights");

StrategyDefinition definition_of(Culling strategy) {
  switch (strategy) {
    case Culling::clustered:
      return clustered_strategy();
    case Culling::grid:
      return grid_strategy();
    case Culling::tiled:
      return tiled_strategy();
    case Culling::object:
      return object_strategy();
    case Culling::none:
      break;
  }
  return {.lookup_wgsl = std::string(wgsl::none_lookup)};
}

}  // namespace

gpu::Overrides Variant::overrides() const {
  gpu::Overrides overrides;
  if (!features.spots) overrides.push_back({"FAROL_SPOTS", 0});
  if (!features.directional) overrides.push_back({"FAROL_DIRECTIONAL_LIGHTS", 0});
  if (!features.layers) overrides.push_back({"FAROL_LAYERS", 0});
  if (fixed_count > 0) overrides.push_back({"FAROL_FIXED_COUNT", static_cast<double>(fixed_count)});
  return overrides;
}

Lighting::Lighting(WGPUDevice device, const CullingOptions& options, std::uint32_t depth_samples)
    : context_(device, staging_bytes),
      options_(options),
      store_(context_),
      assign_bindings_(device, WGPUShaderStage_Compute, assign_bindings()),
      uniform_(context_.make_buffer("culling view", sizeof(ViewUniform), gpu::uniform_usage)),
      no_tree_(context_.make_buffer("no tree", 0)),
      lists_(context_.make_buffer("light lists", 0)),
      cursors_(context_.make_buffer("list cursors", 0)) {
  if (const auto make = definition_of(options.strategy).make) {
    strategy_ = make({context_, options, depth_samples, assign_bindings_.layout()});
  }
  // The CPU's lists refer to lights by index, so `object` does not sort them.
  if (options.strategy != Culling::none && options.strategy != Culling::object) tree_.emplace(context_, store_);
}

bool Lighting::tests_all() const {
  return !strategy_ || light_count() <= (options_.strategy == Culling::clustered ? few_lights : 0);
}

Status Lighting::update(const gpu::Recorder& recorder, const LightSet& set, const GpuLights& gpu_lights,
                        UpdateOptions needs) {
  if (options_.strategy == Culling::object && gpu_lights.count > 0) {
    return Error{"the strategy `object` cannot cull lights that are written on the GPU"};
  }
  const Result<bool> changed = store_.sync(set, gpu_lights, needs.identities);
  if (!changed) return changed.error();
  if (needs.repeatable && tree_) tree_->forget_order();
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
  // The uniform starts with `always_count`. With a tree only the GPU knows it, so the write skips it.
  const std::size_t kept_bytes = uses_tree() ? sizeof uniform.lights.always_count : 0;
  context_.write_in_order(recorder.encoder, uniform_, gpu::bytes_of(uniform).subspan(kept_bytes), kept_bytes);
  if (std::exchange(always_count_is_due_, false) && uses_tree()) tree_->copy_always_count(recorder.encoder, uniform_);
  if (job_) wgpuCommandEncoderClearBuffer(recorder.encoder, cursors_.get(), 0, cursors_.size);
}

void Lighting::assign(const gpu::Recorder& recorder) {
  if (!job_) return;
  WGPUBindGroup group = assign_bindings_.bind(resources() + gpu::Resources{{"cursors", cursors_}});
  strategy_->assign(recorder, *job_, {group, lists_, cursors_});
}

std::string Lighting::wgsl(Culling strategy) {
  return gpu::join({view_wgsl(), std::format("const FAROL_TIGHT_LISTS = {};\n", strategy == Culling::clustered),
                    definition_of(strategy).lookup_wgsl, wgsl::visit});
}

gpu::BindingList Lighting::bindings() {
  return view_bindings() + gpu::BindingList{gpu::binding::storage("farol_lists", "array<u32>")};
}

std::string Lighting::marking_wgsl(Culling strategy) { return definition_of(strategy).marking_wgsl; }

gpu::BindingList Lighting::marking_bindings() {
  return view_bindings() + gpu::BindingList{gpu::binding::writable_storage("farol_marks", "array<atomic<u32>>")};
}

gpu::Resources Lighting::resources() const {
  return {{"farol_view", uniform_},
          {"farol_lights", store_.prepared()},
          {"farol_tree", uses_tree() ? tree_->nodes() : no_tree_},
          {"farol_lists", lists_}};
}

double Lighting::expected_list_length() const {
  if (tests_all()) return light_count();
  // The lists of the other strategies hold several times the lights that reach a point.
  const double looseness = options_.strategy == Culling::clustered ? 1.5 : 4;
  return std::min<double>(looseness * store_.overlap() + store_.unculled_count(), light_count());
}

Variant Lighting::variant() const {
  Variant variant{.features = store_.features()};
  if (tests_all() && light_count() <= few_lights) {
    // Rounded up, so that fewer pipelines are needed.
    variant.fixed_count = light_count() <= 2 ? std::max(light_count(), 1U) : gpu::round_up(light_count(), 2U);
  }
  return variant;
}

void Lighting::read_statistics(std::function<void(ListStatistics)> done) {
  using Counts = wgsl::ListCursors;
  WGPUDevice device = context_.device();
  const gpu::Buffer visible = context_.make_buffer("visible lights", 0);
  gpu::Bindings bindings(
      device, WGPUShaderStage_Compute,
      view_bindings() + gpu::BindingList{gpu::binding::writable_storage("visible_counts", "array<atomic<u32>, 2>")});
  const auto module = gpu::make_module(
      device, "visible lights", gpu::join({gpu::wgsl_items(), bindings.wgsl(0), view_wgsl(), wgsl::visible_lights}));
  gpu::submit(device, [&](WGPUCommandEncoder encoder) {
    {
      gpu::ComputePass pass({encoder}, "visible lights");
      pass.bind(0, bindings.bind(resources() + gpu::Resources{{"visible_counts", visible}}));
      pass.run_items(gpu::make_kernel(device, module.get(), "count_visible", {bindings.layout()}),
                     store_.layout().slot_count);
    }
    wgpuCommandEncoderCopyBufferToBuffer(encoder, visible.get(), 0, cursors_.get(), offsetof(Counts, visible_lights),
                                         2 * sizeof(std::uint32_t));
  });
  const ViewUniform layout = job_ ? job_->uniform : ViewUniform{};
  gpu::read_values<Counts>(device, cursors_.get(), 1,
                           [layout, done = std::move(done)](const std::vector<Counts>& counts) {
                             const Counts used = counts.empty() ? Counts{} : counts[0];
                             const std::uint64_t words = layout.pool_first + std::min(used.pool, layout.pool_size);
                             done({.visible_lights = used.visible_lights,
                                   .visible_casting_lights = used.visible_casting_lights,
                                   .list_bytes = words * sizeof(std::uint32_t)});
                           });
}

}  // namespace farol::lights
