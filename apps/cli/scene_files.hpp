#pragma once

#include <filesystem>
#include <vector>

namespace farol::cli {

/// The files that a `.gltf` or `.glb` refers to by URI. This includes those that loading would skip, such as the images
/// of another variant. A damaged file gives the URIs that come before the damage.
std::vector<std::filesystem::path> files_referred_to_by(const std::filesystem::path& scene);

}  // namespace farol::cli
