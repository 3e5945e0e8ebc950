#pragma once

#include <cstdint>

#include "gpu/bindings.hpp"
#include "gpu/steps.hpp"

namespace farol::lights {

/// A stable radix sort of (key, value) pairs of `u32` on the GPU. An earlier dispatch decides whether it runs.
class RadixSort {
 public:
  RadixSort(gpu::Context& context, const gpu::Steps& steps);

  /// Sorts the first `count` pairs of `pairs`, which has room for twice as many. `job` starts with two words: 1 to sort
  /// or 0 not to, and `count`. Changes the pass's groups 0 and 1.
  void sort(gpu::ComputePass& pass, const gpu::Buffer& job, const gpu::Buffer& pairs, std::uint32_t count);

 private:
  const gpu::Steps& steps_;
  gpu::Bindings bindings_;
  gpu::Buffer digit_counts_;
  gpu::Kernel count_digits_;
  gpu::Kernel move_pairs_;
};

}  // namespace farol::lights
