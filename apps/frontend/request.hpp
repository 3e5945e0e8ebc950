#pragma once

#include <filesystem>
#include <glm/glm.hpp>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "frontend/settings.hpp"

namespace farol::frontend {

/// The options that refer to one scene's contents, and so do not carry over to another.
struct SceneChoices {
  std::optional<std::string> scene_in_file;
  std::optional<std::string> variant;
  std::optional<std::string> camera;
  std::optional<glm::dvec3> eye;  ///< In the file's coordinates, as is `target`.
  std::optional<glm::dvec3> target;
  std::optional<std::string> animation;
};

/// What to show and how. Its defaults are those of the command line.
struct Request : SceneChoices, Settings {
  std::string scene;  ///< A file, or `demo:NAME`.
  std::vector<std::filesystem::path> roots;
  std::optional<std::string> environment;  ///< A file, "studio" or "none".
  glm::uvec2 size{1920, 1080};
  std::optional<float> vertical_fov;  ///< In radians.

  double seconds = 0;
  bool at_rest = false;  ///< If set, no animation plays unless `animation` names one.
  bool loop = false;
  std::optional<double> turntable_seconds;

  /// The names of the options that the user gave. These override a demo's own defaults.
  std::set<std::string, std::less<>> given;

  /// Sets a setting to what the user typed. Throws `BadValue`.
  void give(const Setting& setting, std::string_view text) {
    setting.value.parse(*this, text);
    given.emplace(setting.name);
  }

  /// The NAME of `demo:NAME`, or nothing if the scene is a file.
  [[nodiscard]] std::optional<std::string> demo_name() const {
    constexpr std::string_view prefix = "demo:";
    return scene.starts_with(prefix) ? std::optional(scene.substr(prefix.size())) : std::nullopt;
  }
};

}  // namespace farol::frontend
