#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "io/limits.hpp"

namespace farol::io {

/// Follows the URIs in one file: to inline data, and to files in the allowed folders, never to the network.
class UriReader {
 public:
  /// `roots` are allowed besides the folder of `referrer`.
  UriReader(const std::filesystem::path& referrer, const std::vector<std::filesystem::path>& roots);

  [[nodiscard]] std::string read(std::string_view uri, Budget& budget) const;

 private:
  [[nodiscard]] std::filesystem::path locate(std::string_view uri) const;

  std::filesystem::path folder_;
  std::vector<std::filesystem::path> roots_;
};

}  // namespace farol::io
