#pragma once

#include <cstdint>
#include <filesystem>

#include "cli/arguments.hpp"

namespace farol::cli {

/// Whether `path` is a device, a pipe or an open descriptor such as /dev/stdout. These are written in place.
bool is_stream(const std::filesystem::path& path);

/// Puts the frame's number, padded with zeros, in place of the last run of # in the file's name.
std::filesystem::path path_of_frame(const std::filesystem::path& pattern, std::uint32_t frame);

/// Throws `Failure` if an output cannot be written, or is the same file as an input or as another output, whether by
/// name or through a symbolic or hard link. It changes nothing.
void check_outputs(const Arguments& arguments);

}  // namespace farol::cli
