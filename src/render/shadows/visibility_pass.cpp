#include "render/shadows/visibility_pass.hpp"

#include <algorithm>
#include <cmath>

#include "gpu/shaders.hpp"
#include "render/common/frame_wgsl.hpp"
#include "render/shadows/depth_receivers.wgsl.hpp"
#include "render/shadows/pool_use.wgsl.hpp"
#include "render/shadows/record_tracing.wgsl.hpp"
#include "render/shadows/visibility_pass.wgsl.hpp"
#include "render/shadows/visibility_records.wgsl.hpp"

namespace farol::render {
namespace {

namespace binding = gpu::binding;

// A point with more records than this gets none, so that a few such points cannot fill the pool.
constexpr std::uint32_t max_records = 255;
constexpr std::uint64_t max_pool_bytes = 128 << 20;
// With MSAA, a pixel on an edge has a record for each sample. This allows for one pixel in six.
constexpr double edge_records_per_pixel = 0.65;
// And this for lists that are longer than expected.
constexpr double spare_records_per_pixel = 0.1;
// Edges take a larger share of a small picture.
constexpr double spare_records = 1'500'000;
// The pool grows to this multiple of what was wanted.
constexpr double room_to_grow = 1.5;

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
                                                    binding::writable_storage("pool_use", "PoolUse")}),
      module_(gpu::make_module(
          context.device(), "visibility",
          gpu::join({frame_wgsl(options), gpu::wgsl_items(), gpu::wgsl_constant("MAX_RECORDS", max_records),
                     bindings_.wgsl(0), tracing.wgsl, wgsl::depth_receivers, wgsl::visibility_records, wgsl::pool_use,
                     wgsl::record_tracing, wgsl::visibility_pass}))),
      rows_(context, "visibility rows"),
      watch_(context) {}

gpu::Kernel VisibilityPass::compile(std::string_view entry_point, bool averages_leftovers) const {
  return gpu::make_kernel(context_.device(), module_.get(), entry_point, {bindings_.layout()},
                          {{"USES_MAPS", needs_.maps ? 1.0 : 0.0},
                           {"BVH_HAS_MASKS", needs_.masks ? 1.0 : 0.0},
                           {"AVERAGES_LEFTOVERS", averages_leftovers ? 1.0 : 0.0}});
}

void VisibilityPass::warm(Needs needs) {
  needs_ = needs;
  Kernels& kernels = kernels_[needs];
  if (!kernels.trace_pixels) kernels = {.trace_pixels = compile("trace_pixels"), .trace_jobs = compile("trace_jobs")};
}

double VisibilityPass::expected_records(double entries_per_point) const {
  const double records_per_point = std::ceil(entries_per_point / (samples_ > 1 ? 32 : 96));
  const double per_pixel = spare_records_per_pixel + (records_per_point > 1 ? records_per_point : 0) +
                           (samples_ > 1 ? edge_records_per_pixel * records_per_point : 0);
  const double pixel_count = static_cast<double>(heads_.size.x) * heads_.size.y;
  return per_pixel * pixel_count + std::min(spare_records, 4 * pixel_count);
}

gpu::Resources VisibilityPass::plan(const DrawContext& context, const Load& load) {
  if (const glm::uvec2 size = context.view.depth.size; size != heads_.size) {
    heads_ = context_.make_texture("visibility", {.size = size, .format = visibility_format, .usage = computed_usage});
    watch_.distrust();
  }
  if (load.lights_identity != trusted_load_.lights_identity ||
      load.entries_per_point > 1.25 * trusted_load_.entries_per_point + 1) {
    trusted_load_ = load;
    watch_.distrust();
  }
  trusted_load_.entries_per_point = std::min(trusted_load_.entries_per_point, load.entries_per_point);
  watch_.update(pool_.size / sizeof(glm::uvec4));
  has_room_ = watch_.has_room() && !context.options.repeatable && context.options.show == Show::shaded;

  const double records = std::max(expected_records(load.entries_per_point), room_to_grow * watch_.most_wanted());
  const auto most_bytes = static_cast<double>(std::min(max_pool_bytes, context_.max_storage_bytes()));
  context_.fit(pool_, "visibility records",
               static_cast<std::uint64_t>(std::min(records * sizeof(glm::uvec4), most_bytes)));
  return {{"visibility_heads", heads_}, {"visibility_pool", pool_}};
}

void VisibilityPass::record(const DrawContext& context, const gpu::Resources& inputs, Strip rows) {
  Kernels& kernels = kernels_[needs_];
  if (has_room_ && !kernels.trace_and_average_pixels) kernels.trace_and_average_pixels = compile("trace_pixels", true);
  if (rows.first_row == 0) {
    wgpuCommandEncoderClearBuffer(context.recorder.encoder, watch_.buffer().get(), 0, sizeof(wgsl::PoolUse::cursor));
  }
  const gpu::Buffer& uniform = rows_.write(context.recorder, {rows.first_row, rows.first_row + rows.row_count});
  gpu::ComputePass pass(context.recorder, "rays");
  pass.bind(0, bindings_.bind(inputs + gpu::Resources{{"rows", uniform}, {"pool_use", watch_.buffer()}}));
  pass.run_pixels(has_room_ ? kernels.trace_and_average_pixels : kernels.trace_pixels,
                  {context.view.frame.size.x, rows.row_count});
  pass.run_items(kernels.trace_jobs, static_cast<std::uint32_t>(pool_.size / sizeof(glm::uvec4)));
}

}  // namespace farol::render
