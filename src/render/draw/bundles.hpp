#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "farol/renderer.hpp"
#include "gpu/passes.hpp"
#include "render/draw/stage_drawer.hpp"

namespace farol::render {

/// Draws the opaque batches of one stage, replaying render bundles where that is cheaper than encoding the calls again.
///
/// A bundle holds a run of groups with all their objects, in view or not, so it stays valid when the camera or the
/// objects move. It is recorded the second time that it is wanted with the same bindings and pipeline.
class Bundles {
 public:
  Bundles(gpu::Context& context, const RendererOptions& options, const SurfaceShader& shader, Stage stage)
      : context_(context),
        options_(options),
        stage_(stage),
        bindings_(shader.make_view_bindings(context.device(), stage)) {}

  /// Draws the opaque batches of `inputs`, and returns the number of draw calls.
  std::uint32_t draw(gpu::RenderPass& pass, const SurfaceInputs& inputs);

 private:
  struct Release {
    void operator()(WGPURenderBundle bundle) const { wgpuRenderBundleRelease(bundle); }
    void operator()(WGPURenderBundleEncoder encoder) const { wgpuRenderBundleEncoderRelease(encoder); }
  };

  /// Consecutive groups with the same features.
  struct Run {
    std::span<const DrawGroup> groups;
    std::uint64_t vertices = 0;             ///< Of all its objects.
    WGPURenderPipeline pipeline = nullptr;  ///< The pipeline with which it was last wanted.
    std::unique_ptr<WGPURenderBundleImpl, Release> bundle;
  };

  void follow(WGPUBindGroup view, const SceneMirror& scene);
  void find_runs(const SceneMirror& scene);
  /// Null if the batches are to be drawn one by one.
  WGPURenderBundle bundle_for(Run& run, const BatchSource& source, std::span<const Batch> in_view);
  void record(Run& run, const BatchSource& source);

  gpu::Context& context_;
  const RendererOptions& options_;
  Stage stage_;
  gpu::Bindings bindings_;
  std::uint64_t grouping_ = 0;
  Owned<WGPUBindGroup> view_;  // A reference is held, so that no other bind group can reuse its address.
  std::vector<Run> runs_;
  gpu::Buffer members_;
  bool members_written_ = false;
};

}  // namespace farol::render
