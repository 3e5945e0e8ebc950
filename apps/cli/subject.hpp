#pragma once

#include <functional>

#include "cli/arguments.hpp"
#include "farol/io.hpp"

namespace farol::cli {

using CameraPath = std::function<Camera(const Scene&, double seconds)>;

/// What the arguments ask to see.
struct Subject {
  Scene scene;
  LoadReport report;
  Bounds bounds;
  Playback playback;
  CameraPath camera_at;
  Camera camera;  ///< At the moment that the scene is in.
  DrawOptions options;
};

Subject load_subject(const Arguments& arguments);

}  // namespace farol::cli
