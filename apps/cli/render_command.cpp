#include <algorithm>
#include <deque>
#include <format>
#include <functional>
#include <future>
#include <thread>

#include "cli/commands.hpp"
#include "cli/lights/light_text.hpp"
#include "cli/output_paths.hpp"
#include "cli/progress.hpp"
#include "cli/radiance.hpp"
#include "cli/report.hpp"
#include "cli/sequence/exposure.hpp"
#include "cli/signals.hpp"

namespace farol::cli {
namespace {

namespace fs = std::filesystem;

/// Encodes a finished picture and writes it. It may be called on any thread.
using Save = std::function<Status(const fs::path&)>;

Save draw_picture(Offscreen& offscreen, const Subject& subject, const Arguments& arguments) {
  if (arguments.output_is_exr) {
    return [image = draw_radiance(offscreen, subject, arguments.size)](const fs::path& path) {
      const DeferSignals deferred(path);
      return write_exr(path, image);
    };
  }
  offscreen.draw(subject.camera, subject.options);
  return [image = Image{arguments.size.x, arguments.size.y, offscreen.read_texels()}](const fs::path& path) {
    const DeferSignals deferred(path);
    return write_png(path, image);
  };
}

void tell_exposure(float exposure) { tell(std::format("exposure {:.4g}", exposure)); }

void render_sequence(Offscreen& offscreen, const Subject& subject, const Arguments& arguments, FrameRange frames) {
  // Bounds the memory, since each picture keeps its pixels until it is saved.
  const std::size_t max_saving = std::clamp(std::thread::hardware_concurrency(), 2U, 8U);
  std::deque<std::future<Status>> saving;
  const auto wait_until = [&](std::size_t left) {
    for (; saving.size() > left; saving.pop_front()) or_fail(saving.front().get());
  };
  Progress progress("rendering");
  for (std::uint32_t frame = frames.first; frame <= frames.last; ++frame) {
    offscreen.seek(arguments.seconds + frame / arguments.frames_per_second);
    Save save = draw_picture(offscreen, subject, arguments);
    wait_until(max_saving - 1);
    saving.push_back(std::async(std::launch::async, std::move(save), path_of_frame(arguments.output, frame)));
    progress.show((frame - frames.first + 1.0) / (frames.last - frames.first + 1));
  }
  wait_until(0);
}

struct Rendered {
  std::future<Status> saved;  ///< For a single picture: the task that saves it, which runs while the device closes.
  std::vector<std::uint32_t> walled_in_lights;
};

Rendered render(Subject& subject, const Arguments& arguments) {
  const std::optional<FrameRange>& frames = arguments.sequence;
  subject.options.repeatable = frames.has_value();
  // A demo strews some of its lamps, and is not the user's to mend.
  const bool has_lamps = has_own_lamps(subject) && !arguments.demo_name();
  NativeDevice device = open_device(arguments, needs_large_buffers(subject.scene));
  const Culling strategy = arguments.strategies.front();
  Offscreen offscreen(device, subject, arguments, strategy,
                      arguments.output_is_exr ? WGPUTextureFormat_RGBA32Float : WGPUTextureFormat_RGBA8Unorm);
  if (!offscreen.can_assign()) {
    throw Failure{
        std::format("--culling {} has so many cells and lights that the driver might reset the GPU; use clustered",
                    name_of(strategy))};
  }

  // These views should show the lists as a running program has them, after their pool has grown.
  if (arguments.draw.show == Show::heatmap || arguments.draw.show == Show::cells) offscreen.measure();
  const bool meters = !subject.options.exposure && arguments.draw.show == Show::shaded && !arguments.output_is_exr;
  Rendered rendered;
  if (frames) {
    if (meters) tell_exposure(subject.options.exposure.emplace(meter_sequence(offscreen, subject, arguments)));
    render_sequence(offscreen, subject, arguments, *frames);
  } else {
    rendered.saved = std::async(std::launch::async, draw_picture(offscreen, subject, arguments), arguments.output);
    if (meters) tell_exposure(offscreen.exposure());
  }
  if (has_lamps) rendered.walled_in_lights = offscreen.walled_in_lights();
  if (!arguments.statistics.empty()) write_statistics(arguments, to_json(offscreen.measure()));
  return rendered;
}

}  // namespace

void run_render(const Arguments& arguments) {
  Subject subject = open_subject(arguments);
  Rendered rendered = render(subject, arguments);
  for (const std::string& line : walled_in_lines(subject, rendered.walled_in_lights)) tell(line);
  if (rendered.saved.valid()) or_fail(rendered.saved.get());
}

}  // namespace farol::cli
