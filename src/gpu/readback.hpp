#pragma once

#include <cstddef>
#include <cstdint>
#include <cstring>
#include <functional>
#include <span>
#include <vector>

#include "farol/webgpu.hpp"

namespace farol::gpu {

/// Receives the bytes, or none if they could not be read.
using BytesCallback = std::function<void(std::span<const std::byte>)>;

using CopyCallback = std::function<void(WGPUCommandEncoder, WGPUBuffer)>;

/// Reads back what `copy` puts into a buffer of `size` bytes, without waiting. It makes a submit of its own, so it sees
/// all that was submitted before, and is safe while the host has an encoder open.
void read_back(WGPUDevice device, std::uint64_t size, const CopyCallback& copy, BytesCallback done);

/// The same through a buffer that is kept, for reading in every frame. It is busy until `done` is called.
Owned<WGPUBuffer> make_readback_buffer(WGPUDevice device, std::uint64_t size);
void read_back(WGPUDevice device, WGPUBuffer through, const CopyCallback& copy, BytesCallback done);

/// Reads back the first `count` values of a buffer. `done` gets none if they could not be read.
template <class T>
void read_values(WGPUDevice device, WGPUBuffer source, std::size_t count, std::function<void(std::vector<T>)> done) {
  const std::uint64_t size = count * sizeof(T);
  read_back(
      device, size,
      [&](WGPUCommandEncoder encoder, WGPUBuffer into) {
        wgpuCommandEncoderCopyBufferToBuffer(encoder, source, 0, into, 0, size);
      },
      [done = std::move(done)](std::span<const std::byte> bytes) {
        std::vector<T> values(bytes.size() / sizeof(T));
        if (!values.empty()) std::memcpy(values.data(), bytes.data(), bytes.size());
        done(std::move(values));
      });
}

/// Submits what `record` encodes.
void submit(WGPUDevice device, const std::function<void(WGPUCommandEncoder)>& record);

}  // namespace farol::gpu
