#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "gpu/bindings.hpp"
#include "gpu/passes.hpp"
#include "render/frame_uniform.hpp"
#include "render/tangle.hpp"

namespace farol::render {

/// The room in which each pixel lists the tangled fragments that cover it: see fragment_lists.wgsl. It holds one band
/// of rows at a time, so its size does not grow with the picture's.
class FragmentLists {
 public:
  FragmentLists(gpu::Context& context, const RendererOptions& options);

  /// Makes room for a view's tangled shapes, and completes its uniform. After some views without any, it is freed.
  void plan(std::span<const BlendedShape> shapes, FrameUniform& uniform);
  /// The parts of a strip that the shapes may cover.
  [[nodiscard]] std::vector<Viewport> bands_of(Strip strip) const;
  /// Empties the lists, and returns group 1 for filling them.
  WGPUBindGroup begin_band(const gpu::Recorder& recorder, const gpu::Texture& depth);

  [[nodiscard]] const gpu::Buffer& buffer() const { return buffer_; }
  /// Stands for the lists where none are to be read.
  [[nodiscard]] const gpu::Buffer& none() const { return none_; }
  [[nodiscard]] WGPUBindGroupLayout filling_layout() const { return filling_bindings_.layout(); }
  /// It reads the lists in group 1, after the shadows' bindings.
  static std::string wgsl();

 private:
  gpu::Context& context_;
  std::uint32_t samples_;
  gpu::Bindings filling_bindings_;
  gpu::Buffer none_;
  gpu::Buffer buffer_;
  Viewport area_;
  std::uint32_t band_rows_ = 0;
  std::uint32_t views_unused_ = 0;
};

}  // namespace farol::render
