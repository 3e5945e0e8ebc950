#pragma once

#include "farol/scene.hpp"
#include "io/gltf/scene/nodes.hpp"

namespace farol::io::gltf {

/// Adds the file's cameras to `scene`, in the file's order, after its objects are in place. If several nodes share a
/// camera, the copies for all but the first go at the end.
void add_cameras(Document& document, Nodes& nodes, Animator& animator, Scene& scene);

}  // namespace farol::io::gltf
