#pragma once

#include "render/surface/surface_shader.hpp"

namespace farol::render {

/// The shader that draws surfaces, with every feature of the renderer.
SurfaceShader compose_surface_shader(const RendererOptions& options);

}  // namespace farol::render
