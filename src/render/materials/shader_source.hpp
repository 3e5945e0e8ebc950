#pragma once
// A material's own WGSL, joined to the renderer's.

#include <string>
#include <string_view>

#include "farol/result.hpp"

namespace farol::render {

inline constexpr std::string_view surface_hook = "material_surface";
inline constexpr std::string_view response_hook = "material_response";

/// Whether a name is declared at module scope.
bool declares(std::string_view wgsl, std::string_view name);

/// A whole module, with a default for each hook that `own` leaves out. `own` comes first, so that its lines keep their
/// numbers, and its names that `renderer` declares or uses too get a suffix, so that it need not know them.
std::string join_with_renderer(std::string_view own, std::string_view renderer);

/// Says where in `own` the compiler's message about such a module points.
Error locate_error(std::string_view own, std::string_view message);

}  // namespace farol::render
