#pragma once

#include "render/surface/surface_shader.hpp"

namespace farol::render {

/// The shader that draws surfaces, with every feature of the renderer.
SurfaceShader compose_surface_shader(const RendererOptions& options);

/// What a kernel needs to visit the lights at a point, with their shadows.
ShadingFeature direct_light_feature(const RendererOptions& options);

}  // namespace farol::render
