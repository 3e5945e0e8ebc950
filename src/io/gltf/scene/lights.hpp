#pragma once

#include <string>
#include <vector>

#include "farol/light_set.hpp"
#include "io/gltf/scene/nodes.hpp"

namespace farol::io::gltf {

/// A light for each shown node that has one, in the order of the nodes. `names` gets theirs, up to the last named.
LightSet read_lights(Document& document, Nodes& nodes, Animator& animator, std::vector<std::string>& names);

}  // namespace farol::io::gltf
