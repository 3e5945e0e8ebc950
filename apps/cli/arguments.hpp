#pragma once

#include <cstdint>
#include <filesystem>
#include <glm/glm.hpp>
#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "farol/renderer.hpp"
#include "farol/scene.hpp"

namespace farol::cli {

enum class Command : std::uint8_t { render, bench, info };

inline constexpr int exit_failure = 1;
inline constexpr int exit_bad_usage = 2;

struct FrameRange {
  std::uint32_t first = 0;
  std::uint32_t last = 0;
};

/// The command line, checked as far as it can be without the scene.
struct Arguments {
  Command command = Command::info;
  std::string scene;
  std::vector<std::filesystem::path> roots;
  std::optional<std::string> scene_in_file;
  std::optional<std::string> variant;
  glm::uvec2 size{1920, 1080};

  std::optional<std::string> camera;
  std::optional<glm::vec3> eye;
  std::optional<glm::vec3> target;
  std::optional<float> vertical_fov;  ///< Radians.

  ScatterOptions scatter;
  bool moving = false;
  double seconds = 0;
  bool time_given = false;
  std::optional<std::string> animation;
  bool loop = false;
  std::optional<double> turntable_seconds;
  std::optional<FrameRange> sequence;
  double frames_per_second = 30;

  RendererOptions renderer{.specialisation = Specialisation::blocking};
  std::vector<Culling> strategies{Culling::clustered};
  ToneMapper tone_mapper = ToneMapper::neutral;
  std::optional<std::string> environment;
  Background background = Background::black;
  bool dither = true;
  Show show = Show::shaded;
  // A demo has its own defaults for these.
  bool exposure_given = false;
  std::optional<float> exposure;
  std::optional<float> bloom;
  std::optional<float> ambient_nits;

  std::filesystem::path output;
  bool output_is_exr = false;
  std::filesystem::path statistics;

  bool json = false;
  std::optional<std::uint32_t> frames;
  double slowest_frame_seconds = 10;
};

/// The arguments, or an exit status after printing help or what is wrong.
std::variant<Arguments, int> parse_arguments(int argc, char** argv);

std::string_view name_of(Culling strategy);

}  // namespace farol::cli
