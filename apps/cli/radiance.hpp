#pragma once

#include "cli/painter.hpp"

namespace farol::cli {

/// The picture in cd/m², or the numbers of a diagnostic view. The painter's target must be RGBA32Float.
HdrImage draw_radiance(Painter& painter, const Subject& subject, glm::uvec2 size);

}  // namespace farol::cli
