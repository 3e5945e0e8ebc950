#pragma once

#include "gpu/context.hpp"
#include "gpu/passes.hpp"

namespace farol::render {

/// The half of the split sum that depends on the material alone, as albedo_table.wgsl lays it out.
gpu::Texture make_albedo_table(gpu::Context& context, const gpu::Recorder& recorder);

}  // namespace farol::render
