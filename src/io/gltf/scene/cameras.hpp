#pragma once

#include "farol/scene.hpp"
#include "io/gltf/scene/nodes.hpp"

namespace farol::io::gltf {

/// Gives `scene`, whose objects are in place, a camera for each of the file's, in their order. One more follows for
/// each further node that shares a camera.
void add_cameras(Document& document, Nodes& nodes, Animator& animator, Scene& scene);

}  // namespace farol::io::gltf
