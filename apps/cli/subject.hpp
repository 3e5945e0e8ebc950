#pragma once

#include "cli/arguments.hpp"
#include "farol/io.hpp"

namespace farol::cli {

/// What the arguments ask to see.
struct Subject {
  Scene scene;
  LoadReport report;
  Bounds bounds;
  Camera camera;
  DrawOptions options;
};

Subject load_subject(const Arguments& arguments);

}  // namespace farol::cli
