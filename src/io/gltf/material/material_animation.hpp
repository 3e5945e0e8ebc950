#pragma once

#include <cstdint>

#include "farol/material.hpp"
#include "io/gltf/animation/animator.hpp"

namespace farol::io::gltf {

/// Binds the animated properties of the file's material `index` to the scene's material `handle`.
void animate_material(const Document& document, Animator& animator, std::uint32_t index, MaterialHandle handle,
                      const Material& rest);

}  // namespace farol::io::gltf
