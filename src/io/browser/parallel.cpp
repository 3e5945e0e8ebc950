#include "io/parallel.hpp"

#include "io/browser/supply.hpp"

namespace farol::io {

/// A page has one thread. Every task runs even if one must wait, so that their downloads and decoding overlap.
void parallel_for(std::size_t count, const std::function<void(std::size_t)>& task) {
  bool waiting = false;
  for (std::size_t index = 0; index < count; ++index) {
    try {
      task(index);
    } catch (const Waiting&) {
      waiting = true;
    }
  }
  if (waiting) throw Waiting();
}

}  // namespace farol::io
