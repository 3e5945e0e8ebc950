#pragma once
// The animation and the camera over time. Bounds and framing do not depend on the time, so a frame is the same alone as
// in any sequence.

#include "frontend/subject.hpp"

namespace farol::frontend {

Playback choose_playback(const Request& request, const Scene& scene);

/// The box around the scene, sampled at several times of its animation. It leaves the scene posed at one of them.
Bounds bounds_over_time(Scene& scene, const Playback& playback);

CameraPath choose_camera(const Request& request, const Subject& subject);

/// Poses the subject's scene and camera for that time.
void show_moment(Subject& subject, double seconds);

}  // namespace farol::frontend
