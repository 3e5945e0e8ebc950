#pragma once

#include "cli/offscreen.hpp"

namespace farol::cli {

/// One exposure for the whole animation, which suits its lit moments. It does not depend on the range of frames, so a
/// sequence can be split across runs. `offscreen` must have an 8-bit target.
float meter_sequence(Offscreen& offscreen, const Subject& subject, const Arguments& arguments);

}  // namespace farol::cli
