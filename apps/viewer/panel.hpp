#pragma once
// The viewer's widgets, for the current ImGui frame.

#include <optional>
#include <string>

#include "frontend/session.hpp"

namespace farol::viewer {

/// Sets the font and the style for the screen's content scale.
void set_style(float scale);

/// The picture, with marks on the picked pixel and its lights.
void show_picture(const frontend::Session& session);

/// Returns a scene to open, if one was chosen.
std::optional<std::string> show_settings(frontend::Session& session);

/// The picked pixel's lights, the timings and the statistics.
void show_readings(frontend::Session& session, const std::string& adapter, bool only_picked);

/// A message at the bottom of the window.
void show_notice(const std::string& text, bool is_error);

}  // namespace farol::viewer
