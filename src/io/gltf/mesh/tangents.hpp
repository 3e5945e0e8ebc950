#pragma once

#include "farol/material.hpp"
#include "farol/mesh.hpp"

namespace farol::io::gltf {

/// Generates MikkTSpace tangents (Mikkelsen 2008) from the UVs of `texture`, for a triangle mesh that has normals but
/// no tangents. A vertex on the seam between mirrored UVs is split in two.
void add_missing_tangents(Mesh& mesh, const Texture& texture);

}  // namespace farol::io::gltf
