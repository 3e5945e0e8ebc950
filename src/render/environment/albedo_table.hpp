#pragma once

#include "gpu/context.hpp"
#include "gpu/passes.hpp"

namespace farol::render {

/// The split sum's lookup table (the DFG term), which depends only on the BRDF. albedo_table.wgsl gives its layout.
gpu::Texture make_albedo_table(gpu::Context& context, const gpu::Recorder& recorder);

}  // namespace farol::render
