#pragma once

#include "farol/material.hpp"
#include "farol/mesh.hpp"

namespace farol::io::gltf {

/// Gives triangles that have normals and no tangents those that normal maps are baked with (Mikkelsen 2008), along the
/// axes of `texture`. A vertex on the seam of a mirrored texture becomes two.
void add_missing_tangents(Mesh& mesh, const Texture& texture);

}  // namespace farol::io::gltf
