#include "render/shadows/visibility_pass.hpp"

#include <algorithm>
#include <cmath>

#include "gpu/shaders.hpp"
#include "render/common/frame_wgsl.hpp"
#include "render/shadows/depth_receivers.wgsl.hpp"
#include "render/shadows/visibility_pass.wgsl.hpp"
#include "render/shadows/visibility_records.wgsl.hpp"

namespace farol::render {
namespace {

namespace binding = gpu::binding;

// A point with more records than this gets none, so that a few such points cannot fill the pool.
constexpr std::uint32_t max_records = 64;
constexpr std::uint64_t max_pool_bytes = 128 << 20;
// With MSAA, a pixel on an edge has a record for each sample. This allows for one pixel in six.
constexpr double edge_records_per_pixel = 0.65;
// And this for lists that are longer than expected.
constexpr double spare_records_per_pixel = 0.1;
// Edges take a larger share of a small picture.
constexpr double spare_records = 100'000;

}  // namespace

VisibilityPass::VisibilityPass(gpu::Context& context, const RendererOptions& options, const ShadingFeature& tracing)
    : context_(context),
      samples_(options.samples),
      bindings_(context.device(), WGPUShaderStage_Compute,
                tracing.bindings + gpu::BindingList{frame_binding(), binding::uniform("rows", "vec2u"),
                                                    binding::uniform("sample_doubt_px", "f32"),
                                                    binding::depth_texture("prepass_depth", options.samples),
                                                    binding::storage_texture("visibility_heads", visibility_format),
                                                    binding::writable_storage("visibility_pool", "array<vec4u>"),
                                                    binding::writable_storage("pool_cursor", "atomic<u32>")}),
      rows_(context, "visibility rows"),
      cursor_(context.make_buffer("visibility cursor", 0)) {
  const auto module = gpu::make_module(
      context.device(), "visibility",
      gpu::join({frame_wgsl(options), gpu::wgsl_items(), gpu::wgsl_constant("MAX_RECORDS", max_records),
                 bindings_.wgsl(0), tracing.wgsl, wgsl::depth_receivers, wgsl::visibility_records,
                 wgsl::visibility_pass}));
  trace_pixels_ = gpu::make_kernel(context.device(), module.get(), "trace_pixels", {bindings_.layout()});
  trace_jobs_ = gpu::make_kernel(context.device(), module.get(), "trace_jobs", {bindings_.layout()});
}

gpu::Resources VisibilityPass::plan(const DrawContext& context, double entries_per_point) {
  if (const glm::uvec2 size = context.view.depth.size; size != heads_.size) {
    heads_ =
        context_.make_texture("visibility", {.size = size, .format = visibility_format, .usage = computed_usage});
  }
  const double records_per_point = std::ceil(entries_per_point / (samples_ > 1 ? 32 : 96));
  const double per_pixel = spare_records_per_pixel + (records_per_point > 1 ? records_per_point : 0) +
                           (samples_ > 1 ? edge_records_per_pixel * records_per_point : 0);
  const double pixel_count = static_cast<double>(heads_.size.x) * heads_.size.y;
  const double records = per_pixel * pixel_count + std::min(spare_records, 4 * pixel_count);
  const auto most_bytes = static_cast<double>(std::min(max_pool_bytes, context_.max_storage_bytes()));
  context_.fit(pool_, "visibility records", static_cast<std::uint64_t>(std::min(records * sizeof(glm::uvec4), most_bytes)));
  return {{"visibility_heads", heads_}, {"visibility_pool", pool_}};
}

void VisibilityPass::record(const DrawContext& context, const gpu::Resources& inputs, Strip rows) {
  if (rows.first_row == 0) wgpuCommandEncoderClearBuffer(context.recorder.encoder, cursor_.get(), 0, cursor_.size);
  const gpu::Buffer& uniform = rows_.write(context.recorder, {rows.first_row, rows.first_row + rows.row_count});
  gpu::ComputePass pass(context.recorder, "rays");
  pass.bind(0, bindings_.bind(inputs + gpu::Resources{{"rows", uniform}, {"pool_cursor", cursor_}}));
  pass.run_pixels(trace_pixels_, {context.view.frame.size.x, rows.row_count});
  pass.run_items(trace_jobs_, static_cast<std::uint32_t>(pool_.size / sizeof(glm::uvec4)));
}

}  // namespace farol::render
