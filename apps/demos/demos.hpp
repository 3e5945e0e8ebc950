#pragma once

#include <optional>
#include <span>
#include <string_view>

#include "farol/result.hpp"
#include "farol/scene.hpp"

namespace farol::demos {

/// A built-in scene, with its one camera and the settings that it was composed for.
struct Demo {
  Scene scene;
  float bloom = 0;                ///< The share of light that is scattered, from 0 to 1.
  std::optional<float> exposure;  ///< Multiplies luminance before tone mapping; automatic if absent.
  float ambient_nits = 0;         ///< Uniform light from every side.
  bool shadows = true;
};

/// Builds a demo, the same every time. For an unknown name the error lists `names()`.
Result<Demo> make(std::string_view name);

std::span<const std::string_view> names();

}  // namespace farol::demos
