#pragma once

#include <map>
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

  /// `inputs` are those of resolve.wgsl.
  void draw(const gpu::Recorder& recorder, WGPUTexture target, const Viewport& viewport, const DrawOptions& options,
            const std::vector<gpu::Resource>& inputs);

 private:
  struct Key {
    WGPUTextureFormat format;
    Show show;
    ToneMapper tone_mapper;
    bool bloom;
    bool linear_output;

    auto operator<=>(const Key&) const = default;
  };

  WGPURenderPipeline pipeline(const Key& key);

  WGPUDevice device_;
  gpu::Bindings bindings_;
  Owned<WGPUShaderModule> module_;
  std::map<Key, Owned<WGPURenderPipeline>> pipelines_;
};

}  // namespace farol::render
