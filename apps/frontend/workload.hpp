#pragma once
// CPU estimates of what a frame will cost. A driver resets a GPU that is busy for seconds, so a slow frame is drawn in
// strips, and a frame whose lights cannot be assigned in time is refused.

#include <chrono>
#include <cstdint>

#include "frontend/subject.hpp"

namespace farol::frontend {

using Seconds = std::chrono::duration<double>;

/// The longest that drivers allow one submit to run.
inline constexpr Seconds longest_submit(2);

/// The volume that a light reaches, within a sphere of `max_range`.
double volume_of(const Light& light, double max_range);

/// What the estimates need to know about a scene. Making it takes a pass over the lights.
struct SceneCounts {
  SceneCounts() = default;
  explicit SceneCounts(const Subject& subject);

  double lights = 0;
  double objects = 0;
  double overlap = 0;  ///< The number of lights that reach an average point.
};

/// Pessimistic times, for a slow GPU or a slow software adapter.
struct Workload {
  Seconds to_assign{0};
  Seconds per_row{0};

  bool operator==(const Workload&) const = default;
};

Workload estimate_workload(const SceneCounts& scene_counts, const CullingOptions& culling, glm::uvec2 size,
                           bool software, bool shadows);

/// Cuts frames into strips, and makes the strips larger as long as they finish quickly.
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
  std::uint32_t max_rows_ = 2;
};

}  // namespace farol::frontend
