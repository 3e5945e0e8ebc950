#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace farol::io::gltf {

/// The parts of a `.gltf` or `.glb` file, which point into its bytes.
struct Container {
  char* json = nullptr;  ///< Ends with a zero.
  std::optional<std::string_view> binary;
};

/// Tells the two forms apart by content, whatever the file is called. Overwrites the byte after the JSON.
Container split_container(std::string& file);

}  // namespace farol::io::gltf
