#pragma once

#include <map>
#include <optional>
#include <utility>

#include "farol/renderer.hpp"
#include "render/diagnostics/light_probe.hpp"
#include "render/diagnostics/pixel_counts.hpp"
#include "render/environment/environment.hpp"
#include "render/lighting/light_lists.hpp"
#include "render/opaque/opaque_pass.hpp"
#include "render/opaque/prepass.hpp"
#include "render/post/bloom.hpp"
#include "render/post/depth_output.hpp"
#include "render/post/exposure.hpp"
#include "render/post/metering_round.hpp"
#include "render/post/resolve.hpp"
#include "render/shading_features.hpp"
#include "render/shadows/shadows.hpp"
#include "render/transparency/transparent_pass.hpp"

namespace farol::render {

/// What one of the host's views keeps from frame to frame.
struct ViewHistory {
  ShadowHistory shadows;
  ExposureHistory exposure;
};

/// Holds a renderer's passes, and connects them. Its arguments have been checked.
class Frame {
 public:
  Frame(WGPUDevice device, const RendererOptions& options, SurfaceShader shader)
      : options_(options), context_(device, staging_bytes), shader_(std::move(shader)) {}

  Status warm(const gpu::Recorder& recorder, const Scene& scene, DrawOptions options);
  Status draw(const gpu::Recorder& recorder, const Scene& scene, const Camera& camera, const Target& target,
              const Viewport& viewport, DrawOptions options);

  void read_statistics(std::function<void(Statistics)> done);
  void read_exposure(std::function<void(float)> done, std::uint32_t view_index);
  void read_probe(std::function<void(PixelLights)> done) const { probe_.read(std::move(done)); }
  void read_walled_in_lights(std::function<void(std::vector<std::uint32_t>)> done);
  [[nodiscard]] ResourceUse resource_use() const;

 private:
  // Enough for the uniforms of thousands of views, or for the instances of a million visible objects.
  static constexpr std::uint64_t staging_bytes = 4 << 20;

  /// What a scene's upload leaves for its views.
  struct Uploaded {
    EnvironmentLight environment;
    ViewPipelines pipelines;
  };

  /// What the passes before shading leave for the rest, which may come in later strips.
  struct PreparedView {
    const View& view;
    SurfaceInputs surfaces;
    bool has_environment = false;
    MeteringRound metering_round = MeteringRound::none;
  };

  Result<Uploaded> upload(const gpu::Recorder& recorder, const Scene& scene, const DrawOptions& options,
                          bool mirrored_view);
  PreparedView prepare(const DrawContext& context, const Scene& scene, const Uploaded& uploaded);
  void shade(const DrawContext& context, const PreparedView& prepared, const StripWork& work);
  /// Shades some rows of a step, in the metering round and in the final one. They return the number of draw calls.
  std::uint32_t shade_for_meter(const DrawContext& context, const PreparedView& prepared, const StepRows& rows);
  std::uint32_t shade_final(const DrawContext& context, const PreparedView& prepared, const StepRows& rows);
  void meter(const DrawContext& context, const PreparedView& prepared);
  void finish(const DrawContext& context, const PreparedView& prepared, const Target& target);
  /// Diagnostic frames have a history apart from their view's, so that gathering statistics leaves that as it is.
  ViewHistory& history_of(std::uint32_t view_index, Show show) {
    return histories_[{view_index, show != Show::shaded}];
  }
  ViewHistory& history_of(const DrawOptions& options) { return history_of(options.view_index, options.show); }

  RendererOptions options_;
  gpu::Context context_;
  SurfaceShader shader_;

  // The scene on the GPU.
  lights::Lighting lighting_{context_.device(), options_.culling, options_.samples};
  SceneMirror mirror_{context_};
  Environment environment_{context_};
  SurfacePipelines pipelines_{context_.device(), options_, shader_, mirror_.materials()};

  // The passes.
  ViewSetup view_setup_{context_, options_};
  DrawList draw_list_{context_, mirror_};
  Prepass prepass_{context_, options_, shader_};
  LightLists light_lists_{context_.device(), options_, shader_, lighting_};
  Shadows shadows_{context_, options_, shader_, lighting_};
  Exposure exposure_{context_, options_, Shadows::feature(options_), Shadows::recorded_feature()};
  OpaquePass opaque_{context_, options_, shader_};
  TransparentPass transparent_{context_, options_, shader_};
  PixelCounts pixel_counts_{context_, options_};
  LightProbe probe_{context_, options_, Shadows::feature(options_)};
  Bloom bloom_{context_, options_};
  DepthOutput depth_output_{context_, options_};
  Resolve resolve_{context_, options_};

  std::map<std::pair<std::uint32_t, bool>, ViewHistory> histories_;

  // The view that is being drawn, or was last.
  StripSequence strips_;
  std::optional<PreparedView> prepared_;
  std::uint32_t draw_calls_ = 0;
};

}  // namespace farol::render
