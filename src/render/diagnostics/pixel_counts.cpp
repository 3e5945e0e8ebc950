#include "render/diagnostics/pixel_counts.hpp"

#include <algorithm>
#include <cstring>

#include "gpu/readback.hpp"
#include "gpu/shaders.hpp"
#include "render/common/frame_wgsl.hpp"
#include "render/diagnostics/pixel_counts.wgsl.hpp"

namespace farol::render {
namespace {

using wgsl::RowCounts;

void summarise(std::span<const std::byte> bytes, Statistics& sums) {
  double opaque_pixels = 0;
  double covered_pixels = 0;
  for (std::size_t at = 0; at + sizeof(RowCounts) <= bytes.size(); at += sizeof(RowCounts)) {
    RowCounts row{};
    std::memcpy(&row, &bytes[at], sizeof row);
    sums.listed_per_pixel += row.listed.x + 2048.0 * row.listed.y;
    sums.reaching_per_pixel += row.reaching.x + 2048.0 * row.reaching.y;
    sums.longest_list = std::max(sums.longest_list, row.longest_list);
    sums.fallback_share += row.fallback_pixels;
    sums.overdraw += row.shadings;
    opaque_pixels += row.opaque_pixels;
    covered_pixels += row.covered_pixels;
  }
  for (double* mean : {&sums.listed_per_pixel, &sums.reaching_per_pixel, &sums.fallback_share})
    *mean /= std::max(opaque_pixels, 1.0);
  sums.overdraw /= std::max(covered_pixels, 1.0);
}

}  // namespace

PixelCounts::PixelCounts(gpu::Context& context, const RendererOptions& options)
    : context_(context),
      options_(options),
      bindings_(context.device(), WGPUShaderStage_Compute,
                {frame_binding(), gpu::binding::texture("color", options.samples),
                 gpu::binding::writable_storage("rows", "array<RowCounts>")}) {}

void PixelCounts::record(const DrawContext& context) {
  const Show show = context.options.show;
  const std::uint32_t height = context.view.frame.size.y;
  if (show != Show::heatmap && show != Show::overdraw) return;
  Count& count = counts_[show == Show::overdraw ? 1 : 0];
  if (!count.kernel) {
    const auto module = gpu::make_module(
        context_.device(), "pixel counts",
        gpu::join({gpu::wgsl_items(), frame_wgsl(options_), readings_wgsl(), bindings_.wgsl(0), wgsl::pixel_counts}));
    count.kernel = gpu::make_kernel(context_.device(), module.get(), "count_row", {bindings_.layout()},
                                    {{"SHOW", static_cast<double>(show)}});
  }
  count.row_count = height;
  context_.fit(count.rows, "pixel counts", height * sizeof(RowCounts));
  gpu::ComputePass pass(context.recorder, "statistics");
  pass.bind(0, bindings_.bind(context.view.resources() + gpu::Resources{{"rows", count.rows}}));
  pass.run_items(count.kernel, height);
}

void PixelCounts::read(std::shared_ptr<Statistics> into) {
  const auto copy = [&](WGPUCommandEncoder encoder, WGPUBuffer buffer) {
    std::uint64_t offset = 0;
    for (const Count& count : counts_) {
      const std::uint64_t size = count.row_count * sizeof(RowCounts);
      if (size > 0) wgpuCommandEncoderCopyBufferToBuffer(encoder, count.rows.get(), 0, buffer, offset, size);
      offset += size;
    }
  };
  const std::uint32_t rows = std::max(counts_[0].row_count + counts_[1].row_count, 1U);
  gpu::read_back(context_.device(), rows * sizeof(RowCounts), copy,
                 [into = std::move(into)](std::span<const std::byte> bytes) { summarise(bytes, *into); });
}

}  // namespace farol::render
