#include "gpu/readback.hpp"

#include <memory>

namespace farol::gpu {
namespace {

struct Request {
  Owned<WGPUBuffer> buffer;
  std::uint64_t size;
  BytesCallback done;
};

void on_mapped(WGPUMapAsyncStatus status, WGPUStringView /*message*/, void* userdata, void* /*unused*/) {
  const std::unique_ptr<Request> request(static_cast<Request*>(userdata));
  if (status != WGPUMapAsyncStatus_Success) {
    request->done({});
    return;
  }
  const void* bytes = wgpuBufferGetConstMappedRange(request->buffer.get(), 0, request->size);
  request->done({static_cast<const std::byte*>(bytes), request->size});
  wgpuBufferUnmap(request->buffer.get());
}

}  // namespace

void submit(WGPUDevice device, const std::function<void(WGPUCommandEncoder)>& record) {
  const Owned<WGPUCommandEncoder> encoder(wgpuDeviceCreateCommandEncoder(device, nullptr));
  record(encoder.get());
  const Owned<WGPUCommandBuffer> commands(wgpuCommandEncoderFinish(encoder.get(), nullptr));
  WGPUCommandBuffer handle = commands.get();
  wgpuQueueSubmit(Owned<WGPUQueue>(wgpuDeviceGetQueue(device)).get(), 1, &handle);
}

void read_back(WGPUDevice device, std::uint64_t size, const std::function<void(WGPUCommandEncoder, WGPUBuffer)>& copy,
               BytesCallback done) {
  const WGPUBufferDescriptor descriptor{
      .label = to_wgpu("readback"), .usage = WGPUBufferUsage_CopyDst | WGPUBufferUsage_MapRead, .size = size};
  WGPUBuffer buffer = wgpuDeviceCreateBuffer(device, &descriptor);
  auto request = std::make_unique<Request>(Request{Owned<WGPUBuffer>(buffer), size, std::move(done)});
  submit(device, [&](WGPUCommandEncoder encoder) { copy(encoder, buffer); });
  wgpuBufferMapAsync(
      buffer, WGPUMapMode_Read, 0, size,
      {.mode = WGPUCallbackMode_AllowSpontaneous, .callback = on_mapped, .userdata1 = request.release()});
}

}  // namespace farol::gpu
