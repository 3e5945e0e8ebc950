#pragma once

#include <functional>

#include "farol/io.hpp"
#include "frontend/request.hpp"

namespace farol::frontend {

using CameraPath = std::function<Camera(const Scene&, double seconds)>;

/// A loaded scene, with the camera and the draw options that the request chose for it.
struct Subject {
  Request request;
  Scene scene;
  LoadReport report;
  std::uint32_t own_lights = 0;  ///< The number of light slots before the scattered lights.
  Bounds bounds;
  Playback playback;
  CameraPath camera_at;
  Camera camera;  ///< The camera at the scene's current time.
  DrawOptions options;
};

/// A point in the file's coordinates, such as `Request::eye`, in the scene's.
std::optional<glm::vec3> in_scene(const Scene& scene, std::optional<glm::dvec3> point_file);

/// Whether the name ends in .gltf or .glb, in any case.
bool is_scene_file(std::string_view name);

/// Throws `Failure`.
Subject load_subject(const Request& request);

/// The same, with the failure as a value. It touches no device, so any thread may call it.
Result<Subject> try_load_subject(const Request& request);

/// Whether the studio environment is used because the scene has no lights.
bool is_lit_by_default(const Subject& subject);

/// Replaces the scattered lights with `count` new ones.
void rescatter_lights(Subject& subject, std::uint32_t count);

}  // namespace farol::frontend
