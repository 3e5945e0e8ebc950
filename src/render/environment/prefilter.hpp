#pragma once

#include <cstdint>
#include <string>

#include "gpu/context.hpp"
#include "gpu/passes.hpp"

namespace farol::render {

/// Declares the mapping between the cube map's mip levels and roughness.
std::string environment_levels_wgsl();

gpu::TextureShape cube_shape(std::uint32_t side, std::uint32_t mip_levels);

/// Converts a panorama to a cube map whose mip levels are convolved with the specular lobe at rising roughness.
gpu::Texture prefilter(gpu::Context& context, const gpu::Recorder& recorder, const gpu::Texture& panorama);

}  // namespace farol::render
