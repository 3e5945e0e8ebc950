#pragma once

#include <glm/glm.hpp>
#include <optional>

#include "farol/renderer.hpp"
#include "gpu/bindings.hpp"
#include "gpu/uniform.hpp"
#include "lights/lists/view.hpp"
#include "render/common/frame.wgsl.hpp"
#include "render/common/targets.hpp"

namespace farol::render {

/// A camera, and the textures that its picture is drawn in. It stays as it is while that picture is drawn.
struct View {
  Projection projection;
  Viewport target_viewport;  ///< Where the picture goes in the host's target.
  lights::View culling;      ///< Holds the matrices, and the picture's area in `color` and `depth`.
  lights::ViewGeometry geometry;
  wgsl::Frame frame;
  bool is_mirrored;  ///< Whether triangles that face the camera turn clockwise on the screen.
  bool has_prepass;
  const gpu::Buffer& frame_uniform;
  const gpu::Buffer& sample_doubt;  ///< See sample_doubt.hpp.
  const gpu::Texture& color;
  const gpu::Texture& depth;

  /// Under the names `frame`, `sample_doubt_px`, `color` and `depth`.
  [[nodiscard]] gpu::Resources resources() const {
    return {{"frame", frame_uniform}, {"sample_doubt_px", sample_doubt}, {"color", color}, {"depth", depth}};
  }
  [[nodiscard]] gpu::Attachments depth_attachment(gpu::Access access) const;
  /// For shading some of the rows. After a prepass, depth is only read.
  [[nodiscard]] gpu::Attachments shading_attachments(Strip rows, gpu::Access access) const;
};

inline bool shows_shadows(Show show) { return show == Show::shaded || show == Show::illuminance; }

/// What every pass is given.
struct DrawContext {
  const gpu::Recorder& recorder;
  const DrawOptions& options;
  const View& view;
};

/// Owns the frame's uniform and the textures, which all views share.
class ViewSetup {
 public:
  ViewSetup(gpu::Context& context, const RendererOptions& options)
      : context_(context), options_(options), uniform_(context, "frame"), targets_(context, options.samples) {}

  /// The view lasts until the next call.
  const View& record(const gpu::Recorder& recorder, const Camera& camera, const Viewport& target_viewport);

 private:
  gpu::Context& context_;
  const RendererOptions& options_;
  gpu::Buffer sample_doubt_;
  gpu::Uniform<wgsl::Frame> uniform_;
  Targets targets_;
  std::optional<View> view_;
};

}  // namespace farol::render
