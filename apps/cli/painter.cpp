#include "cli/painter.hpp"

#include <algorithm>

#include "cli/commands.hpp"
#include "cli/timeline.hpp"

namespace farol::cli {
namespace {

// Tests of one light that a slow device of each kind makes in a second.
constexpr double gpu_tests_per_second = 3e10;
constexpr double software_tests_per_second = 1e9;
// Drivers allow a submit two seconds.
constexpr Seconds longest_submit(2);
constexpr Seconds wanted_strip(0.1);

RendererOptions with_strategy(RendererOptions options, Culling strategy) {
  options.culling.strategy = strategy;
  return options;
}

double tests_per_second(const NativeDevice& device) {
  return device.is_software() ? software_tests_per_second : gpu_tests_per_second;
}

}  // namespace

Painter::Painter(NativeDevice& device, Subject& subject, const Arguments& arguments, Culling strategy,
                 WGPUTextureFormat format)
    : device_(device),
      subject_(subject),
      size_(arguments.size),
      workload_(estimate_workload(subject, with_strategy(arguments.renderer, strategy).culling, size_)),
      renderer_(or_fail(Renderer::create(device.get(), with_strategy(arguments.renderer, strategy)))),
      target_(or_fail(device.make_target(size_.x, size_.y, format), exit_bad_usage)),
      seconds_(arguments.seconds) {
  if (arguments.moving)
    motion_.emplace(strategy == Culling::object ? nullptr : device.get(), subject.scene.lights, subject.bounds);
  // Those lists are made on the CPU.
  if (strategy == Culling::object) workload_.to_assign *= tests_per_second(device) / software_tests_per_second;
  watched_ = !device.is_software() && strategy != Culling::object;
}

void Painter::seek(double seconds) {
  seconds_ = seconds;
  if (!motion_) return show_moment(subject_, seconds);
  motion_->edit_at_rest([&] { show_moment(subject_, seconds); });
  if (subject_.options.repeatable) motion_->rewind();
}

bool Painter::can_assign(Seconds limit) const {
  return Seconds(workload_.to_assign / tests_per_second(device_)) <=
         (watched_ ? std::min(limit, longest_submit) : limit);
}

void Painter::warm(const DrawOptions& options) {
  or_fail(device_.submit([&](WGPUCommandEncoder encoder) {
    DrawOptions warmed = options;
    if (motion_) warmed.gpu_lights = motion_->move(encoder, seconds_, nullptr);
    return renderer_.warm(encoder, subject_.scene, warmed);
  }));
  or_fail(device_.wait());
}

void Painter::submit(const Camera& camera, DrawOptions options) {
  or_fail(device_.submit([&](WGPUCommandEncoder encoder) {
    const bool starts_frame = !options.strip || options.strip->first_row == 0;
    if (motion_ && starts_frame) options.gpu_lights = motion_->move(encoder, seconds_, options.timer);
    return renderer_.draw(encoder, subject_.scene, camera, {target_.get()}, options);
  }));
}

bool Painter::draw(const Camera& camera, DrawOptions options, Seconds limit) {
  const bool needs_strips = !device_.is_software() || limit < Seconds::max();
  const double safe_rows =
      wanted_strip.count() * tests_per_second(device_) / (std::max(workload_.per_pixel, 1.0) * size_.x);
  // Rows are shaded in pairs. After cheap rows may come dear ones, so on a GPU strips grow only so far.
  const auto pairs = [&](double rows) {
    return 2 * static_cast<std::uint32_t>(std::clamp<double>(rows / 2, 1, size_.y));
  };
  const std::uint32_t most_rows = pairs(device_.is_software() ? size_.y : safe_rows * (longest_submit / wanted_strip));
  Strip strip{0, pairs(needs_strips ? safe_rows : 2.0 * size_.y)};

  Seconds spent(0);
  while (strip.first_row < size_.y) {
    if (spent > limit) return false;
    strip.row_count = std::min(strip.row_count, size_.y - strip.first_row);
    options.strip = strip;
    const Clock::time_point start = Clock::now();
    submit(camera, options);
    or_fail(device_.wait());
    const Seconds took = Clock::now() - start;
    // The first strip also compiles shaders and assigns lights.
    if (strip.first_row > 0) spent += took;
    strip = {strip.first_row + strip.row_count,
             took < wanted_strip * 2 ? std::min(2 * strip.row_count, most_rows) : strip.row_count};
  }
  return true;
}

Measurements Painter::measure() {
  Measurements measurements{.resources = renderer_.resource_use()};
  // In this order a pool that grows has done so before the lists are counted.
  DrawOptions options = subject_.options;
  for (const Show show : {Show::overdraw, Show::heatmap}) {
    options.show = show;
    draw(subject_.camera, options);
  }
  renderer_.read_statistics([&](const Statistics& statistics) { measurements.statistics = statistics; });
  or_fail(device_.wait());

  ResourceUse& resources = measurements.resources;
  const std::uint64_t light_bytes = renderer_.resource_use().light_bytes + (motion_ ? motion_->gpu_bytes() : 0);
  resources.gpu_bytes += light_bytes - resources.light_bytes;
  resources.light_bytes = light_bytes;
  return measurements;
}

float Painter::exposure() {
  float exposure = 0;
  renderer_.read_exposure([&](float read) { exposure = read; });
  or_fail(device_.wait());
  return exposure;
}

std::vector<std::uint8_t> Painter::read_texels() { return or_fail(device_.read(target_.get())); }

}  // namespace farol::cli
