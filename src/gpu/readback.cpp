#include "gpu/readback.hpp"

#include <memory>

namespace farol::gpu {
namespace {

struct Request {
  Owned<WGPUBuffer> buffer;
  BytesCallback done;
};

void on_mapped(WGPUMapAsyncStatus status, WGPUStringView /*message*/, void* userdata, void* /*unused*/) {
  const std::unique_ptr<Request> request(static_cast<Request*>(userdata));
  // A copy, so that the buffer is free again by the time that its owner hears.
  std::vector<std::byte> bytes;
  if (status == WGPUMapAsyncStatus_Success) {
    const std::uint64_t size = wgpuBufferGetSize(request->buffer.get());
    const auto* mapped = static_cast<const std::byte*>(wgpuBufferGetConstMappedRange(request->buffer.get(), 0, size));
    bytes.assign(mapped, mapped + size);
    wgpuBufferUnmap(request->buffer.get());
  }
  request->done(bytes);
}

}  // namespace

void submit(WGPUDevice device, const std::function<void(WGPUCommandEncoder)>& record) {
  const Owned<WGPUCommandEncoder> encoder(wgpuDeviceCreateCommandEncoder(device, nullptr));
  record(encoder.get());
  const Owned<WGPUCommandBuffer> commands(wgpuCommandEncoderFinish(encoder.get(), nullptr));
  WGPUCommandBuffer handle = commands.get();
  wgpuQueueSubmit(Owned<WGPUQueue>(wgpuDeviceGetQueue(device)).get(), 1, &handle);
}

Owned<WGPUBuffer> make_readback_buffer(WGPUDevice device, std::uint64_t size) {
  const WGPUBufferDescriptor descriptor{
      .label = to_wgpu("readback"), .usage = WGPUBufferUsage_CopyDst | WGPUBufferUsage_MapRead, .size = size};
  return Owned<WGPUBuffer>(wgpuDeviceCreateBuffer(device, &descriptor));
}

void read_back(WGPUDevice device, WGPUBuffer through, const CopyCallback& copy, BytesCallback done) {
  wgpuBufferAddRef(through);
  auto request = std::make_unique<Request>(Request{Owned<WGPUBuffer>(through), std::move(done)});
  submit(device, [&](WGPUCommandEncoder encoder) { copy(encoder, through); });
  wgpuBufferMapAsync(
      through, WGPUMapMode_Read, 0, wgpuBufferGetSize(through),
      {.mode = WGPUCallbackMode_AllowSpontaneous, .callback = on_mapped, .userdata1 = request.release()});
}

void read_back(WGPUDevice device, std::uint64_t size, const CopyCallback& copy, BytesCallback done) {
  read_back(device, make_readback_buffer(device, size).get(), copy, std::move(done));
}

}  // namespace farol::gpu
