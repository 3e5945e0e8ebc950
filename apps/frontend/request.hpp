#pragma once

#include <filesystem>
#include <glm/glm.hpp>
#include <optional>
#include <string>
#include <vector>

#include "farol/renderer.hpp"
#include "farol/scene.hpp"

namespace farol::frontend {

/// The options that make sense only for one scene.
struct SceneChoices {
  std::optional<std::string> scene_in_file;
  std::optional<std::string> variant;
  std::optional<std::string> camera;
  std::optional<glm::vec3> eye;
  std::optional<glm::vec3> target;
  std::optional<std::string> animation;
};

/// What to show and how. Its defaults are those of the command line.
struct Request : SceneChoices {
  std::string scene;  ///< A file, or `demo:NAME`.
  std::vector<std::filesystem::path> roots;
  glm::uvec2 size{1920, 1080};
  std::optional<float> vertical_fov;  ///< Radians.

  ScatterOptions scatter;
  bool moving = false;
  double seconds = 0;
  bool at_rest = false;  ///< Whether no animation plays unless one is named.
  bool loop = false;
  std::optional<double> turntable_seconds;

  RendererOptions renderer{.specialisation = Specialisation::blocking};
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
  std::optional<bool> shadows;
};

}  // namespace farol::frontend
