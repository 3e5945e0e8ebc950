#include "render/fragment_lists.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "gpu/shaders.hpp"
#include "render/fragment_lists.wgsl.hpp"
#include "render/fragment_order.wgsl.hpp"

namespace farol::render {
namespace {

// Each fragment reads the whole of its pixel's list, so the cost goes with the square of this.
constexpr std::uint32_t longest_list = 128;
// Each band draws the objects again.
constexpr std::uint32_t most_bands = 32;
// The largest binding that every device has.
constexpr double most_words = (128 << 20) / double{sizeof(std::uint32_t)};
constexpr std::uint32_t words_per_pixel = 2;
constexpr std::uint32_t words_per_fragment = 5;
// Where the memory allows, a band has room for so many times its estimate, and for so many fragments at least.
constexpr double spare_room = 4;
constexpr double fewest_fragments = 1 << 20;
constexpr std::uint32_t views_before_freeing = 64;

/// About how many fragments a shape has for each pixel of its area.
double fragments_per_pixel(const BlendedShape& shape, double pixels, std::uint32_t samples) {
  // A mesh that covers itself has more layers in some places than on average, and from some sides, and in some poses.
  const double layers =
      shape.layers.fronts_in_order ? shape.layers.mean_count : std::max(2 * shape.layers.mean_count, 8.0F);
  if (samples == 1) return layers;
  // Triangles share the pixels along their edges.
  const double corners_per_fragment = static_cast<double>(shape.layers.corner_count) / (layers * pixels);
  return layers * std::min<double>(1 + 2 * std::sqrt(corners_per_fragment), samples);
}

/// About the most fragments that a row of pixels has.
double fullest_row(std::span<const BlendedShape> shapes, glm::uvec2 size, std::uint32_t samples) {
  std::array<double, 64> rows{};
  const glm::uvec2 cells(1, rows.size());
  for (const BlendedShape& shape : shapes) {
    const glm::dvec2 extent = shape.area.last_of(size) + 1U - shape.area.first_of(size);
    const double fragments = extent.x * fragments_per_pixel(shape, extent.x * extent.y, samples);
    for (std::uint32_t row = shape.area.first_of(cells).y; row <= shape.area.last_of(cells).y; ++row)
      rows[row] += fragments;
  }
  return std::ranges::max(rows);
}

}  // namespace

FragmentLists::FragmentLists(gpu::Context& context, const RendererOptions& options)
    : context_(context),
      samples_(options.samples),
      filling_bindings_(context.device(), WGPUShaderStage_Fragment,
                        {gpu::Slot::writable_storage, gpu::depth_slot(options.samples)}, 3),
      none_(context.make_buffer("no fragment lists", 0)) {}

void FragmentLists::plan(std::span<const BlendedShape> shapes, FrameUniform& uniform) {
  if (shapes.empty()) {
    filling_bindings_.release();
    if (++views_unused_ == views_before_freeing) buffer_ = {};
    return;
  }
  views_unused_ = 0;
  ScreenArea area;
  for (const BlendedShape& shape : shapes) area.include(shape.area);
  area_ = area.pixels_of(uniform.size);
  const double full_row = static_cast<double>(longest_list) * area_.width;
  const double row_fragments = std::min(fullest_row(shapes, uniform.size, samples_), full_row);
  const double rows_that_fit = most_words / (words_per_pixel * area_.width + words_per_fragment * row_fragments);
  // The pixels' own words may take no more than half of the room.
  const double fewest_bands = 2.0 * words_per_pixel * area_.width * area_.height / most_words;
  const double band_count =
      std::ceil(std::max(std::min<double>(area_.height / rows_that_fit, most_bands), fewest_bands));
  band_rows_ = gpu::divide_up(area_.height, static_cast<std::uint32_t>(band_count));

  const double wanted =
      std::min(std::max(spare_room * row_fragments * band_rows_, fewest_fragments), full_row * band_rows_);
  const std::uint32_t first_fragment = 1 + words_per_pixel * area_.width * band_rows_;
  const double words = std::min(first_fragment + words_per_fragment * wanted, most_words);
  uniform.tangle = {.origin = {area_.x, area_.y},
                    .band_size = {area_.width, band_rows_},
                    .first_fragment_word = first_fragment,
                    .fragment_capacity = static_cast<std::uint32_t>((words - first_fragment) / words_per_fragment)};
  // It never shrinks, as the next view may need more again.
  const std::uint64_t bytes = static_cast<std::uint64_t>(words) * sizeof(std::uint32_t);
  if (bytes > buffer_.size) context_.fit(buffer_, "fragment lists", bytes);
}

std::vector<Viewport> FragmentLists::bands_of(Strip strip) const {
  std::vector<Viewport> bands;
  const std::uint32_t end = std::min(strip.first_row + strip.row_count, area_.y + area_.height);
  for (std::uint32_t row = std::max(strip.first_row, area_.y); row < end; row += band_rows_) {
    bands.push_back({area_.x, row, area_.width, std::min(band_rows_, end - row)});
  }
  return bands;
}

WGPUBindGroup FragmentLists::begin_band(const gpu::Recorder& recorder, const gpu::Texture& depth) {
  const std::uint64_t words = 1 + std::uint64_t{words_per_pixel} * area_.width * band_rows_;
  wgpuCommandEncoderClearBuffer(recorder.encoder, buffer_.get(), 0, words * sizeof(std::uint32_t));
  return filling_bindings_.bind({buffer_, depth});
}

std::string FragmentLists::wgsl() {
  return gpu::join({gpu::wgsl_constant("LONGEST_FRAGMENT_LIST", longest_list),
                    gpu::wgsl_constant("WORDS_PER_PIXEL", words_per_pixel), wgsl::fragment_lists,
                    wgsl::fragment_order});
}

}  // namespace farol::render
