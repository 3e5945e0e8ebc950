#include "cli/offscreen.hpp"

#include <algorithm>

#include "frontend/timeline.hpp"

namespace farol::cli {
namespace {

RendererOptions with_strategy(RendererOptions options, Culling strategy) {
  options.culling.strategy = strategy;
  return options;
}

}  // namespace

Offscreen::Offscreen(NativeDevice& device, Subject& subject, const Arguments& arguments, Culling strategy,
                     WGPUTextureFormat format)
    : device_(device),
      subject_(subject),
      size_(arguments.size),
      workload_(estimate_workload(SceneCounts(subject), with_strategy(arguments.renderer, strategy).culling, size_,
                                  device.is_software(), subject.options.shadows)),
      renderer_(or_fail(Renderer::create(device.get(), with_strategy(arguments.renderer, strategy)))),
      target_(or_fail(device.make_target(size_.x, size_.y, format))),
      seconds_(arguments.seconds) {
  if (arguments.moving) {
    motion_.emplace(moves_on_gpu(strategy) ? device.get() : nullptr, subject.scene.lights, subject.bounds);
  }
  has_watchdog_ = !device.is_software() && strategy != Culling::object;
}

void Offscreen::seek(double seconds) {
  seconds_ = seconds;
  if (!motion_) return show_moment(subject_, seconds);
  motion_->edit_at_rest([&] { show_moment(subject_, seconds); });
  if (subject_.options.repeatable) motion_->rewind();
}

void Offscreen::resize(glm::uvec2 size) {
  size_ = size;
  target_ = or_fail(device_.make_target(size.x, size.y, wgpuTextureGetFormat(target_.get())));
  target_view_.reset(wgpuTextureCreateView(target_.get(), nullptr));
}

bool Offscreen::can_assign(Seconds limit) const {
  return workload_.to_assign <= (has_watchdog_ ? std::min(limit, longest_submit) : limit);
}

void Offscreen::warm(const DrawOptions& options) {
  or_fail(device_.submit([&](WGPUCommandEncoder encoder) {
    DrawOptions warmed = options;
    if (motion_) warmed.gpu_lights = motion_->move(encoder, seconds_, nullptr);
    return renderer_.warm(encoder, subject_.scene, warmed);
  }));
  or_fail(device_.wait());
}

void Offscreen::submit(const Camera& camera, DrawOptions options) {
  or_fail(device_.submit([&](WGPUCommandEncoder encoder) {
    const bool starts_frame = !options.strip || options.strip->first_row == 0;
    if (motion_ && starts_frame) options.gpu_lights = motion_->move(encoder, seconds_, options.timer);
    return renderer_.draw(encoder, subject_.scene, camera, {.texture = target_.get(), .view = target_view_.get()},
                          options);
  }));
}

bool Offscreen::draw(const Camera& camera, DrawOptions options, Seconds limit) {
  const bool needs_strips = !device_.is_software() || limit < Seconds::max();
  StripPacer pacer(workload_, device_.is_software());
  Seconds spent(0);
  for (std::uint32_t row = 0; row < size_.y; row += options.strip->row_count) {
    if (spent > limit) return false;
    options.strip = needs_strips ? pacer.from(row, size_.y) : Strip{0, size_.y};
    const Clock::time_point start = Clock::now();
    submit(camera, options);
    or_fail(device_.wait());
    const Seconds took = Clock::now() - start;
    // The first strip also compiles shaders and assigns lights.
    if (row > 0) spent += took;
    pacer.took(took);
  }
  return true;
}

Measurements Offscreen::measure() {
  Measurements measurements{.resources = renderer_.resource_use()};
  // The heat map comes second, so that the pool of lists has grown before the lists are counted.
  DrawOptions options = subject_.options;
  for (const Show show : {Show::overdraw, Show::heatmap}) {
    options.show = show;
    draw(subject_.camera, options);
  }
  measurements.statistics = statistics();

  ResourceUse& resources = measurements.resources;
  const std::uint64_t light_bytes = renderer_.resource_use().light_bytes + (motion_ ? motion_->gpu_bytes() : 0);
  resources.gpu_bytes += light_bytes - resources.light_bytes;
  resources.light_bytes = light_bytes;
  return measurements;
}

Statistics Offscreen::statistics() {
  Statistics statistics;
  renderer_.read_statistics([&](const Statistics& read) { statistics = read; });
  or_fail(device_.wait());
  return statistics;
}

std::vector<std::uint32_t> Offscreen::walled_in_lights() {
  std::vector<std::uint32_t> slots;
  renderer_.read_walled_in_lights([&](std::vector<std::uint32_t> read) { slots = std::move(read); });
  or_fail(device_.wait());
  return slots;
}

float Offscreen::exposure() {
  float exposure = 0;
  renderer_.read_exposure([&](float read) { exposure = read; });
  or_fail(device_.wait());
  return exposure;
}

std::vector<std::uint8_t> Offscreen::read_texels() { return or_fail(device_.read(target_.get())); }

}  // namespace farol::cli
