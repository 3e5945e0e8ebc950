#pragma once

#include <cstddef>
#include <functional>

namespace farol {

/// Calls `task` with every index below `count`, on all cores, or on the one thread of a browser's page. If tasks throw,
/// it throws what the lowest index threw, as a plain loop would.
void run_on_all_cores(std::size_t count, const std::function<void(std::size_t)>& task);

}  // namespace farol
