#pragma once

#include <string>

#include "farol/result.hpp"
#include "farol/webgpu.hpp"

namespace farol::native {

struct Adapter {
  Owned<WGPUInstance> instance;
  Owned<WGPUAdapter> handle;
  std::string name;
  bool software = false;
};

/// The fastest GPU or, with none, a software adapter.
Result<Adapter> find_adapter();

}  // namespace farol::native
