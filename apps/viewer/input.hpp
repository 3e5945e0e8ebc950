#pragma once

#include <string>

#include "frontend/session.hpp"

namespace farol::viewer {

/// The `KeyboardEvent.code` of a GLFW key, or "" for a key that the viewer does not use.
std::string code_of(int key);

/// Passes this ImGui frame's mouse input to the session, unless it is over a panel.
void pass_mouse(frontend::Session& session);

}  // namespace farol::viewer
