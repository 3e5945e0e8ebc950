#pragma once
// The WGSL that most of the renderer's shaders start with.

#include <string>

#include "farol/renderer.hpp"
#include "gpu/bindings.hpp"

namespace farol::render {

/// Declares the types of the next two bindings, the constants of the options, and a few small functions.
std::string frame_wgsl(const RendererOptions& options);

inline gpu::Binding frame_binding() { return gpu::binding::uniform("frame", "Frame"); }
inline gpu::Binding exposure_binding() { return gpu::binding::uniform("exposure", "Exposure"); }

/// Declares the override SHOW with its values, and how diagnostic views encode their numbers.
std::string readings_wgsl();

}  // namespace farol::render
