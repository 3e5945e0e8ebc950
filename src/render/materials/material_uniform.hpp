#pragma once
// A material's uniform and shader features, as pure functions of the material.

#include "render/common/brightness.hpp"
#include "render/common/features.hpp"
#include "render/materials/material_uniform.wgsl.hpp"

namespace farol::render {

using MaterialUniform = wgsl::Material;
static_assert(wgsl::TEXTURE_COUNT == material_texture_count);

/// Leaves `mask` empty, since that depends on the texels of an image.
MaterialUniform uniform_of(const Material& material);

/// The material's features and the vertex streams that it reads, without those that its own shader adds.
SurfaceFeatures features_of(const Material& material);

Brightness brightness_of(const Material& material);

}  // namespace farol::render
