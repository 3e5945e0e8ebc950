#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "farol/webgpu.hpp"

namespace farol {

struct PassTime {
  std::string name;
  double milliseconds = 0;
};

/// The names of the passes that prepare lights and build their lists.
inline constexpr std::array<std::string_view, 5> assignment_passes{"lights", "tree", "marks", "cells", "lists"};

/// Times passes on the GPU. On a device without the feature `timestamp-query` it times nothing.
class PassTimer {
 public:
  explicit PassTimer(WGPUDevice device);

  /// Timestamp writes for a pass; none if the device has no timestamps or the timer is full.
  struct Queries {
    WGPUQuerySet set;
    std::uint32_t begin;
    std::uint32_t end;
  };
  std::optional<Queries> add_pass(std::string_view name);

  /// The names of the passes since the last `collect`, also on a device that cannot time them.
  [[nodiscard]] const std::vector<std::string>& passes() const { return names_; }

  /// Reads the times of the passes since the last call, whose encoders must have been submitted. Passes with the same
  /// name are summed. `done` is called when the device next reports finished work, or at once if nothing was timed.
  void collect(std::function<void(std::vector<PassTime>)> done);

 private:
  Owned<WGPUDevice> device_;
  Owned<WGPUQuerySet> queries_;
  Owned<WGPUBuffer> resolved_;
  std::vector<std::string> names_;
};

}  // namespace farol
