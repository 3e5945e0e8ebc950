#pragma once
// An unlit colour is shown as it is, so it can be stored only once the exposure is known. With automatic exposure, a
// view that has unlit surfaces is therefore shaded in two rounds, and metered between them.

#include <cstdint>

#include "farol/renderer.hpp"
#include "render/common/brightness.hpp"

namespace farol::render {

/// What is shaded for the meter, before the final round.
enum class MeteringRound : std::uint8_t {
  none,    ///< The final picture itself is metered, or the exposure is fixed.
  opaque,  ///< The opaque surfaces. The final round only adds the unlit ones.
  whole,   ///< Glass and blended surfaces too. They may cover unlit ones, so the final round starts again.
};

inline MeteringRound metering_round_for(const DrawOptions& options, const Brightness& in_view) {
  if (options.exposure || !in_view.has_unlit) return MeteringRound::none;
  return in_view.has_metered_see_through ? MeteringRound::whole : MeteringRound::opaque;
}

/// How many of a view's transmission steps the round takes.
inline std::uint32_t step_count_of(MeteringRound round, std::uint32_t view_steps) {
  if (round == MeteringRound::none) return 0;
  return round == MeteringRound::whole ? view_steps : 1;
}

/// An opaque unlit surface is drawn, in black, so that what it hides is not metered. A blended one would only dim what
/// is lit, and so raise the exposure.
inline bool is_in_metering_round(const SurfaceFeatures& surface) {
  return !is_unlit(surface) || !is_see_through(surface);
}

}  // namespace farol::render
