#include "io/parallel.hpp"

#include "scene/threads.hpp"

namespace farol::io {

void parallel_for(std::size_t count, const std::function<void(std::size_t)>& task) { run_on_all_cores(count, task); }

}  // namespace farol::io
