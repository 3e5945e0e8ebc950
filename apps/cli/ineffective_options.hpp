#pragma once

#include <string>
#include <vector>

#include "cli/arguments.hpp"
#include "frontend/subject.hpp"

namespace farol::cli {

/// A warning for each option that was given and will have no effect. They are not errors, so that a script can pass
/// the same options with every scene, strategy and format.
std::vector<std::string> ineffective_options(const Arguments& arguments, const Subject& subject);

}  // namespace farol::cli
