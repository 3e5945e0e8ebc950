#pragma once

#include <cstdint>
#include <string>

#include "gpu/context.hpp"
#include "gpu/passes.hpp"

namespace farol::render {

/// Declares which level of the cube serves which roughness.
std::string environment_levels_wgsl();

gpu::TextureShape cube_shape(std::uint32_t side, std::uint32_t mip_levels);

/// A cube of the panorama, whose levels are blurred by the specular lobe at rising roughness.
gpu::Texture prefilter(gpu::Context& context, const gpu::Recorder& recorder, const gpu::Texture& panorama);

}  // namespace farol::render
