#include "frontend/light_motion.hpp"

#include <algorithm>
#include <string>

#include "farol/light_reach.hpp"
#include "frontend/failure.hpp"
#include "frontend/light_motion.wgsl.hpp"

namespace farol::frontend {
namespace {

constexpr std::uint32_t workgroup_size = 256;

glm::vec3 sway(std::size_t light, double seconds) {
  constexpr double radians_per_second = 3;
  return 0.1 * glm::sin(radians_per_second * seconds + glm::dvec3(light, (light + 11) % 64, (light + 30) % 64));
}

}  // namespace

LightMotion::LightMotion(WGPUDevice device, LightSet& lights, const Bounds& scene_bounds)
    : lights_(lights),
      at_rest_(std::exchange(lights, {})),
      longest_reach_(scene_bounds.empty() ? 1 : glm::length(scene_bounds.size()) / 2) {
  const std::span<const Light> records = at_rest_.slots();
  if (!device || records.empty()) {
    rewind();
    or_fail(lights_.append(moved_));
    return;
  }

  queue_.reset(wgpuDeviceGetQueue(device));
  const WGPUBufferDescriptor records_buffer{.usage = WGPUBufferUsage_Storage | WGPUBufferUsage_CopyDst,
                                            .size = records.size_bytes()};
  const WGPUBufferDescriptor steps_buffer{.usage = WGPUBufferUsage_Uniform | WGPUBufferUsage_CopyDst,
                                          .size = sizeof(Steps)};
  records_.reset(wgpuDeviceCreateBuffer(device, &records_buffer));
  steps_.reset(wgpuDeviceCreateBuffer(device, &steps_buffer));
  rewind();

  const std::string source = std::string(light_record_wgsl()) + std::string(wgsl::light_motion);
  const WGPUShaderSourceWGSL wgsl{.chain = {.sType = WGPUSType_ShaderSourceWGSL}, .code = to_wgpu(source)};
  const WGPUShaderModuleDescriptor module_descriptor{.nextInChain = &wgsl.chain};
  const Owned<WGPUShaderModule> module(wgpuDeviceCreateShaderModule(device, &module_descriptor));
  const WGPUComputePipelineDescriptor kernel{.compute = {.module = module.get(), .entryPoint = to_wgpu("drift")}};
  kernel_.reset(wgpuDeviceCreateComputePipeline(device, &kernel));

  const Owned<WGPUBindGroupLayout> layout(wgpuComputePipelineGetBindGroupLayout(kernel_.get(), 0));
  const std::array entries{WGPUBindGroupEntry{.binding = 0, .buffer = records_.get(), .size = WGPU_WHOLE_SIZE},
                           WGPUBindGroupEntry{.binding = 1, .buffer = steps_.get(), .size = WGPU_WHOLE_SIZE}};
  const WGPUBindGroupDescriptor group{.layout = layout.get(), .entryCount = entries.size(), .entries = entries.data()};
  group_.reset(wgpuDeviceCreateBindGroup(device, &group));
}

LightMotion::~LightMotion() { lights_ = std::move(at_rest_); }

void LightMotion::edit_at_rest(const std::function<void()>& edit) {
  const Revision before = at_rest_.revision();
  std::swap(lights_, at_rest_);
  try {
    edit();
  } catch (...) {
    std::swap(lights_, at_rest_);
    throw;
  }
  std::swap(lights_, at_rest_);
  if (at_rest_.revision() != before) rewind();
}

void LightMotion::rewind() {
  const std::span<const Light> records = at_rest_.slots();
  seconds_ = 0;
  rewound_ = true;
  if (!records_) return moved_.assign(records.begin(), records.end());
  wgpuQueueWriteBuffer(queue_.get(), records_.get(), 0, records.data(), records.size_bytes());
  gpu_lights_ = {.buffer = records_.get(),
                 .count = at_rest_.slot_count(),
                 .overlap = estimate_overlap(records),
                 .spots = std::ranges::count(records, LightKind::spot, &Light::kind) > 0,
                 .directional = std::ranges::count(records, LightKind::directional, &Light::kind) > 0,
                 .layers = std::ranges::count(records, all_layers, &Light::layers) < std::ssize(records)};
}

GpuLights LightMotion::move(WGPUCommandEncoder encoder, double seconds, PassTimer* timer) {
  // Not rewriting unmoved lights keeps their shadow maps cached.
  if (!kernel_ && seconds == seconds_ && !rewound_) return {};
  rewound_ = false;
  Steps steps;
  for (std::size_t i = 0; i < steps.size(); ++i) steps[i] = {sway(i, seconds) - sway(i, seconds_), longest_reach_};
  seconds_ = seconds;
  if (!kernel_) {
    for (std::size_t i = 0; i < moved_.size(); ++i) {
      moved_[i].position += glm::vec3(steps[i % steps.size()]) * std::min(moved_[i].range, longest_reach_);
    }
    or_fail(lights_.update(0, moved_));
    return {};
  }

  wgpuQueueWriteBuffer(queue_.get(), steps_.get(), 0, steps.data(), sizeof steps);
  const auto queries = timer ? timer->add_pass("motion") : std::nullopt;
  WGPUComputePassTimestampWrites writes{};
  if (queries)
    writes = {
        .querySet = queries->set, .beginningOfPassWriteIndex = queries->begin, .endOfPassWriteIndex = queries->end};
  const WGPUComputePassDescriptor descriptor{.timestampWrites = queries ? &writes : nullptr};
  const Owned<WGPUComputePassEncoder> pass(wgpuCommandEncoderBeginComputePass(encoder, &descriptor));
  wgpuComputePassEncoderSetPipeline(pass.get(), kernel_.get());
  wgpuComputePassEncoderSetBindGroup(pass.get(), 0, group_.get(), 0, nullptr);
  wgpuComputePassEncoderDispatchWorkgroups(pass.get(), (gpu_lights_.count + workgroup_size - 1) / workgroup_size, 1, 1);
  wgpuComputePassEncoderEnd(pass.get());
  return gpu_lights_;
}

}  // namespace farol::frontend
