#pragma once

#include "cli/offscreen.hpp"

namespace farol::cli {

/// Draws the picture in cd/m², or the raw values of a diagnostic view. The renderer's target must be RGBA32Float.
HdrImage draw_radiance(Offscreen& offscreen, const Subject& subject, glm::uvec2 size);

}  // namespace farol::cli
