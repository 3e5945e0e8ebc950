#pragma once

#include <gtest/gtest.h>

#include <cstddef>
#include <stdexcept>
#include <vector>

#include "farol/native_device.hpp"
#include "gpu/readback.hpp"

namespace farol::test {

/// The value, or an exception that fails the test with the error.
template <class T>
T ok(Result<T> result) {
  if (!result) throw std::runtime_error(result.error().message);
  return *std::move(result);
}

/// The one device of a test program: WebGPU's default limits, and no optional feature.
inline NativeDevice& device() {
  // Never destroyed, since the driver's own exit handlers may run first.
  static auto* const opened = new NativeDevice(ok(NativeDevice::open()));
  return *opened;
}

/// Submits what `record` encodes, and waits for it.
template <class Record>
void run(Record record) {
  ok(device().submit([&](WGPUCommandEncoder encoder) {
    record(encoder);
    return Status();
  }));
  ok(device().wait());
}

template <class T>
std::vector<T> read_buffer(WGPUBuffer buffer, std::size_t count) {
  std::vector<T> values;
  gpu::read_values<T>(device().get(), buffer, count, [&](std::vector<T> read) { values = std::move(read); });
  ok(device().wait());
  return values;
}

}  // namespace farol::test
