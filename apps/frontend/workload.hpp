#pragma once
// Guesses, made on the CPU, of what a frame will cost. A driver resets a GPU that is busy for seconds, so a slow frame
// is drawn in strips, and one whose lights cannot be assigned in time is not drawn.

#include <chrono>
#include <cstdint>

#include "frontend/subject.hpp"

namespace farol::frontend {

using Seconds = std::chrono::duration<double>;

/// Drivers allow a submit this long.
inline constexpr Seconds longest_submit(2);

/// The volume that a light reaches, within a sphere of `most_range`.
double volume_of(const Light& light, double most_range);

/// What the guesses need to know of a scene. It takes a pass over the lights.
struct Census {
  Census() = default;
  explicit Census(const Subject& subject);

  double lights = 0;
  double objects = 0;
  double overlap = 0;  ///< Lights that reach the average point.
};

/// On the high side, for a slow device of its kind.
struct Workload {
  Seconds to_assign{0};
  Seconds per_row{0};

  bool operator==(const Workload&) const = default;
};

Workload estimate_workload(const Census& census, const CullingOptions& culling, glm::uvec2 size, bool software);

/// Cuts frames into strips, which grow while they turn out quick.
class StripPacer {
 public:
  StripPacer() = default;
  StripPacer(const Workload& workload, bool software, Seconds wanted = Seconds(0.1));

  /// The strip that starts at `first_row` of a frame `height` rows high.
  [[nodiscard]] Strip from(std::uint32_t first_row, std::uint32_t height) const;

  /// Reports how long a strip of the present size took.
  void took(Seconds time);

 private:
  Seconds wanted_{0};
  std::uint32_t rows_ = 2;
  std::uint32_t most_rows_ = 2;
};

}  // namespace farol::frontend
