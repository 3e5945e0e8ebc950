#pragma once

#include <cstdint>
#include <filesystem>
#include <glm/vec3.hpp>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "farol/image.hpp"
#include "farol/result.hpp"
#include "farol/scene.hpp"

namespace farol {

/// How the loader chooses `Scene::origin`. Positions are in the file's coordinates, in metres.
struct OriginOptions {
  /// Makes this the origin, wherever the scene lies. Zero keeps the file's coordinates.
  std::optional<glm::dvec3> fixed;
  /// Where the scene will be seen from, which matters if its parts lie far apart. By default, the file's first camera.
  std::optional<glm::dvec3> viewpoint;
  /// Looks for the scene where its default animations put it at this time. By default, the rest pose is used.
  std::optional<double> seconds;
};

struct LoadOptions {
  /// Folders that the file's URIs may lead into, besides the file's own folder.
  std::vector<std::filesystem::path> roots;
  /// The index or name of one of the file's scenes. Without it, the file's default scene is read.
  std::optional<std::string> scene;
  /// The limit on bytes read and decoded. The default has room for 200 textures of 4096 x 4096 beside the geometry.
  std::uint64_t max_bytes = std::uint64_t{16} << 30;
  /// The name of one of the file's material variants (`KHR_materials_variants`).
  std::optional<std::string> variant;
  OriginOptions origin;
};

/// What a file holds that its `Scene` does not.
struct LoadReport {
  /// A phrase for each thing that was left out, such as `extension KHR_materials_dispersion`.
  std::vector<std::string> ignored;
  /// For each light slot, the name of the light's node, or else of the light itself. An unnamed light has "", and the
  /// list ends at the last named one.
  std::vector<std::string> light_names;
  /// The names that `LoadOptions::variant` can take.
  std::vector<std::string> variants;
  /// Whether loading failed because the options name a scene or a variant that the file does not have.
  bool unknown_choice = false;
};

/// Reads a scene of a `.gltf` or `.glb` file, in its rest pose. The error starts with the file's name.
Result<Scene> load_gltf(const std::filesystem::path& path, const LoadOptions& options = {},
                        LoadReport* report = nullptr);

/// Reads a Radiance `.hdr` or an OpenEXR file, told apart by content. Every value is finite and not negative. OpenEXR
/// colours are converted to Rec. 709 primaries, and an OpenEXR cube map becomes an equirectangular image.
Result<HdrImage> load_hdr_image(const std::filesystem::path& path);

// The writers are atomic: if one fails, the old file is left as it was.

/// Writes sRGB pixels, without an alpha channel if all are opaque.
Status write_png(const std::filesystem::path& path, const Image& image);

/// Writes 32-bit floats, without an alpha channel if all pixels are opaque.
Status write_exr(const std::filesystem::path& path, const HdrImage& image);

Status write_file(const std::filesystem::path& path, std::string_view bytes);

/// Fails as the writers would for a missing folder or a lack of permission, and changes nothing.
Status check_writable(const std::filesystem::path& path);

}  // namespace farol
