#include "frontend/readout.hpp"

#include <algorithm>
#include <format>
#include <glm/gtc/color_space.hpp>

namespace farol::frontend {
namespace {

// More marks would hide the picture.
constexpr std::size_t max_marks = 24;

std::string milliseconds(double count) { return std::format("{:.{}f} ms", count, count < 100 ? 2 : 0); }
std::string megabytes(std::uint64_t bytes) { return std::format("{:.1f} MB", static_cast<double>(bytes) / 1e6); }
std::string lux(float value) {
  return value < 1000 ? std::format("{:.3g} lx", value) : std::format("{:.0f} lx", value);
}

std::optional<glm::vec2> place_in(const FrameLoop::Picture& picture, glm::vec3 position) {
  const glm::dvec4 clip =
      reversed_clip_from_view(picture.camera.projection, static_cast<double>(picture.size.x) / picture.size.y) *
      glm::inverse(glm::dmat4(picture.camera.world_from_view)) * glm::dvec4(position, 1);
  if (std::max(std::abs(clip.x), std::abs(clip.y)) >= clip.w) return {};
  return glm::vec2(0.5 + 0.5 * glm::dvec2(clip.x, -clip.y) / clip.w);
}

Row row_of(const LightAtPixel& light, float total_lux, const LiveScene& scene, const FrameLoop::Picture& picture) {
  const std::vector<std::string>& names = scene.subject().report.light_names;
  const bool named = light.index < names.size() && !names[light.index].empty();
  Row row{.label = named ? names[light.index] : std::format("light {}", light.index)};
  const float brightest = std::max({light.lux.r, light.lux.g, light.lux.b});
  if (brightest == 0) {
    row.value = light.visibility == 0 ? "in shadow" : "behind";
    row.color = glm::vec3(0.25F);
    return row;
  }
  row.value = lux(luminance(light.lux));
  row.share = luminance(light.lux) / total_lux;
  row.color = glm::convertLinearToSRGB(light.lux / brightest);
  if (!scene.is_directional(light.index)) row.place = place_in(picture, light.position);
  return row;
}

}  // namespace

Table timings_table(const Readings& readings) {
  if (readings.picture == 0) return {};
  Table table{{"Frames a second", readings.rate > 0 ? std::format("{:.3g}", readings.rate) : "still"},
              {"Start to finish", milliseconds(1000 * readings.frame.count())},
              {"Encoding", milliseconds(1000 * readings.encoding.count())}};
  double total = 0;
  for (const PassTime& pass : readings.passes) total += pass.milliseconds;
  table.push_back({"On the GPU", readings.passes.empty() ? "no timestamps" : milliseconds(total)});
  for (const PassTime& pass : readings.passes) {
    table.push_back({pass.name, milliseconds(pass.milliseconds), total > 0 ? pass.milliseconds / total : 0});
  }
  return table;
}

Table lists_table(const Readings& readings) {
  const auto counted = [&](const char* label, auto text_of) {
    return Row{label, readings.statistics ? text_of(*readings.statistics) : "..."};
  };
  using S = const Statistics&;
  Table table{counted("Lights", [](S s) { return grouped(s.lights); }),
              counted("In view", [](S s) { return grouped(s.visible_lights); }),
              counted("Reach a pixel", [](S s) { return std::format("{:.1f}", s.reaching_per_pixel); }),
              counted("Listed for a pixel", [](S s) { return std::format("{:.1f}", s.listed_per_pixel); }),
              counted("Longest list", [](S s) { return grouped(s.longest_list); }),
              counted("Pixels without a list", [](S s) { return std::format("{:.2f}%", 100 * s.fallback_share); }),
              counted("Overdraw", [](S s) { return std::format("{:.2f}", s.overdraw); }),
              counted("Memory of lists", [](S s) { return megabytes(s.list_bytes); }),
              {"All GPU memory", megabytes(readings.resources.gpu_bytes)}};
  if (const auto& statistics = readings.statistics; statistics && statistics->shadowed_lights > 0) {
    table.insert(table.begin() + 2, {"With shadows", grouped(statistics->shadowed_lights)});
  }
  return table;
}

Table probe_table(const Readings& readings, const LiveScene& scene, const FrameLoop::Picture& picture) {
  if (!readings.probe) return {};
  const PixelLights& probe = *readings.probe;
  if (!probe.on_surface) return {{"No surface here"}};
  const float total = luminance(probe.lux);
  Table table{{probe.count == 1 ? "1 light reaches it" : grouped(probe.count) + " lights reach it", lux(total)}};
  float rest = total;
  for (const LightAtPixel& light : probe.lights) {
    table.push_back(row_of(light, total, scene, picture));
    if (table.size() > 1 + max_marks) table.back().place.reset();
    rest -= luminance(light.lux);
  }
  // A remainder this small is only the rounding error of the sum.
  if (probe.count > probe.lights.size())
    table.push_back({grouped(probe.count - probe.lights.size()) + " more", lux(rest > 1e-5F * total ? rest : 0)});
  return table;
}

Table help_table() {
  return {{"Drag, arrows", "turn"},
          {"Right drag, two fingers", "slide"},
          {"Wheel, pinch, + and -", "in and out"},
          {"W A S D Q E, Shift", "move, faster"},
          {"Click, tap, Enter", "a pixel's lights"},
          {"Escape", "close them"},
          {"R", "reset the camera"},
          {"F", "orbit or fly"},
          {"Space", "pause"},
          {"H", "hide the panel"},
          {"P", "screenshot"}};
}

}  // namespace farol::frontend
