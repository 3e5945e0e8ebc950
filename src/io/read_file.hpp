#pragma once

#include <filesystem>
#include <string>

#include "io/limits.hpp"

namespace farol::io {

/// The bytes of a regular file. A Git LFS pointer, which stands in for the real file, is refused.
std::string read_file(const std::filesystem::path& path, Budget& budget);

}  // namespace farol::io
