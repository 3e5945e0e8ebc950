#pragma once

#include <functional>

#include "farol/io.hpp"
#include "frontend/request.hpp"

namespace farol::frontend {

using CameraPath = std::function<Camera(const Scene&, double seconds)>;

/// What a request asks to see.
struct Subject {
  Request request;
  Scene scene;
  LoadReport report;
  std::uint32_t own_lights = 0;  ///< The scene's slots before those that were scattered.
  Bounds bounds;
  Playback playback;
  CameraPath camera_at;
  Camera camera;  ///< At the moment that the scene is in.
  DrawOptions options;
};

/// Whether the name ends in .gltf or .glb, in any case.
bool is_scene_file(std::string_view name);

/// Throws `Failure`.
Subject load_subject(const Request& request);

/// The same, with the failure as a value. It touches no device, so any thread may call it.
Result<Subject> try_load_subject(const Request& request);

/// Whether the studio stands in for lights that the scene lacks.
bool is_lit_by_default(const Subject& subject);

/// Replaces the scattered lights by so many others.
void scatter_anew(Subject& subject, std::uint32_t count);

}  // namespace farol::frontend
