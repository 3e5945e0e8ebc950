#pragma once

#include <cstddef>
#include <functional>

namespace farol::io {

/// Calls `task` with every index below `count`, on all cores. If tasks throw, it throws what the lowest index threw,
/// as a plain loop would.
void parallel_for(std::size_t count, const std::function<void(std::size_t)>& task);

}  // namespace farol::io
