#pragma once
// Things to put the materials on. Each stands on the origin.

#include <farol/mesh.hpp>

farol::Mesh square(float half_size);
farol::Mesh ball(float radius);
farol::Mesh bust();
/// Its fibres run along v.
farol::Mesh wig();
farol::Mesh knot();
