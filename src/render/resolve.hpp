#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "farol/renderer.hpp"
#include "gpu/bindings.hpp"
#include "gpu/passes.hpp"

namespace farol::render {

/// Refuses a target that cannot be drawn into. Returns the viewport.
Result<Viewport> check(const Target& target);

/// The last pass: resolves MSAA, tone maps, and writes the host's target.
class Resolve {
 public:
  Resolve(gpu::Context& context, const RendererOptions& options);

  /// Starts the compile that `draw` will wait for.
  void warm(WGPUTexture target, const DrawOptions& options) { pipeline_for(target, options); }

  /// `inputs` are those of resolve.wgsl.
  void draw(const gpu::Recorder& recorder, const Target& target, const Viewport& viewport, const DrawOptions& options,
            const std::vector<gpu::Resource>& inputs);

 private:
  struct Key {
    WGPUTextureFormat format;
    Show show;
    ToneMapper tone_mapper;
    bool bloom;
    bool linear_output;
    bool storable;
    bool transparent;
    bool dither;

    auto operator<=>(const Key&) const = default;
  };

  /// One of the two.
  struct Pipeline {
    Owned<WGPURenderPipeline> fragment;
    gpu::Kernel kernel;
    std::optional<gpu::Bindings> output;
  };

  [[nodiscard]] Pipeline compile(const Key& key) const;
  Pipeline& pipeline_for(WGPUTexture target, const DrawOptions& options);

  WGPUDevice device_;
  gpu::Bindings bindings_;
  std::string source_;
  std::map<Key, Pipeline> pipelines_;
};

}  // namespace farol::render
