#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <span>
#include <variant>
#include <vector>

#include "frontend/failure.hpp"
#include "frontend/request.hpp"

namespace farol::cli {

using namespace frontend;

enum class Command : std::uint8_t { render, view, bench, info };

struct FrameRange {
  std::uint32_t first = 0;
  std::uint32_t last = 0;
};

/// The command line, checked as far as it can be without the scene.
struct Arguments : Request {
  Command command = Command::info;
  std::vector<Culling> strategies;  ///< Only `bench` can have more than one.
  std::optional<FrameRange> sequence;
  double frames_per_second = 30;

  std::filesystem::path output;
  bool output_is_exr = false;
  std::filesystem::path statistics;

  bool json = false;
  std::optional<std::uint32_t> frames;
  double slowest_frame_seconds = 10;
};

/// Returns the arguments, or an exit status after printing the help or a usage error.
std::variant<Arguments, int> parse_arguments(std::span<const char* const> words);

}  // namespace farol::cli
