#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "farol/image.hpp"
#include "farol/result.hpp"
#include "farol/scene.hpp"

namespace farol {

struct LoadOptions {
  /// Folders in which a file's URIs are followed, besides its own.
  std::vector<std::filesystem::path> roots;
  /// The index or name of one of the file's scenes. Without it, the default one.
  std::optional<std::string> scene;
  /// The most that may be read and decoded. The default has room for 200 textures of 4096 x 4096 beside the geometry.
  std::uint64_t max_bytes = std::uint64_t{16} << 30;
  /// The name of one of the file's sets of materials (`KHR_materials_variants`).
  std::optional<std::string> variant;
};

/// What a file holds that its `Scene` does not.
struct LoadReport {
  /// A phrase for each thing that was left out, such as `extension KHR_materials_dispersion`.
  std::vector<std::string> ignored;
  /// By light slot, the name of its node or else of its definition. It may be shorter than the slots, or hold "".
  std::vector<std::string> light_names;
  /// The names that `LoadOptions::variant` can take.
  std::vector<std::string> variants;
  /// Whether loading failed because the options name a scene or a variant that the file does not have.
  bool unknown_choice = false;
};

/// Reads a scene of a `.gltf` or `.glb` file, at rest. The error starts with the file's name.
Result<Scene> load_gltf(const std::filesystem::path& path, const LoadOptions& options = {},
                        LoadReport* report = nullptr);

/// Reads a Radiance `.hdr` or an OpenEXR file, told apart by content. Every value is finite and not negative.
Result<HdrImage> load_hdr_image(const std::filesystem::path& path);

// The writers replace the file whole or not at all.

/// Writes sRGB pixels, without an alpha channel if all are opaque.
Status write_png(const std::filesystem::path& path, const Image& image);

/// Writes 32-bit floats, without an alpha channel if all pixels are opaque.
Status write_exr(const std::filesystem::path& path, const HdrImage& image);

Status write_file(const std::filesystem::path& path, std::string_view bytes);

/// Fails as the writers would for a missing folder or a lack of permission, and changes nothing.
Status check_writable(const std::filesystem::path& path);

}  // namespace farol
