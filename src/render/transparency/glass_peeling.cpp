#include "render/transparency/glass_peeling.hpp"

#include <algorithm>
#include <cstddef>

#include "render/common/frame_wgsl.hpp"
#include "render/transparency/glass_peeling.wgsl.hpp"
#include "render/transparency/layer_areas.wgsl.hpp"
#include "render/transparency/layer_counts.wgsl.hpp"
#include "render/transparency/peel_commit.wgsl.hpp"
#include "render/transparency/peeled_depth.wgsl.hpp"

namespace farol::render {
namespace {

namespace binding = gpu::binding;
using gpu::Access;

constexpr std::uint32_t views_before_freeing = 64;
constexpr std::uint64_t area_bytes = sizeof(wgsl::Peel::area);
constexpr WGPUShaderStage drawing_stages = WGPUShaderStage_Vertex | WGPUShaderStage_Fragment;
constexpr std::uint32_t area_vertices = 6;

gpu::Binding peel_binding() { return binding::uniform("peel", "Peel"); }
gpu::Binding counts_binding(const RendererOptions& options) {
  return binding::texture("glass_layer_counts", options.samples);
}

}  // namespace

ShadingFeature GlassPeeling::feature(const RendererOptions& options) {
  return {gpu::join({wgsl::peeled_depth, wgsl::layer_counts, wgsl::glass_peeling}),
          {peel_binding().visible_to(drawing_stages), counts_binding(options)},
          {Stage::peel_glass, Stage::peel_nearest_glass}};
}

GlassPeeling::GlassPeeling(gpu::Context& context, const RendererOptions& options, const SurfaceShader& shader)
    : context_(context),
      options_(options),
      counter_(context.device(), shader, Stage::count_glass),
      peeler_(context.device(), shader, Stage::peel_glass),
      nearest_peeler_(context.device(), shader, Stage::peel_nearest_glass),
      area_bindings_(context.device(), WGPUShaderStage_Compute,
                     {frame_binding(), peel_binding(), counts_binding(options),
                      binding::writable_storage("layer_areas", "array<atomic<u32>>")}),
      reset_bindings_(context.device(), drawing_stages, {frame_binding(), peel_binding()}),
      commit_bindings_(context.device(), drawing_stages,
                       {frame_binding(), peel_binding(), binding::depth_texture("peeled_depth", options.samples)}) {}

void GlassPeeling::compile() {
  WGPUDevice device = context_.device();
  const std::string common = gpu::join({frame_wgsl(options_), wgsl::peeled_depth});
  const auto areas = gpu::make_module(
      device, "layer areas", gpu::join({common, area_bindings_.wgsl(0), wgsl::layer_counts, wgsl::layer_areas}));
  find_layer_areas_ = gpu::make_kernel(device, areas.get(), "find_layer_areas", {area_bindings_.layout()});
  const auto draws =
      gpu::make_module(device, "peel commit", gpu::join({common, commit_bindings_.wgsl(0), wgsl::peel_commit}));
  const auto pipeline = [&](std::string_view vertex, std::string_view fragment, const gpu::Bindings& bindings) {
    return gpu::make_pipeline(device, {.module = draws.get(),
                                       .entry_point = fragment,
                                       .group = bindings.layout(),
                                       .depth_format = depth_format,
                                       .samples = options_.samples,
                                       .vertex_entry_point = vertex});
  };
  reset_ = pipeline("farther_area", "reset", reset_bindings_);
  commit_ = pipeline("own_area", "commit", commit_bindings_);
  uniform_ = context_.make_buffer("peel", sizeof(wgsl::Peel), gpu::uniform_usage | WGPUBufferUsage_CopySrc);
  // The farthest layer has an empty area behind it.
  layer_areas_ = context_.make_buffer("layer areas", (max_glass_layers + 1) * area_bytes);
}

void GlassPeeling::plan(const View& view, const DrawList& list) {
  if (std::ranges::none_of(list.steps(), &Step::is_peeled)) {
    for (StageDrawer* drawer : {&counter_, &peeler_, &nearest_peeler_}) drawer->release();
    area_bindings_.release();
    commit_bindings_.release();
    if (++views_unused_ != views_before_freeing) return;
    layer_counts_ = {};
    depth_ = {};
    return;
  }
  views_unused_ = 0;
  if (!commit_) compile();
  gpu::TextureShape shape{.size = view.depth.size, .format = depth_format, .samples = options_.samples};
  if (depth_.size == shape.size) return;
  depth_ = context_.make_texture("peeled depth", shape);
  shape.format = layer_count_format;
  layer_counts_ = context_.make_texture("glass layers", shape);
}

void GlassPeeling::count_layers(const DrawContext& context, const SurfaceInputs& surfaces, const Step& step) {
  wgpuCommandEncoderClearBuffer(context.recorder.encoder, layer_areas_.get(), 0, layer_areas_.size);
  gpu::Attachments attachments = context.view.depth_attachment(Access::read_only);
  attachments.color = layer_counts_.view.get();
  {
    gpu::RenderPass pass(context.recorder, "peel", attachments);
    counter_.draw(pass, surfaces, step.glass);
  }
  gpu::ComputePass pass(context.recorder, "peel");
  pass.bind(0, area_bindings_.bind(surfaces.resources + gpu::Resources{{"layer_areas", layer_areas_}}));
  pass.run_pixels(find_layer_areas_, gpu::divide_up(context.view.frame.size, glm::uvec2(wgsl::AREA_TILE_PX)));
}

void GlassPeeling::peel(const DrawContext& context, const SurfaceInputs& surfaces, const Step& step) {
  const SurfaceInputs inputs =
      surfaces.with({{"peel", uniform_}, {"glass_layer_counts", layer_counts_}, {"prepass_depth", context.view.depth}});
  const bool is_farthest = step.layer == step.layer_count;
  const bool is_nearest = step.layer == 1;
  context_.write_in_order(context.recorder.encoder, uniform_, gpu::bytes_of(wgsl::Peel{step.layer, step.layer_count}));
  if (is_farthest) count_layers(context, inputs, step);
  wgpuCommandEncoderCopyBufferToBuffer(context.recorder.encoder, layer_areas_.get(), (step.layer - 1) * area_bytes,
                                       uniform_.get(), offsetof(wgsl::Peel, area), 2 * area_bytes);

  gpu::Attachments attachments =
      context.view.depth_attachment(is_farthest || is_nearest ? Access::clear : Access::keep);
  attachments.depth = depth_.view.get();
  attachments.cleared_depth = is_nearest ? 0 : 1;
  gpu::RenderPass pass(context.recorder, "peel", attachments);
  if (attachments.depth_access == Access::keep)
    pass.fill(reset_.get(), reset_bindings_.bind(inputs.resources), area_vertices);
  (is_nearest ? nearest_peeler_ : peeler_).draw(pass, inputs, step.glass);
}

void GlassPeeling::copy_presence(WGPUCommandEncoder encoder, const gpu::Buffer& into, std::uint64_t offset) const {
  wgpuCommandEncoderCopyBufferToBuffer(encoder, uniform_.get(), offsetof(wgsl::Peel, area), into.get(), offset,
                                       sizeof(std::uint32_t));
}

void GlassPeeling::commit(const DrawContext& context) {
  gpu::RenderPass(context.recorder, "peel", context.view.depth_attachment(Access::keep))
      .fill(commit_.get(), commit_bindings_.bind(context.view.resources() + resources()), area_vertices);
}

}  // namespace farol::render
