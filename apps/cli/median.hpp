#pragma once

#include <algorithm>
#include <vector>

namespace farol::cli {

/// `values` must not be empty.
template <class Number>
Number median(std::vector<Number> values) {
  std::ranges::sort(values);
  return (values[(values.size() - 1) / 2] + values[values.size() / 2]) / 2;
}

}  // namespace farol::cli
