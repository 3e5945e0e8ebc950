#pragma once
// What shaders are told of a material, as pure functions of it.

#include "render/common/brightness.hpp"
#include "render/common/features.hpp"
#include "render/materials/material_uniform.wgsl.hpp"

namespace farol::render {

using MaterialUniform = wgsl::Material;
static_assert(wgsl::TEXTURE_COUNT == material_texture_count);

MaterialUniform uniform_of(const Material& material);

/// Its own, and the vertex streams that it would read. Those of its shader are left out.
SurfaceFeatures features_of(const Material& material);

Brightness brightness_of(const Material& material);

}  // namespace farol::render
