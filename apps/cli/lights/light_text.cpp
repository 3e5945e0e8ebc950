#include "cli/lights/light_text.hpp"

#include <algorithm>
#include <format>

namespace farol::cli {

// Those of a far scene need more digits.
std::string position_text(const Scene& scene, glm::vec3 position) {
  const glm::dvec3 in_file = scene.origin + glm::dvec3(position);
  if (scene.origin == glm::dvec3(0)) return std::format("{:.4g},{:.4g},{:.4g}", position.x, position.y, position.z);
  return std::format("{:.3f},{:.3f},{:.3f}", in_file.x, in_file.y, in_file.z);
}

std::string light_text(const frontend::Subject& subject, std::uint32_t slot) {
  const Light& light = subject.scene.lights.slots()[slot];
  const std::vector<std::string>& names = subject.report.light_names;
  std::string text = std::format("{} light {}", light_kind_names[static_cast<std::size_t>(light.kind())], slot);
  if (slot < names.size() && !names[slot].empty()) text += " \"" + names[slot] + "\"";
  if (light.kind() != LightKind::directional) text += " at " + position_text(subject.scene, light.position);
  return text;
}

bool has_own_lamps(const frontend::Subject& subject) {
  return std::ranges::any_of(subject.scene.lights.slots().first(subject.own_lights),
                             [](const Light& light) { return light.kind() != LightKind::directional; });
}

std::vector<std::string> walled_in_lines(const frontend::Subject& subject, std::span<const std::uint32_t> slots) {
  constexpr std::size_t most_named = 20;
  const std::span<const std::uint32_t> own(slots.begin(), std::ranges::lower_bound(slots, subject.own_lights));
  std::vector<std::string> lines;
  for (const std::uint32_t slot : own.first(std::min(own.size(), most_named))) {
    lines.push_back(light_text(subject, slot) + " is walled in, and lights nothing");
  }
  if (own.size() > most_named) lines.push_back(std::format("{} more lights are walled in", own.size() - most_named));
  return lines;
}

}  // namespace farol::cli
