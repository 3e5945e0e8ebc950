#include <algorithm>
#include <deque>
#include <format>
#include <functional>
#include <future>
#include <thread>

#include "cli/commands.hpp"
#include "cli/median.hpp"
#include "cli/output_paths.hpp"
#include "cli/progress.hpp"
#include "cli/radiance.hpp"
#include "cli/report.hpp"
#include "cli/signals.hpp"

namespace farol::cli {
namespace {

namespace fs = std::filesystem;

/// Encodes a drawn picture and writes it, on any thread.
using Save = std::function<Status(const fs::path&)>;

Save draw_picture(Painter& painter, const Subject& subject, const Arguments& arguments) {
  if (arguments.output_is_exr) {
    return [image = draw_radiance(painter, subject, arguments.size)](const fs::path& path) {
      const DeferSignals deferred(path);
      return write_exr(path, image);
    };
  }
  painter.draw(subject.camera, subject.options);
  return [image = Image{arguments.size.x, arguments.size.y, painter.read_texels()}](const fs::path& path) {
    const DeferSignals deferred(path);
    return write_png(path, image);
  };
}

/// The median over moments of the whole show, whichever frames of it this run draws.
float meter_show(Painter& painter, const Subject& subject, const Arguments& arguments) {
  const double length =
      std::max(subject.scene.animations.seconds(subject.playback), arguments.turntable_seconds.value_or(0));
  std::vector<float> exposures(length > 0 ? 5 : 1);
  for (std::size_t i = 0; i < exposures.size(); ++i) {
    painter.seek(length * (static_cast<double>(i) + 0.5) / static_cast<double>(exposures.size()));
    painter.draw(subject.camera, subject.options);
    exposures[i] = painter.exposure();
  }
  return median(exposures);
}

void tell_exposure(float exposure) { tell(std::format("exposure {:.4g}", exposure)); }

std::uint32_t unshadowed_lights(Painter& painter, const Subject& subject) {
  return subject.options.shadows ? painter.statistics().unshadowed_lights : 0;
}

void tell_unshadowed(std::uint32_t count) {
  if (count > 0) tell(std::format("too many lights cast shadows, so the {} that matter least have none", count));
}

void render_sequence(Painter& painter, const Subject& subject, const Arguments& arguments, FrameRange frames) {
  // Each picture that waits holds its pixels.
  const std::size_t max_saving = std::clamp(std::thread::hardware_concurrency(), 2U, 8U);
  std::deque<std::future<Status>> saving;
  const auto wait_until = [&](std::size_t left) {
    for (; saving.size() > left; saving.pop_front()) or_fail(saving.front().get());
  };
  std::uint32_t most_unshadowed = 0;
  std::optional<Progress> progress("rendering");
  for (std::uint32_t frame = frames.first; frame <= frames.last; ++frame) {
    painter.seek(arguments.seconds + frame / arguments.frames_per_second);
    Save save = draw_picture(painter, subject, arguments);
    most_unshadowed = std::max(most_unshadowed, unshadowed_lights(painter, subject));
    wait_until(max_saving - 1);
    saving.push_back(std::async(std::launch::async, std::move(save), path_of_frame(arguments.output, frame)));
    progress->show((frame - frames.first + 1.0) / (frames.last - frames.first + 1));
  }
  wait_until(0);
  progress.reset();
  tell_unshadowed(most_unshadowed);
}

/// Returns a single picture's saving, which goes on while the device closes.
std::future<Status> render(const Arguments& arguments) {
  const std::optional<FrameRange>& frames = arguments.sequence;
  Subject subject = open_subject(arguments);
  subject.options.repeatable = frames.has_value();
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
  if (arguments.draw.show == Show::heatmap || arguments.draw.show == Show::cells) painter.measure();
  const bool meters = !subject.options.exposure && arguments.draw.show == Show::shaded && !arguments.output_is_exr;
  std::future<Status> saved;
  if (frames) {
    if (meters) tell_exposure(subject.options.exposure.emplace(meter_show(painter, subject, arguments)));
    render_sequence(painter, subject, arguments, *frames);
  } else {
    saved = std::async(std::launch::async, draw_picture(painter, subject, arguments), arguments.output);
    if (meters) tell_exposure(painter.exposure());
    tell_unshadowed(unshadowed_lights(painter, subject));
  }
  if (!arguments.statistics.empty()) write_statistics(arguments, to_json(painter.measure()));
  return saved;
}

}  // namespace

void run_render(const Arguments& arguments) {
  if (std::future<Status> saved = render(arguments); saved.valid()) or_fail(saved.get());
}

}  // namespace farol::cli
