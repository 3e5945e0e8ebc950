#include "farol/native_device.hpp"

#include <algorithm>
#include <cstring>
#include <deque>
#include <format>
#include <mutex>
#include <optional>

#include "gpu/context.hpp"
#include "gpu/platform.hpp"
#include "gpu/readback.hpp"
#include "gpu/upload_pacer.hpp"
#include "native/adapter.hpp"

namespace farol {

struct NativeDevice::State {
  State() = default;
  State(const State&) = delete;
  State& operator=(const State&) = delete;
  ~State() { gpu::set_upload_flush(device.get(), nullptr); }

  // Pipelines compile on other threads, which report their errors here too.
  std::mutex fault_mutex;
  std::optional<Error> first_fault;

  native::Adapter adapter;
  Owned<WGPUDevice> device;
  Owned<WGPUQueue> queue;
  std::deque<std::uint64_t> unfinished;

  void report(std::string_view what, WGPUStringView message) {
    const std::scoped_lock lock(fault_mutex);
    if (!first_fault) first_fault = Error{std::format("{}: {}", what, from_wgpu(message))};
  }

  Status health() {
    const std::scoped_lock lock(fault_mutex);
    return first_fault ? Status(*first_fault) : Status();
  }

  Status flush_uploads() {
    if (Status healthy = health(); !healthy) return healthy;
    // Any submit takes the queue's pending writes with it.
    gpu::submit(device.get(), [](WGPUCommandEncoder) {});
    gpu::wait_for(device.get(), {});
    return health();
  }
};

Result<NativeDevice> NativeDevice::open(const NativeDeviceOptions& options) {
  Result<native::Adapter> adapter = native::find_adapter();
  if (!adapter) return adapter.error();
  auto state = std::make_unique<State>();
  state->adapter = *std::move(adapter);
  WGPUAdapter handle = state->adapter.handle.get();

  // A limit with every bit set is left at its default.
  WGPULimits limits;
  std::memset(&limits, 0xFF, sizeof limits);
  limits.nextInChain = nullptr;
  WGPULimits largest{};
  wgpuAdapterGetLimits(handle, &largest);
  if (options.large_targets) limits.maxTextureDimension2D = largest.maxTextureDimension2D;
  if (options.large_buffers) {
    // Shaders index a buffer's words with 29 bits.
    constexpr std::uint64_t most_bytes = std::uint64_t{2} << 30;
    limits.maxBufferSize = std::min(largest.maxBufferSize, most_bytes);
    limits.maxStorageBufferBindingSize = std::min(largest.maxStorageBufferBindingSize, most_bytes);
  }
  const WGPUFeatureName timestamps = WGPUFeatureName_TimestampQuery;
  const auto on_lost = [](const WGPUDevice*, WGPUDeviceLostReason, WGPUStringView message, void* into, void*) {
    static_cast<State*>(into)->report("the GPU device was lost", message);
  };
  const auto on_error = [](const WGPUDevice*, WGPUErrorType type, WGPUStringView message, void* into, void*) {
    static_cast<State*>(into)->report(
        type == WGPUErrorType_OutOfMemory ? "the GPU is out of memory" : "the GPU device failed", message);
  };
  const WGPUDeviceDescriptor descriptor{
      .requiredFeatureCount = options.timestamps && wgpuAdapterHasFeature(handle, timestamps) ? 1U : 0U,
      .requiredFeatures = &timestamps,
      .requiredLimits = &limits,
      .deviceLostCallbackInfo = {.mode = WGPUCallbackMode_AllowSpontaneous,
                                 .callback = on_lost,
                                 .userdata1 = state.get()},
      .uncapturedErrorCallbackInfo = {.callback = on_error, .userdata1 = state.get()}};
  const auto on_device = [](WGPURequestDeviceStatus, WGPUDevice device, WGPUStringView message, void* into, void*) {
    static_cast<State*>(into)->device.reset(device);
    if (!device) static_cast<State*>(into)->report("the GPU device could not be opened", message);
  };
  wgpuAdapterRequestDevice(
      handle, &descriptor,
      {.mode = WGPUCallbackMode_AllowSpontaneous, .callback = on_device, .userdata1 = state.get()});
  if (Status health = state->health(); !health) return health.error();
  state->queue.reset(wgpuDeviceGetQueue(state->device.get()));
  gpu::set_upload_flush(state->device.get(), [opened = state.get()] { return opened->flush_uploads(); });
  return NativeDevice(std::move(state));
}

NativeDevice::NativeDevice(std::unique_ptr<State> state) : state_(std::move(state)) {}
NativeDevice::NativeDevice(NativeDevice&&) noexcept = default;
NativeDevice& NativeDevice::operator=(NativeDevice&&) noexcept = default;
NativeDevice::~NativeDevice() = default;

WGPUDevice NativeDevice::get() const { return state_->device.get(); }
WGPUInstance NativeDevice::instance() const { return state_->adapter.instance.get(); }
WGPUAdapter NativeDevice::adapter() const { return state_->adapter.handle.get(); }
const std::string& NativeDevice::adapter_name() const { return state_->adapter.name; }
bool NativeDevice::is_software() const { return state_->adapter.software; }

Status NativeDevice::submit(const std::function<Status(WGPUCommandEncoder)>& record) {
  // A lost device is reported only by the next call on it, so the encoder is made before the check.
  const Owned<WGPUCommandEncoder> encoder(wgpuDeviceCreateCommandEncoder(get(), nullptr));
  if (Status health = state_->health(); !health) return health;
  Status recorded = record(encoder.get());
  const Owned<WGPUCommandBuffer> commands(wgpuCommandEncoderFinish(encoder.get(), nullptr));
  // wgpu-native aborts the process on a submit that is invalid.
  if (Status health = state_->health(); !health) return health;
  // The commands are submitted even if `record` failed, since a renderer assumes that what it has encoded will run.
  state_->unfinished.push_back(gpu::submit_numbered(state_->queue.get(), commands.get()));
  return recorded;
}

Status NativeDevice::wait(std::size_t in_flight) {
  if (Status health = state_->health(); !health) return health;
  auto& unfinished = state_->unfinished;
  if (in_flight == 0) {
    gpu::wait_for(get(), {});
    unfinished.clear();
  }
  for (; unfinished.size() > in_flight; unfinished.pop_front()) gpu::wait_for(get(), unfinished.front());
  return state_->health();
}

Result<Owned<WGPUTexture>> NativeDevice::make_target(std::uint32_t width, std::uint32_t height,
                                                     WGPUTextureFormat format) {
  WGPULimits limits{};
  wgpuDeviceGetLimits(get(), &limits);
  if (std::min(width, height) == 0 || std::max(width, height) > limits.maxTextureDimension2D) {
    return Error{std::format("size {}x{} is outside the device's limit of 1 to {} pixels a side", width, height,
                             limits.maxTextureDimension2D)};
  }
  const bool storable = format == WGPUTextureFormat_RGBA8Unorm || format == WGPUTextureFormat_RGBA16Float ||
                        format == WGPUTextureFormat_RGBA32Float;
  const WGPUTextureDescriptor descriptor{.label = to_wgpu("target"),
                                         .usage = WGPUTextureUsage_RenderAttachment | WGPUTextureUsage_TextureBinding |
                                                  WGPUTextureUsage_CopySrc |
                                                  (storable ? WGPUTextureUsage_StorageBinding : WGPUTextureUsage_None),
                                         .dimension = WGPUTextureDimension_2D,
                                         .size = {width, height, 1},
                                         .format = format,
                                         .mipLevelCount = 1,
                                         .sampleCount = 1};
  Owned<WGPUTexture> texture(wgpuDeviceCreateTexture(get(), &descriptor));
  if (Status health = state_->health(); !health) return health.error();
  return texture;
}

Result<std::vector<std::uint8_t>> NativeDevice::read(WGPUTexture texture) {
  const std::uint32_t width = wgpuTextureGetWidth(texture);
  const std::uint32_t height = wgpuTextureGetHeight(texture);
  const std::uint32_t row_bytes = width * (wgpuTextureGetFormat(texture) == WGPUTextureFormat_RGBA32Float ? 16 : 4);
  const std::uint32_t pitch = gpu::round_up(row_bytes, 256U);
  // A large image does not fit in one buffer, so it is read in bands of rows.
  const std::uint32_t band_rows = (64U << 20) / pitch;

  std::vector<std::uint8_t> texels(std::size_t{row_bytes} * height);
  for (std::uint32_t top = 0; top < height; top += band_rows) {
    if (Status health = state_->health(); !health) return health.error();
    const WGPUExtent3D band{width, std::min(band_rows, height - top), 1};
    const auto copy = [&](WGPUCommandEncoder encoder, WGPUBuffer buffer) {
      const WGPUTexelCopyTextureInfo from{.texture = texture, .origin = {0, top, 0}, .aspect = WGPUTextureAspect_All};
      const WGPUTexelCopyBufferInfo to{.layout = {.bytesPerRow = pitch, .rowsPerImage = band.height}, .buffer = buffer};
      wgpuCommandEncoderCopyTextureToBuffer(encoder, &from, &to, &band);
    };
    gpu::read_back(get(), std::uint64_t{pitch} * band.height, copy, [&](std::span<const std::byte> bytes) {
      if (bytes.empty()) state_->report("the GPU device failed", to_wgpu("the image could not be read back"));
      for (std::size_t row = 0; row < bytes.size() / pitch; ++row) {
        std::memcpy(&texels[(top + row) * row_bytes], &bytes[row * pitch], row_bytes);
      }
    });
    if (Status finished = wait(); !finished) return finished.error();
  }
  return texels;
}

}  // namespace farol
