#pragma once

#include <string>

#include "frontend/session.hpp"

namespace farol::viewer {

/// The web's name for a GLFW key; empty for one that does nothing here.
std::string code_of(int key);

/// Hands the session what the mouse did in this ImGui frame, outside the panel.
void pass_mouse(frontend::Session& session);

}  // namespace farol::viewer
