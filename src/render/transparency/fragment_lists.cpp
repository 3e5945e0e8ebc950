#include "render/transparency/fragment_lists.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "gpu/shaders.hpp"
#include "render/transparency/fragment_lists.wgsl.hpp"
#include "render/transparency/fragment_order.wgsl.hpp"
#include "render/transparency/fragment_overflow.wgsl.hpp"

namespace farol::render {
namespace {

constexpr std::uint32_t longest_list = wgsl::LONGEST_FRAGMENT_LIST;
// Each band draws the objects again, so their number is limited.
constexpr std::uint32_t most_bands = 32;
// The largest binding that every device has.
constexpr double most_words = (128 << 20) / double{sizeof(std::uint32_t)};
// For its list and for its tail.
constexpr std::uint32_t words_per_pixel = 2 * wgsl::WORDS_PER_PIXEL;
constexpr std::uint32_t words_per_fragment = wgsl::WORDS_PER_FRAGMENT;
static_assert(most_words / words_per_fragment < 1U << wgsl::FRAGMENT_LINK_BITS);
static_assert(Object::max_count <= 1U << (16 + 32 - wgsl::FRAGMENT_LINK_BITS));
// Where the memory allows, a band has room for this multiple of its estimate, and for at least this many fragments.
constexpr double spare_room = 4;
constexpr double fewest_fragments = 1 << 20;
constexpr std::uint32_t views_before_freeing = 64;

constexpr WGPUShaderStage drawing_stages = WGPUShaderStage_Vertex | WGPUShaderStage_Fragment;

gpu::Binding layout_binding() { return gpu::binding::uniform("fragment_layout", "FragmentLayout"); }
gpu::Binding filled_binding() { return gpu::binding::writable_storage("filled_lists", "array<atomic<u32>>"); }

/// About how many fragments a shape has for each pixel of its area.
double fragments_per_pixel(const BlendedShape& shape, double pixels, std::uint32_t samples) {
  // A mesh that covers itself has more layers in some places than on average, and from some sides, and in some poses.
  const double layers = shape.self_overlap.fronts_in_order ? shape.self_overlap.mean_count
                                                           : std::max(2 * shape.self_overlap.mean_count, 8.0F);
  if (samples == 1) return layers;
  // Triangles share the pixels along their edges.
  const double corners_per_fragment = static_cast<double>(shape.self_overlap.corner_count) / (layers * pixels);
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

ShadingFeature FragmentLists::feature() {
  return {gpu::join({wgsl::fragment_layout, wgsl::fragment_lists, wgsl::fragment_order}),
          {layout_binding().visible_to(drawing_stages), gpu::binding::storage("fragment_lists", "array<u32>")},
          {Stage::attenuate, Stage::shade}};
}

ShadingFeature FragmentLists::filling_feature() {
  return {.bindings = {layout_binding().visible_to(drawing_stages), filled_binding(),
                       gpu::binding::storage("listing_round", "u32").visible_to(drawing_stages)},
          .stages = {Stage::list_fragments}};
}

FragmentLists::FragmentLists(gpu::Context& context, const RendererOptions& options, const SurfaceShader& shader)
    : context_(context),
      samples_(options.samples),
      uniform_(context, "fragment layout"),
      behind_glass_uniform_(context, "fragment layout behind glass"),
      lister_(context.device(), shader, Stage::list_fragments),
      attenuator_(context.device(), shader, Stage::attenuate),
      shader_(context.device(), shader, Stage::shade),
      overflow_bindings_(context.device(), WGPUShaderStage_Compute,
                         {layout_binding(), filled_binding(), gpu::binding::writable_storage("listing_round", "u32")}),
      round_(context.make_buffer("listing round", sizeof(std::uint32_t))),
      no_lists_(context.make_buffer("no fragment lists", 0)) {}

gpu::Resources FragmentLists::plan(const DrawContext& context, const DrawList& list) {
  layout_ = {};
  if (list.unsortable_shapes().empty()) {
    for (StageDrawer* drawer : {&lister_, &attenuator_, &shader_}) drawer->release();
    overflow_bindings_.release();
    if (++views_unused_ == views_before_freeing) lists_ = {};
  } else {
    views_unused_ = 0;
    if (!count_lengths_) compile_overflow_kernels();
    layout_ = make_room(list.unsortable_shapes(), context.view.frame.size);
    const auto [nearest, farthest] = context.view.geometry.depths_of(list.bounds());
    layout_.depth_beyond_all = static_cast<float>(2 * (std::abs(nearest) + std::abs(farthest)));
  }
  return {{"fragment_layout", uniform_.write(context.recorder, layout_)}, {"fragment_lists", no_lists_}};
}

gpu::Resources FragmentLists::behind_glass(const DrawContext& context, const GlassPeeling& peeling) {
  wgsl::FragmentLayout layout = layout_;
  layout.is_behind_glass = 1;
  const gpu::Buffer& uniform = behind_glass_uniform_.write(context.recorder, layout);
  peeling.copy_presence(context.recorder.encoder, uniform, offsetof(wgsl::FragmentLayout, glass_presence));
  return {{"fragment_layout", uniform}, {"prepass_depth", peeling.depth()}};
}

void FragmentLists::compile_overflow_kernels() {
  WGPUDevice device = context_.device();
  const auto module = gpu::make_module(
      device, "fragment overflow",
      gpu::join({gpu::wgsl_items(), overflow_bindings_.wgsl(0), wgsl::fragment_layout, wgsl::fragment_overflow}));
  count_lengths_ = gpu::make_kernel(device, module.get(), "count_lengths", {overflow_bindings_.layout()});
  reserve_scratch_ = gpu::make_kernel(device, module.get(), "reserve_scratch", {overflow_bindings_.layout()});
  keep_tail_nearness_ = gpu::make_kernel(device, module.get(), "keep_tail_nearness", {overflow_bindings_.layout()});
}

wgsl::FragmentLayout FragmentLists::make_room(std::span<const BlendedShape> shapes, glm::uvec2 size) {
  ScreenArea area;
  for (const BlendedShape& shape : shapes) area.include(shape.area);
  area_ = area.pixels_of(size);
  const double full_row = static_cast<double>(longest_list) * area_.width;
  const double row_fragments = std::min(fullest_row(shapes, size, samples_), full_row);
  const double rows_that_fit = most_words / (words_per_pixel * area_.width + words_per_fragment * row_fragments);
  // The pixels' own words may take no more than half of the room.
  const double fewest_bands = 2.0 * words_per_pixel * area_.width * area_.height / most_words;
  const double band_count =
      std::ceil(std::max(std::min<double>(area_.height / rows_that_fit, most_bands), fewest_bands));
  band_rows_ = gpu::divide_up(area_.height, static_cast<std::uint32_t>(band_count));

  const double wanted =
      std::min(std::max(spare_room * row_fragments * band_rows_, fewest_fragments), full_row * band_rows_);
  const std::uint32_t first_fragment = wgsl::HEADER_WORDS + words_per_pixel * area_.width * band_rows_;
  const double words = std::min(first_fragment + words_per_fragment * wanted, most_words);
  // It never shrinks, as the next view may need more again.
  const std::uint64_t bytes = static_cast<std::uint64_t>(words) * sizeof(std::uint32_t);
  if (bytes > lists_.size) context_.fit(lists_, "fragment lists", bytes);
  return {.origin = {area_.x, area_.y},
          .band_size = {area_.width, band_rows_},
          .first_fragment_word = first_fragment,
          .fragment_capacity = static_cast<std::uint32_t>((words - first_fragment) / words_per_fragment)};
}

std::vector<Viewport> FragmentLists::bands_of(Strip rows) const {
  std::vector<Viewport> bands;
  const std::uint32_t end = std::min(rows.first_row + rows.row_count, area_.y + area_.height);
  for (std::uint32_t row = std::max(rows.first_row, area_.y); row < end; row += band_rows_) {
    bands.push_back({area_.x, row, area_.width, std::min(band_rows_, end - row)});
  }
  return bands;
}

void FragmentLists::fill_lists(const DrawContext& context, const SurfaceInputs& surfaces,
                               std::span<const Batch> batches, const Viewport& band) {
  const gpu::Recorder& recorder = context.recorder;
  const std::uint32_t pixels = area_.width * band_rows_;
  gpu::Attachments attachments = context.view.depth_attachment(gpu::Access::read_only);
  attachments.scissor = band;
  const auto draw_round = [&] {
    gpu::RenderPass pass(recorder, "fragments", attachments);
    lister_.draw(pass, surfaces, batches);
  };
  const auto run = [&](const gpu::Kernel& kernel) {
    gpu::ComputePass pass(recorder, "fragments");
    pass.bind(0, overflow_bindings_.bind(surfaces.resources));
    pass.run_items(kernel, wgsl::OVERFLOW_THREADS);
  };
  const std::uint64_t cleared_words = wgsl::HEADER_WORDS + std::uint64_t{wgsl::WORDS_PER_PIXEL} * pixels;
  wgpuCommandEncoderClearBuffer(recorder.encoder, lists_.get(), 0, cleared_words * sizeof(std::uint32_t));
  wgpuCommandEncoderClearBuffer(recorder.encoder, round_.get(), 0, round_.size);
  draw_round();
  run(count_lengths_);
  run(reserve_scratch_);
  draw_round();
  run(keep_tail_nearness_);
  draw_round();
}

std::uint32_t FragmentLists::record(const DrawContext& context, const SurfaceInputs& surfaces,
                                    std::span<const Batch> batches, Strip rows) {
  if (batches.empty()) return 0;
  const SurfaceInputs listed =
      surfaces.with({{"filled_lists", lists_}, {"fragment_lists", lists_}, {"listing_round", round_}});
  gpu::Attachments attachments = context.view.shading_attachments(rows, gpu::Access::keep);
  attachments.depth_access = gpu::Access::read_only;
  std::uint32_t draw_calls = 0;
  for (const Viewport& band : bands_of(rows)) {
    const std::vector<Batch> in_band = surfaces.list.within(batches, band, context.view.frame.size);
    if (in_band.empty()) continue;
    fill_lists(context, listed, in_band, band);
    attachments.scissor = band;
    gpu::RenderPass pass(context.recorder, "blend", attachments);
    if (context.options.show == Show::shaded) attenuator_.draw(pass, listed, in_band);
    draw_calls += shader_.draw(pass, listed, in_band);
  }
  return draw_calls;
}

}  // namespace farol::render
