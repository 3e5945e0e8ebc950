#pragma once

#include <memory>
#include <optional>
#include <string>

#include "farol/webgpu.hpp"

namespace farol::gpu {

/// The message of the first validation error, "" if there was none, and nothing until the device has answered. A native
/// device answers at once, and a browser's in a later turn of its event loop.
using ValidationResult = std::shared_ptr<const std::optional<std::string>>;

/// Runs `work`, whose validation errors then do not reach the device's own callback.
template <class Work>
ValidationResult validate(WGPUDevice device, const Work& work) {
  using Answer = std::shared_ptr<std::optional<std::string>>;
  const auto on_answer = [](WGPUPopErrorScopeStatus, WGPUErrorType type, WGPUStringView message, void* into, void*) {
    const std::unique_ptr<Answer> answer(static_cast<Answer*>(into));
    (*answer)->emplace(type == WGPUErrorType_NoError ? "" : from_wgpu(message));
  };
  const Answer answer = std::make_shared<std::optional<std::string>>();
  wgpuDevicePushErrorScope(device, WGPUErrorFilter_Validation);
  work();
  wgpuDevicePopErrorScope(
      device, {.mode = WGPUCallbackMode_AllowSpontaneous, .callback = on_answer, .userdata1 = new Answer(answer)});
  return answer;
}

}  // namespace farol::gpu
