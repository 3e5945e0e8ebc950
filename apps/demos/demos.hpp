#pragma once

#include <span>
#include <string_view>

#include "farol/renderer.hpp"
#include "farol/result.hpp"
#include "farol/scene.hpp"

namespace farol::demos {

/// A built-in scene, with its one camera and the settings that it was composed for.
struct Demo {
  Scene scene;
  DrawOptions options;
};

/// Builds a demo, the same every time. For an unknown name the error lists `names()`.
Result<Demo> make(std::string_view name);

std::span<const std::string_view> names();

}  // namespace farol::demos
