#pragma once

#include <cstdint>

#include "farol/material.hpp"
#include "io/gltf/animation/animator.hpp"

namespace farol::io::gltf {

/// Has animations change the scene's copy of one of the file's materials.
void animate_material(const Document& document, Animator& animator, std::uint32_t index, MaterialHandle handle,
                      const Material& rest);

}  // namespace farol::io::gltf
