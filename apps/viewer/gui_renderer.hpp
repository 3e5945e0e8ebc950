#pragma once

#include <imgui.h>

#include <map>
#include <vector>

#include "farol/webgpu.hpp"

namespace farol::viewer {

/// Dear ImGui's back end for WebGPU. It needs the current ImGui context for all its life.
class GuiRenderer {
 public:
  GuiRenderer(WGPUDevice device, WGPUTextureFormat format);
  GuiRenderer(const GuiRenderer&) = delete;
  GuiRenderer& operator=(const GuiRenderer&) = delete;
  ~GuiRenderer();

  /// ImGui's identifier for a texture that can be sampled.
  static ImTextureID id_of(WGPUTexture texture) { return reinterpret_cast<ImTextureID>(texture); }

  /// Uploads a frame's textures and triangles. Returns whether they differ from the last frame's.
  bool upload(const ImDrawData& frame);
  /// Clears the target, and draws the frame that was uploaded.
  void draw(WGPUCommandEncoder encoder, const ImDrawData& frame, WGPUTexture target);

 private:
  void update(ImTextureData& texture);
  void write(Owned<WGPUBuffer>& buffer, WGPUBufferUsage usage, const void* bytes, std::size_t size);
  [[nodiscard]] Owned<WGPUBindGroup> bind(WGPUTexture texture) const;

  WGPUDevice device_;
  Owned<WGPUQueue> queue_;
  Owned<WGPURenderPipeline> pipeline_;
  Owned<WGPUSampler> sampler_;
  Owned<WGPUBuffer> uniform_;
  Owned<WGPUBuffer> vertex_buffer_;
  Owned<WGPUBuffer> index_buffer_;
  std::map<ImTextureData*, Owned<WGPUTexture>> textures_;
  std::vector<ImDrawVert> vertices_;
};

}  // namespace farol::viewer
