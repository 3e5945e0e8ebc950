#include "frontend/frame_loop.hpp"

#include <algorithm>
#include <format>
#include <utility>

#include "frontend/failure.hpp"

namespace farol::frontend {
namespace {

// Two pictures and a statistics frame keep a GPU busy without adding much latency.
constexpr std::size_t max_in_flight = 3;
// Figures that change faster than this cannot be read.
constexpr Seconds timings_interval(0.25);
constexpr Seconds statistics_interval(0.5);
constexpr Seconds idle_before_statistics(0.3);

void fit(Owned<WGPUTexture>& texture, WGPUDevice device, glm::uvec2 size) {
  if (texture && size == glm::uvec2(wgpuTextureGetWidth(texture.get()), wgpuTextureGetHeight(texture.get()))) return;
  const WGPUTextureDescriptor descriptor{.usage = WGPUTextureUsage_RenderAttachment | WGPUTextureUsage_StorageBinding |
                                                  WGPUTextureUsage_TextureBinding | WGPUTextureUsage_CopySrc,
                                         .dimension = WGPUTextureDimension_2D,
                                         .size = {size.x, size.y, 1},
                                         .format = WGPUTextureFormat_RGBA8Unorm,
                                         .mipLevelCount = 1,
                                         .sampleCount = 1};
  texture.reset(wgpuDeviceCreateTexture(device, &descriptor));
}

}  // namespace

std::uint64_t FrameLoop::start(const Picture& picture, const SceneCounts& scene_counts, Seconds now) {
  abandon_frame();
  // Discards the pass times of an abandoned frame.
  timer_.collect([](const std::vector<PassTime>&) {});
  drawable_ = false;
  const Workload workload =
      estimate_workload(scene_counts, picture.renderer.culling, picture.size, software_, picture.options.shadows);
  if (workload.to_assign > longest_submit) {
    throw Failure{std::format(
        "The strategy {} would take seconds to assign {} lights. Choose clustered, or fewer lights.",
        name_of(picture.renderer.culling.strategy), grouped(static_cast<std::uint64_t>(scene_counts.lights)))};
  }
  const bool renewed = !renderer_ || !same_settings({.renderer = picture.renderer}, {.renderer = picture_.renderer});
  if (renewed) {
    renderer_.reset();
    renderer_.emplace(or_fail(Renderer::create(device_, picture.renderer)));
  }
  // Each strip draws all the triangles again, which is slow on a software adapter, so it gets larger strips.
  if (renewed || workload != workload_)
    pacer_ = software_ ? StripPacer(workload, true, Seconds(1)) : StripPacer(workload, false);
  workload_ = workload;
  picture_ = picture;
  frame_ =
      Frame{.started = now, .number = ++pictures_started_, .timed = renewed || now - last_timed_ >= timings_interval};
  if (frame_->timed) last_timed_ = now;
  return frame_->number;
}

void FrameLoop::start_statistics_frame(Seconds now) {
  const bool at_rest = is_idle() && now - last_picture_ >= idle_before_statistics;
  if (drawable_ && !frame_ && next_statistics_view_ && (at_rest || now >= next_statistics_time_))
    frame_ = Frame{now, next_statistics_view_};
}

void FrameLoop::abandon_frame() {
  if (frame_ && frame_->timed) last_timed_ = -timings_interval;
  frame_.reset();
}

void FrameLoop::rest(Seconds now) {
  if (!in_flight_.empty() || now - last_picture_ < timings_interval || !run_started_) return;
  run_started_.reset();
  inbox_->readings.rate = 0;
  ++inbox_->readings.revision;
}

void FrameLoop::forget_statistics() {
  ++inbox_->statistics_generation;
  ++inbox_->readings.revision;
  inbox_->readings.statistics.reset();
  inbox_->readings.exposure.reset();
  next_statistics_view_.reset();
  last_timed_ = -timings_interval;
}

void FrameLoop::forget_probe() {
  ++inbox_->probe_generation;
  ++inbox_->readings.revision;
  inbox_->readings.probe.reset();
  picture_.options.probe.reset();
}

std::optional<Seconds> FrameLoop::age(Seconds now) const {
  return frame_ ? std::optional(now - frame_->started) : std::nullopt;
}

double FrameLoop::progress() const {
  return frame_ && !frame_->statistics_view ? static_cast<double>(frame_->next_row) / picture_.size.y : 1;
}

bool FrameLoop::has_room() const {
  if (in_flight_.empty()) return true;
  const bool quick = inbox_->readings.picture > 0 && inbox_->readings.frame < Seconds(0.1);
  return quick && in_flight_.size() < max_in_flight && !in_flight_.back().is_strip;
}

void FrameLoop::record(WGPUCommandEncoder encoder, LiveScene& scene, Seconds now) {
  const Strip strip = pacer_.from(frame_->next_row, picture_.size.y);
  in_flight_.push_back({.started = now, .is_strip = strip.row_count < picture_.size.y});
  if (strip.first_row == 0) frame_->started = now;
  const auto before = std::chrono::steady_clock::now();
  DrawOptions options = picture_.options;
  options.strip = strip;
  options.show = frame_->statistics_view.value_or(options.show);
  options.timer = frame_->timed ? &timer_ : nullptr;
  if (strip.first_row == 0) options.gpu_lights = scene.move_lights(encoder, options.timer);
  fit(spare_, device_, picture_.size);
  or_fail(renderer_->draw(encoder, scene.subject().scene, picture_.camera, {spare_.get()}, options));
  frame_->encoding += std::chrono::steady_clock::now() - before;
  frame_->next_row += strip.row_count;
}

bool FrameLoop::submitted() {
  if (!frame_ || frame_->next_row < picture_.size.y) return false;
  const Frame frame = *std::exchange(frame_, std::nullopt);
  in_flight_.back().completes = frame;
  if (!frame.statistics_view) {
    std::swap(shown_, spare_);
    drawable_ = true;
    // The heat map comes second, so that the pool of lists has grown before the lists are counted.
    if (!next_statistics_view_) next_statistics_view_ = Show::overdraw;
    read_after_picture(frame);
    return true;
  }
  next_statistics_time_ = Seconds::max();  // `finished` sets it, once this frame's time is known.
  if (frame.statistics_view == Show::overdraw) {
    next_statistics_view_ = Show::heatmap;
    return false;
  }
  next_statistics_view_.reset();
  renderer_->read_statistics(
      [inbox = inbox_, generation = inbox_->statistics_generation](const Statistics& statistics) {
        if (generation != inbox->statistics_generation) return;
        inbox->readings.statistics = statistics;
        ++inbox->readings.revision;
      });
  return false;
}

void FrameLoop::read_after_picture(const Frame& frame) {
  if (picture_.options.probe) {
    renderer_->read_probe([inbox = inbox_, generation = inbox_->probe_generation](PixelLights lights) {
      if (generation != inbox->probe_generation) return;
      inbox->readings.probe = std::move(lights);
      ++inbox->readings.revision;
    });
  }
  if (!frame.timed) return;
  inbox_->readings.resources = renderer_->resource_use();
  timer_.collect([inbox = inbox_](std::vector<PassTime> passes) {
    inbox->readings.passes = std::move(passes);
    ++inbox->readings.revision;
  });
  if (picture_.options.exposure || picture_.options.show != Show::shaded) return;
  renderer_->read_exposure([inbox = inbox_, generation = inbox_->statistics_generation](float exposure) {
    if (generation != inbox->statistics_generation || !(exposure > 0)) return;
    inbox->readings.exposure = exposure;
    ++inbox->readings.revision;
  });
}

void FrameLoop::finished(Seconds now) {
  const Step step = in_flight_.front();
  in_flight_.pop_front();
  // A frame's last strip may be a short remainder, so its time is not used for pacing.
  if (step.is_strip && !step.completes) pacer_.took(now - step.started);
  if (!step.completes) return;
  const Seconds took = now - step.completes->started;
  if (step.completes->statistics_view) {
    next_statistics_time_ = now + std::max(statistics_interval, 10 * took);
    return;
  }
  Readings& readings = inbox_->readings;
  last_picture_ = now;
  readings.picture = step.completes->number;
  ++run_length_;
  if (!step.completes->timed) return;
  if (run_started_ && now > *run_started_) readings.rate = run_length_ / (now - *run_started_).count();
  run_started_ = now;
  run_length_ = 0;
  readings.frame = took;
  readings.encoding = step.completes->encoding;
  ++readings.revision;
}

}  // namespace farol::frontend
