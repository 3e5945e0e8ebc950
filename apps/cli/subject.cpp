#include "cli/subject.hpp"

#include "cli/commands.hpp"
#include "cli/timeline.hpp"
#include "demos/demos.hpp"

namespace farol::cli {
namespace {

std::shared_ptr<const HdrImage> choose_environment(const Arguments& arguments, const Scene& scene) {
  const std::string name = arguments.environment.value_or(scene.lights.empty() ? "studio" : "none");
  if (name == "none") return nullptr;
  if (!arguments.environment) tell("the scene has no lights, so the studio is lighting it; --environment changes that");
  return std::make_shared<HdrImage>(name == "studio" ? make_studio() : or_fail(load_hdr_image(name)));
}

}  // namespace

Subject load_subject(const Arguments& arguments) {
  constexpr std::string_view demo_prefix = "demo:";
  Subject subject;
  DrawOptions& options = subject.options;
  if (arguments.scene.starts_with(demo_prefix)) {
    if (arguments.variant) throw Failure{"--variant does not apply to a demo", exit_bad_usage};
    demos::Demo demo = or_fail(demos::make(arguments.scene.substr(demo_prefix.size())), exit_bad_usage);
    subject.scene = std::move(demo.scene);
    options = {.exposure = demo.exposure, .bloom = demo.bloom, .ambient_nits = demo.ambient_nits};
  } else {
    LoadOptions load{.roots = arguments.roots, .scene = arguments.scene_in_file, .variant = arguments.variant};
    load.roots.emplace_back(".");
    subject.scene = or_fail(load_gltf(arguments.scene, load, &subject.report));
  }
  subject.playback = choose_playback(arguments, subject.scene);
  subject.bounds = bounds_over_time(subject.scene, subject.playback);
  or_fail(scatter_lights(subject.scene.lights, subject.bounds, arguments.scatter), exit_bad_usage);
  subject.camera_at = choose_camera(arguments, subject);
  show_moment(subject, arguments.seconds);
  subject.scene.environment = choose_environment(arguments, subject.scene);

  if (arguments.exposure_given) options.exposure = arguments.exposure;
  options.bloom = arguments.bloom.value_or(options.bloom);
  options.ambient_nits = arguments.ambient_nits.value_or(options.ambient_nits);
  options.tone_mapper = arguments.tone_mapper;
  options.background = arguments.background;
  options.dither = arguments.dither;
  options.show = arguments.show;
  return subject;
}

}  // namespace farol::cli
