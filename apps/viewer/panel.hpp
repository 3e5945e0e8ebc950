#pragma once
// The viewer's widgets, for the current ImGui frame.

#include <optional>
#include <string>

#include "frontend/session.hpp"

namespace farol::viewer {

/// Sets the font and the style for a screen that wants things `scale` times as large.
void set_style(float scale);

/// The picture, with marks on the picked pixel and its lights.
void show_picture(const frontend::Session& session);

/// The settings and the readings. Returns a scene to open, if one was chosen.
std::optional<std::string> show_panel(frontend::Session& session, const std::string& adapter);

/// The picked pixel's lights, if there is one.
void show_picked_lights(frontend::Session& session, bool beside_panel);

/// A line at the foot of the window.
void show_notice(const std::string& text, bool is_error);

}  // namespace farol::viewer
