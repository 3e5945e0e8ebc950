#include "frontend/frame_loop.hpp"

#include <algorithm>
#include <format>
#include <utility>

#include "frontend/failure.hpp"

namespace farol::frontend {
namespace {

// Two pictures and a frame for statistics keep a GPU busy, and the lag short.
constexpr std::size_t most_in_flight = 3;
// Any faster, and figures cannot be read.
constexpr Seconds between_timings(0.25);
constexpr Seconds between_counts(0.5);
constexpr Seconds rest_before_counting(0.3);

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

std::uint64_t FrameLoop::start(const Picture& picture, const Census& census, Seconds now) {
  give_up();
  // Drops the passes of a frame that was given up.
  timer_.collect([](const std::vector<PassTime>&) {});
  drawable_ = false;
  const Workload workload = estimate_workload(census, picture.renderer.culling, picture.size, software_);
  if (workload.to_assign > longest_submit) {
    throw Failure{
        std::format("The strategy {} would take seconds to assign {} lights. Choose clustered, or fewer lights.",
                    name_of(picture.renderer.culling.strategy), grouped(static_cast<std::uint64_t>(census.lights)))};
  }
  const bool renewed = !renderer_ || !same_settings({.renderer = picture.renderer}, {.renderer = picture_.renderer});
  if (renewed) {
    renderer_.reset();
    renderer_.emplace(or_fail(Renderer::create(device_, picture.renderer)));
  }
  // Each strip draws all the triangles again, which takes a software adapter long.
  if (renewed || workload != workload_)
    pacer_ = software_ ? StripPacer(workload, true, Seconds(1)) : StripPacer(workload, false);
  workload_ = workload;
  picture_ = picture;
  frame_ =
      Frame{.started = now, .number = ++pictures_started_, .timed = renewed || now - last_timed_ >= between_timings};
  if (frame_->timed) last_timed_ = now;
  return frame_->number;
}

void FrameLoop::start_counting(Seconds now) {
  const bool at_rest = is_idle() && now - last_picture_ >= rest_before_counting;
  if (drawable_ && !frame_ && next_count_ && (at_rest || now >= next_counting_)) frame_ = Frame{now, next_count_};
}

void FrameLoop::give_up() {
  if (frame_ && frame_->timed) last_timed_ = -between_timings;
  frame_.reset();
}

void FrameLoop::rest(Seconds now) {
  if (!in_flight_.empty() || now - last_picture_ < between_timings || !run_started_) return;
  run_started_.reset();
  inbox_->readings.rate = 0;
  ++inbox_->readings.revision;
}

void FrameLoop::forget_statistics() {
  ++inbox_->statistics_era;
  ++inbox_->readings.revision;
  inbox_->readings.statistics.reset();
  inbox_->readings.exposure.reset();
  next_count_.reset();
  last_timed_ = -between_timings;
}

void FrameLoop::forget_probe() {
  ++inbox_->probe_era;
  ++inbox_->readings.revision;
  inbox_->readings.probe.reset();
  picture_.options.probe.reset();
}

std::optional<Seconds> FrameLoop::age(Seconds now) const {
  return frame_ ? std::optional(now - frame_->started) : std::nullopt;
}

double FrameLoop::progress() const {
  return frame_ && !frame_->counts ? static_cast<double>(frame_->next_row) / picture_.size.y : 1;
}

bool FrameLoop::has_room() const {
  if (in_flight_.empty()) return true;
  const bool quick = inbox_->readings.picture > 0 && inbox_->readings.frame < Seconds(0.1);
  return quick && in_flight_.size() < most_in_flight && !in_flight_.back().is_strip;
}

void FrameLoop::record(WGPUCommandEncoder encoder, LiveScene& scene, Seconds now) {
  const Strip strip = pacer_.from(frame_->next_row, picture_.size.y);
  in_flight_.push_back({.started = now, .is_strip = strip.row_count < picture_.size.y});
  if (strip.first_row == 0) frame_->started = now;
  const auto before = std::chrono::steady_clock::now();
  DrawOptions options = picture_.options;
  options.strip = strip;
  options.show = frame_->counts.value_or(options.show);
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
  if (!frame.counts) {
    std::swap(shown_, spare_);
    drawable_ = true;
    // In this order a pool that grows has done so before the lists are counted.
    if (!next_count_) next_count_ = Show::overdraw;
    read_after_picture(frame);
    return true;
  }
  next_counting_ = Seconds::max();  // Until it is known how long this one took.
  if (frame.counts == Show::overdraw) {
    next_count_ = Show::heatmap;
    return false;
  }
  next_count_.reset();
  renderer_->read_statistics([inbox = inbox_, era = inbox_->statistics_era](const Statistics& statistics) {
    if (era != inbox->statistics_era) return;
    inbox->readings.statistics = statistics;
    ++inbox->readings.revision;
  });
  return false;
}

void FrameLoop::read_after_picture(const Frame& frame) {
  if (picture_.options.probe) {
    renderer_->read_probe([inbox = inbox_, era = inbox_->probe_era](PixelLights lights) {
      if (era != inbox->probe_era) return;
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
  renderer_->read_exposure([inbox = inbox_, era = inbox_->statistics_era](float exposure) {
    if (era != inbox->statistics_era || !(exposure > 0)) return;
    inbox->readings.exposure = exposure;
    ++inbox->readings.revision;
  });
}

void FrameLoop::finished(Seconds now) {
  const Step step = in_flight_.front();
  in_flight_.pop_front();
  // A frame's last strip is what was left over, and says nothing of a whole one.
  if (step.is_strip && !step.completes) pacer_.took(now - step.started);
  if (!step.completes) return;
  const Seconds took = now - step.completes->started;
  if (step.completes->counts) {
    next_counting_ = now + std::max(between_counts, 10 * took);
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
