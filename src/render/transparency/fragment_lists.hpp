#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "gpu/uniform.hpp"
#include "render/draw/stage_drawer.hpp"
#include "render/transparency/fragment_layout.wgsl.hpp"
#include "render/transparency/glass_peeling.hpp"

namespace farol::render {

/// Order-independent transparency, for the blended objects that no order of drawing gets right: see
/// fragment_lists.wgsl. The lists hold one band of rows at a time, so their size does not grow with the picture's.
class FragmentLists {
 public:
  /// How shading reads the lists, and how they are filled.
  static ShadingFeature feature();
  static ShadingFeature filling_feature();

  FragmentLists(gpu::Context& context, const RendererOptions& options, const SurfaceShader& shader);

  /// Makes room for a view's unsortable objects. After some views without any, that room is freed. Returns the
  /// resources of `feature` with empty lists, for all other surfaces.
  gpu::Resources plan(const DrawContext& context, const DrawList& list);
  /// What takes the place of those resources for the blended surfaces behind the glass that was peeled last.
  gpu::Resources behind_glass(const DrawContext& context, const GlassPeeling& peeling);
  /// Blends some of the unsortable batches of the view that was planned. Returns the number of draw calls.
  std::uint32_t record(const DrawContext& context, const SurfaceInputs& surfaces, std::span<const Batch> batches,
                       Strip rows);

 private:
  wgsl::FragmentLayout make_room(std::span<const BlendedShape> shapes, glm::uvec2 size);
  void compile_overflow_kernels();
  void fill_lists(const DrawContext& context, const SurfaceInputs& surfaces, std::span<const Batch> batches,
                  const Viewport& band);
  /// The parts of some rows that the objects may cover.
  [[nodiscard]] std::vector<Viewport> bands_of(Strip rows) const;

  gpu::Context& context_;
  std::uint32_t samples_;
  wgsl::FragmentLayout layout_;
  gpu::Uniform<wgsl::FragmentLayout> uniform_;
  gpu::Uniform<wgsl::FragmentLayout> behind_glass_uniform_;
  StageDrawer lister_;
  StageDrawer attenuator_;
  StageDrawer shader_;
  gpu::Bindings overflow_bindings_;
  gpu::Kernel count_lengths_;
  gpu::Kernel reserve_scratch_;
  gpu::Kernel keep_tail_nearness_;
  gpu::Buffer round_;
  gpu::Buffer no_lists_;
  gpu::Buffer lists_;
  Viewport area_;
  std::uint32_t band_rows_ = 0;
  std::uint32_t views_unused_ = 0;
};

}  // namespace farol::render
