#pragma once

#include <functional>
#include <memory>

#include "farol/webgpu.hpp"

namespace farol::gpu {

/// A compute pipeline, which compiles in the background. `get` waits for it.
class Kernel {
 public:
  using Compile = std::function<Owned<WGPUComputePipeline>()>;

  Kernel() = default;
  explicit Kernel(Compile&& compile);

  explicit operator bool() const { return state_ != nullptr; }
  [[nodiscard]] WGPUComputePipeline get() const;

 private:
  struct State;
  std::shared_ptr<State> state_;
};

}  // namespace farol::gpu
