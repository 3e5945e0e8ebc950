#pragma once

#include <cstdint>
#include <string>

#include "gpu/bindings.hpp"
#include "gpu/context.hpp"
#include "gpu/passes.hpp"

namespace farol::gpu {

/// Tells each of a pass's dispatches which it is, as the uniform `step` of group 1.
class Steps {
 public:
  static constexpr std::uint32_t count = 8;

  explicit Steps(Context& context)
      : buffer_(context.make_buffer("steps", std::uint64_t{count} * stride, uniform_usage)),
        bindings_(context.device(), WGPUShaderStage_Compute, {binding::dynamic_uniform("step", "u32")}),
        group_(bindings_.bind({{"step", {buffer_.get(), 16}}})) {
    for (std::uint32_t step = 0; step < count; ++step) {
      context.write(buffer_.get(), std::uint64_t{step} * stride, bytes_of(step));
    }
  }

  [[nodiscard]] WGPUBindGroupLayout layout() const { return bindings_.layout(); }
  [[nodiscard]] std::string wgsl() const { return bindings_.wgsl(1); }
  void set(ComputePass& pass, std::uint32_t step) const { pass.bind(1, group_, step * stride); }

 private:
  static constexpr std::uint32_t stride = 256;  // The coarsest alignment that a device may ask for.

  Buffer buffer_;
  Bindings bindings_;
  WGPUBindGroup group_;
};

}  // namespace farol::gpu
