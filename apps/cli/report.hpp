#pragma once
// Results as JSON and as tables.

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "cli/offscreen.hpp"

namespace farol::cli {

/// Medians, in milliseconds.
struct Timings {
  double frame = 0;
  double cpu = 0;
  std::optional<double> assign;  ///< Absent without timestamps.
  double warm = 0;               ///< The time to upload the scene and compile its pipelines.
  std::uint32_t frames = 0;
  std::vector<PassTime> passes;
};

struct BenchResult {
  Culling strategy = Culling::clustered;
  std::string adapter;
  std::optional<Timings> timings;  ///< Absent if the strategy was too slow, and then only the light count is known.
  Measurements measurements;
};

/// Each returns one line of JSON.
std::string to_json(const Measurements& measurements);
std::string to_json(const BenchResult& result);

std::string to_table(std::span<const BenchResult> results);

/// Writes the file of `--stats`. Throws `Failure`.
void write_statistics(const Arguments& arguments, std::string_view json);

}  // namespace farol::cli
