#include <format>

#include "cli/commands.hpp"
#include "cli/radiance.hpp"
#include "cli/report.hpp"

namespace farol::cli {

void run_render(const Arguments& arguments) {
  or_fail(check_writable(arguments.output));
  if (!arguments.statistics.empty()) or_fail(check_writable(arguments.statistics));
  Subject subject = load_subject(arguments);
  NativeDevice device = open_device(arguments);
  const Culling strategy = arguments.strategies.front();
  Painter painter(device, subject, arguments, strategy,
                  arguments.output_is_exr ? WGPUTextureFormat_RGBA32Float : WGPUTextureFormat_RGBA8Unorm);
  if (!painter.can_assign()) {
    throw Failure{
        std::format("--culling {} has so many cells and lights that the driver might reset the GPU; use clustered",
                    name_of(strategy))};
  }

  // The views of lists show them as a running program has them, once their pool has grown.
  if (arguments.show == Show::heatmap || arguments.show == Show::cells) painter.measure();
  if (arguments.output_is_exr) {
    or_fail(write_exr(arguments.output, draw_radiance(painter, subject, arguments.size)));
  } else {
    painter.draw(subject.camera, subject.options);
    if (!subject.options.exposure && arguments.show == Show::shaded)
      tell(std::format("exposure {:.4g}", painter.exposure()));
    or_fail(write_png(arguments.output, {arguments.size.x, arguments.size.y, painter.read_texels()}));
  }
  if (!arguments.statistics.empty()) or_fail(write_file(arguments.statistics, to_json(painter.measure())));
}

}  // namespace farol::cli
