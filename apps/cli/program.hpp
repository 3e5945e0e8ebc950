#pragma once
// The start-up that all commands share, including the viewer's executable.

#include <functional>
#include <span>

#include "cli/arguments.hpp"
#include "cli/console.hpp"
#include "farol/native_device.hpp"
#include "frontend/subject.hpp"

namespace farol::cli {

/// Parses a command line, checks its output paths and runs `command`.
/// Returns the exit status, after printing what went wrong.
int run_program(std::span<const char* const> words, const std::function<void(const Arguments&)>& command);

/// Whether the scene's BVH may not fit in a buffer of WebGPU's default size.
bool needs_large_buffers(const Scene& scene);

/// Opens the device, and says so if it is a software one.
NativeDevice open_device(const Arguments& arguments, bool large_buffers);

/// Loads the subject. Says so if the studio is lighting it, and warns of options that will have no effect.
Subject open_subject(const Arguments& arguments);

}  // namespace farol::cli
