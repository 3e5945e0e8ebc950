#pragma once

#include <cstdint>

#include "render/common/strips.hpp"
#include "render/transparency/backdrop.hpp"
#include "render/transparency/fragment_lists.hpp"
#include "render/transparency/glass_peeling.hpp"

namespace farol::render {

/// Shades the glass and the blended surfaces that the opaque pass leaves, one transmission step at a time.
class TransparentPass {
 public:
  TransparentPass(gpu::Context& context, const RendererOptions& options, const SurfaceShader& shader)
      : backdrop_(context, options),
        peeling_(context, options, shader),
        fragment_lists_(context, options, shader),
        depth_(context.device(), shader, Stage::depth),
        shader_(context.device(), shader, Stage::shade) {}

  /// Makes room for a view. Returns the resources of the features of `Backdrop` and `FragmentLists`.
  gpu::Resources plan(const DrawContext& context, const DrawList& list);
  /// Returns the number of draw calls.
  std::uint32_t record(const DrawContext& context, const SurfaceInputs& surfaces, const StepRows& rows);

 private:
  std::uint32_t record_glass(const DrawContext& context, const SurfaceInputs& surfaces, const StepRows& rows);
  std::uint32_t record_blended(const DrawContext& context, const SurfaceInputs& surfaces,
                               const DrawList::BlendedBatches& blended, Strip rows);
  std::uint32_t record_sorted(const DrawContext& context, const SurfaceInputs& surfaces, std::span<const Batch> batches,
                              Strip rows);

  Backdrop backdrop_;
  GlassPeeling peeling_;
  FragmentLists fragment_lists_;
  StageDrawer depth_;
  StageDrawer shader_;
};

}  // namespace farol::render
