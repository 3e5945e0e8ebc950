#pragma once
// C streams, which unlike C++ ones can create a file exclusively and say why they failed.

#include <cerrno>
#include <cstdio>
#include <filesystem>
#include <memory>
#include <string>
#include <system_error>

namespace farol::io {

struct CloseFile {
  void operator()(std::FILE* file) const { std::fclose(file); }
};
using File = std::unique_ptr<std::FILE, CloseFile>;

inline File open_file(const std::filesystem::path& path, const char* mode) {
  return File(std::fopen(path.string().c_str(), mode));
}

inline std::error_code last_system_error() { return {errno, std::generic_category()}; }

}  // namespace farol::io
