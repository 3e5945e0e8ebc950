#pragma once
// How the programs name lights and places.

#include <array>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "frontend/subject.hpp"

namespace farol::cli {

/// In the order of `LightKind`.
inline constexpr std::array<std::string_view, 3> light_kind_names{"point", "spot", "directional"};

/// In the file's coordinates.
std::string position_text(const Scene& scene, glm::vec3 position);

/// Its kind, its number, its name and its position.
std::string light_text(const frontend::Subject& subject, std::uint32_t slot);

/// Whether the scene came with a light that could be walled in.
bool has_own_lamps(const frontend::Subject& subject);

/// A line for each of the lights that the scene came with, up to a limit, and one for the rest of those.
std::vector<std::string> walled_in_lines(const frontend::Subject& subject, std::span<const std::uint32_t> slots);

}  // namespace farol::cli
