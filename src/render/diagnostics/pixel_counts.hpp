#pragma once

#include <array>
#include <cstdint>
#include <memory>

#include "render/common/view.hpp"

namespace farol::render {

/// The statistics that are sums over pixels. It makes no pipeline or buffer until it is first used.
class PixelCounts {
 public:
  PixelCounts(gpu::Context& context, const RendererOptions& options);

  /// Sums a frame that shows the heat map or overdraw, and ignores any other.
  void record(const DrawContext& context);

  /// Fills in the statistics that come from pixels, when the device reports finished work.
  void read(std::shared_ptr<Statistics> into);

 private:
  struct Count {
    gpu::Kernel kernel;
    gpu::Buffer rows;
    std::uint32_t row_count = 0;
  };

  gpu::Context& context_;
  const RendererOptions& options_;
  gpu::Bindings bindings_;
  std::array<Count, 2> counts_;
};

}  // namespace farol::render
