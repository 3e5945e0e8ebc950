#pragma once

#include <cstdint>

#include "gpu/context.hpp"
#include "gpu/passes.hpp"

namespace farol::render {

/// Not every adapter stores a sample's depth at that sample's position: SwiftShader mirrors its x within the pixel. So
/// this tries the adapter, on the GPU. It returns a uniform with how many pixels off such a depth may be along each
/// axis: 0, or 0.75 if it is mirrored, or else 1.
gpu::Buffer measure_sample_doubt(gpu::Context& context, const gpu::Recorder& recorder, std::uint32_t samples);

}  // namespace farol::render
