#pragma once

#include <array>
#include <memory>
#include <string>

#include "farol/renderer.hpp"
#include "gpu/bindings.hpp"
#include "gpu/passes.hpp"
#include "render/features.hpp"
#include "render/frame_uniform.hpp"
#include "render/panorama.hpp"

namespace farol::render {

/// The light from far away: a scene's environment, and the uniform light. Each part is made when it is first used.
class Surroundings {
 public:
  Surroundings(gpu::Context& context, const RendererOptions& options);

  /// Uploads and prefilters an environment that is new. `surfaces` are the features that any surface has.
  Status sync(const gpu::Recorder& recorder, const Scene& scene, const DrawOptions& options, Features surfaces);

  /// What shaders must hold, as of the last `sync`.
  [[nodiscard]] Features features() const { return features_; }
  void describe(FrameUniform& frame) const;

  /// Draws them where depth is far, or transparent black if they are not `shown`. Comes before the surfaces, in their
  /// pass, and leaves group 0 to be bound again.
  void draw_background(gpu::RenderPass& pass, bool shown, const gpu::Buffer& frame, const gpu::Buffer& exposure);

  /// Declares the next three as bindings of group 0, and how a surface is lit by them.
  static std::string wgsl();
  [[nodiscard]] const gpu::Texture& cube() const { return source_ ? cube_ : no_cube_; }
  [[nodiscard]] const gpu::Texture& albedo_table() const { return albedo_table_.handle ? albedo_table_ : black_; }
  [[nodiscard]] WGPUSampler sampler() const { return clamping_.get(); }

 private:
  gpu::Context& context_;
  const RendererOptions& options_;
  gpu::Texture black_;
  gpu::Texture no_cube_;
  Owned<WGPUSampler> clamping_;
  gpu::Bindings background_bindings_;

  std::shared_ptr<const HdrImage> source_;
  Panorama panorama_;
  gpu::Texture cube_;
  gpu::Texture albedo_table_;
  Owned<WGPUSampler> wrapping_;
  std::array<Owned<WGPURenderPipeline>, 2> background_by_shown_;
  Features features_;
  float ambient_nits_ = 0;
};

}  // namespace farol::render
