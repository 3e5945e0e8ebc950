#include "render/common/frame_wgsl.hpp"

#include <format>

#include "gpu/shaders.hpp"
#include "render/common/frame.wgsl.hpp"
#include "render/common/readings.wgsl.hpp"

namespace farol::render {

std::string frame_wgsl(const RendererOptions& options) {
  return gpu::join(
      {gpu::wgsl_sample_count(options.samples), std::format("const PREPASS = {};\n", options.prepass), wgsl::frame});
}

std::string readings_wgsl() {
  const auto show = [](std::string_view name, Show value) {
    return gpu::wgsl_constant(name, static_cast<std::uint32_t>(value));
  };
  return gpu::join({show("SHOW_SHADED", Show::shaded), show("SHOW_HEATMAP", Show::heatmap),
                    show("SHOW_CELLS", Show::cells), show("SHOW_OVERDRAW", Show::overdraw),
                    show("SHOW_ILLUMINANCE", Show::illuminance), show("SHOW_DEPTH", Show::depth),
                    show("SHOW_NORMALS", Show::normals), wgsl::readings});
}

}  // namespace farol::render
