#pragma once

#include <map>
#include <optional>
#include <string>

#include "gpu/uniform.hpp"
#include "render/common/view.hpp"
#include "render/post/resolve.wgsl.hpp"

namespace farol::render {

/// Refuses a target that cannot be drawn into. Returns the viewport.
Result<Viewport> check(const Target& target);

/// The last pass: resolves MSAA, tone maps, and writes the host's target.
class Resolve {
 public:
  Resolve(gpu::Context& context, const RendererOptions& options);

  /// Starts the compile that `record` will wait for.
  void warm(WGPUTexture target, const DrawOptions& options) { pipeline_for(target, options); }

  /// `inputs` hold the view's resources, its final exposure and its bloom.
  void record(const DrawContext& context, const Target& target, const gpu::Resources& inputs);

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
  gpu::Uniform<wgsl::ResolveSettings> settings_;
  gpu::Bindings bindings_;
  std::string source_;
  std::map<Key, Pipeline> pipelines_;
};

}  // namespace farol::render
