#pragma once

#include <exception>
#include <filesystem>
#include <new>
#include <string>
#include <system_error>

#include "io/limits.hpp"

namespace farol::io {

// These two functions are implemented in files.cpp for native builds, and in browser/files.cpp for the browser.

/// The absolute, normalised path, with symbolic links resolved in the part of it that exists.
std::filesystem::path real_path(const std::filesystem::path& path, std::error_code& error);
std::string read_bytes(const std::filesystem::path& path, Budget& budget);

/// The bytes of a regular file. A Git LFS pointer, which stands in for the real file, is refused.
std::string read_file(const std::filesystem::path& path, Budget& budget);

/// Calls `load`, and turns any exception into an `Error` that starts with the file's name.
template <class Load>
auto result_of_loading(const std::filesystem::path& path, const Load& load) -> Result<decltype(load())> {
  const auto error = [&](const char* message) { return Error{message}.within(printable(path.string())); };
  try {
    return load();
  } catch (const std::bad_alloc&) {
    return error("there is not enough memory to load it");
  } catch (const std::exception& failure) {
    return error(failure.what());
  }
}

}  // namespace farol::io
