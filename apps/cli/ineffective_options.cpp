#include "cli/ineffective_options.hpp"

#include <algorithm>
#include <format>

namespace farol::cli {
namespace {

/// Whether the setting has an effect with at least one of the strategies.
bool applies(const Setting& setting, const Arguments& arguments) {
  Settings settings = static_cast<const Settings&>(arguments);
  settings.draw.linear_output = arguments.output_is_exr;
  return !setting.applies.holds || std::ranges::any_of(arguments.strategies, [&](Culling strategy) {
    settings.renderer.culling.strategy = strategy;
    return setting.applies.holds(settings);
  });
}

}  // namespace

std::vector<std::string> ineffective_options(const Arguments& arguments, const Subject& subject) {
  std::vector<std::string> warnings;
  // The viewer can change its settings and its scene later.
  if (arguments.command == Command::view) return warnings;
  const auto warn_if = [&](bool ineffective, std::string_view option, std::string_view reason) {
    if (ineffective && arguments.given.contains(option))
      warnings.push_back(std::format("--{} has no effect: {}", option, reason));
  };
  for (const Setting& setting : all_settings())
    warn_if(!applies(setting, arguments), setting.name, std::format("it applies only {}", setting.applies.description));

  const Scene& scene = subject.scene;
  const Show show = arguments.draw.show;
  const bool has_lights = !scene.lights.empty();
  const bool plays =
      !scene.animations.list().empty() && !(subject.playback.animations && subject.playback.animations->empty());
  const bool shows_only_time_zero =
      arguments.command == Command::render && !arguments.sequence && arguments.seconds == 0;
  constexpr std::string_view needs_time = "a single picture shows time 0, unless --time gives another";
  warn_if(arguments.demo_name().has_value(), "root", "a demo reads no files");
  warn_if(!has_lights && arguments.draw.shadows, "shadows", "the scene has no lights");
  warn_if(!has_lights, "moving", "the scene has no lights");
  warn_if(has_lights && shows_only_time_zero, "moving", needs_time);
  // Without a camera, a turntable also widens the view so that the scene fits from every side.
  warn_if(shows_only_time_zero && (arguments.eye || !scene.cameras.empty()), "turntable", needs_time);
  warn_if(!plays, "loop", "no animation plays");
  warn_if(!plays && !arguments.moving && !arguments.turntable_seconds, "time", "nothing in the scene moves");
  warn_if(show == Show::shaded && arguments.draw.background == Background::environment && !scene.environment &&
              subject.options.ambient_nits == 0,
          "background", "there is no environment and no ambient light");
  const bool shows_light = show == Show::shaded || show == Show::illuminance;
  warn_if(show != Show::shaded && scene.environment, "environment", "it applies only to --show shaded");
  warn_if(!shows_light, "ambient", "it applies only to --show shaded and illuminance");
  return warnings;
}

}  // namespace farol::cli
