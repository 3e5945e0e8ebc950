#pragma once
// What depends on the time. Bounds and framing do not, so that a frame is the same alone as in any sequence.

#include "frontend/subject.hpp"

namespace farol::frontend {

Playback choose_playback(const Request& request, const Scene& scene);

/// The box around the scene at several moments of its animation. Leaves it at one of them.
Bounds bounds_over_time(Scene& scene, const Playback& playback);

CameraPath choose_camera(const Request& request, const Subject& subject);

/// Sets the subject's scene and camera to how they are at a moment.
void show_moment(Subject& subject, double seconds);

}  // namespace farol::frontend
