#include "render/draw/bundles.hpp"

#include <algorithm>
#include <utility>

#include "render/common/targets.hpp"

namespace farol::render {
namespace {

// Executing a bundle costs about a dozen draw calls, so short runs gain nothing. Long runs are seldom wholly in view.
constexpr std::size_t min_calls = 32;
constexpr std::size_t max_groups = 256;
// A modest GPU clips about this many vertices in the time that a draw call costs the CPU.
constexpr std::uint64_t vertices_per_call = 256;
// Replaying a draw call from a bundle costs under a third of encoding it.
constexpr std::size_t replays_per_call = 3;

std::uint64_t vertices_of(const SceneMirror& scene, const DrawGroup& group, std::uint32_t instances) {
  return std::uint64_t{instances} * scene.meshes()[group.mesh].vertex_count;
}

}  // namespace

std::uint32_t Bundles::draw(gpu::RenderPass& pass, const SurfaceInputs& inputs) {
  const BatchSource source = inputs.source();
  const std::span<const Batch> batches = inputs.list.opaque();
  WGPUBindGroup view = bindings_.bind(inputs.resources);
  follow(view, source.scene);
  std::uint32_t draw_calls = 0;
  auto undrawn = batches.begin();
  // Executing a bundle resets the pass's bindings, so the view's group is bound again.
  const auto draw_up_to = [&](auto end) {
    if (undrawn == end) return;
    pass.bind(SurfaceShader::view_group, view);
    draw_calls += draw_batches(pass.get(), source, {undrawn, end}, stage_);
  };
  for (Run& run : runs_) {
    const auto first = std::ranges::lower_bound(undrawn, batches.end(), &run.groups.front(), {}, &Batch::group);
    const auto end = std::ranges::upper_bound(first, batches.end(), &run.groups.back(), {}, &Batch::group);
    WGPURenderBundle bundle = bundle_for(run, source, {first, end});
    if (!bundle) continue;
    draw_up_to(first);
    wgpuRenderPassEncoderExecuteBundles(pass.get(), 1, &bundle);
    draw_calls += static_cast<std::uint32_t>(run.groups.size());
    undrawn = end;
  }
  draw_up_to(batches.end());
  return draw_calls;
}

void Bundles::follow(WGPUBindGroup view, const SceneMirror& scene) {
  if (std::exchange(grouping_, scene.grouping()) == scene.grouping() && view == view_.get()) return;
  wgpuBindGroupAddRef(view);
  view_.reset(view);
  find_runs(scene);
}

void Bundles::find_runs(const SceneMirror& scene) {
  runs_.clear();
  members_written_ = false;
  // That strategy indexes its lists by the instances in view, and a bundle numbers its instances differently.
  if (options_.culling.strategy == Culling::object) return;
  for (std::span<const DrawGroup> rest = scene.groups(); !rest.empty();) {
    const SurfaceFeatures features = rest.front().features;
    Run run{.groups = rest.first(std::min(rest.size(), max_groups))};
    run.groups = {run.groups.begin(), std::ranges::partition_point(run.groups, [&](const DrawGroup& group) {
                    return group.features == features;
                  })};
    rest = rest.subspan(run.groups.size());
    if (is_see_through(features) || run.groups.size() < min_calls) continue;
    for (const DrawGroup& group : run.groups) run.vertices += vertices_of(scene, group, group.member_count);
    runs_.push_back(std::move(run));
  }
  if (runs_.empty()) return;
  context_.fit(members_, "members", scene.members().size_bytes(), WGPUBufferUsage_Vertex | WGPUBufferUsage_CopyDst);
}

WGPURenderBundle Bundles::bundle_for(Run& run, const BatchSource& source, std::span<const Batch> in_view) {
  if (in_view.size() < std::max(min_calls, run.groups.size() / replays_per_call)) return nullptr;
  std::uint64_t unseen = run.vertices;
  for (const Batch& batch : in_view) unseen -= vertices_of(source.scene, *batch.group, batch.instance_count);
  if (unseen > vertices_per_call * in_view.size()) return nullptr;

  WGPURenderPipeline pipeline = source.pipelines.setup(stage_, run.groups.front().features).pipeline;
  if (!pipeline) return nullptr;
  if (std::exchange(run.pipeline, pipeline) != pipeline) {
    run.bundle.reset();
  } else if (!run.bundle) {
    record(run, source);
  }
  return run.bundle.get();
}

void Bundles::record(Run& run, const BatchSource& source) {
  if (!std::exchange(members_written_, true)) context_.write(members_.get(), 0, std::as_bytes(source.scene.members()));
  std::vector<Batch> batches;
  for (const DrawGroup& group : run.groups) batches.push_back({&group, group.first_member, group.member_count});

  const bool shades = traits_of(stage_).writes == StageWrites::color;
  const WGPURenderBundleEncoderDescriptor descriptor{.colorFormatCount = shades ? 1U : 0U,
                                                     .colorFormats = &color_format,
                                                     .depthStencilFormat = depth_format,
                                                     .sampleCount = options_.samples,
                                                     .depthReadOnly = shades && options_.prepass,
                                                     .stencilReadOnly = true};
  const std::unique_ptr<WGPURenderBundleEncoderImpl, Release> encoder(
      wgpuDeviceCreateRenderBundleEncoder(context_.device(), &descriptor));
  wgpuRenderBundleEncoderSetBindGroup(encoder.get(), SurfaceShader::view_group, view_.get(), 0, nullptr);
  draw_batches(encoder.get(), {source.scene, members_, source.pipelines}, batches, stage_);
  run.bundle.reset(wgpuRenderBundleEncoderFinish(encoder.get(), nullptr));
}

}  // namespace farol::render
