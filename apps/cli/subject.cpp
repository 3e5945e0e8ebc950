#include "cli/subject.hpp"

#include "cli/commands.hpp"
#include "demos/demos.hpp"

namespace farol::cli {
namespace {

Camera choose_camera(const Arguments& arguments, const Subject& subject) {
  const float vertical_fov = arguments.vertical_fov.value_or(Perspective{}.vertical_fov);
  if (arguments.eye) {
    const glm::vec3 target = arguments.target.value_or(subject.bounds.empty() ? glm::vec3(0) : subject.bounds.center());
    if (target == *arguments.eye)
      throw Failure{"--eye is at the middle of the scene, so it needs a --target", exit_bad_usage};
    return look_at(*arguments.eye, target, vertical_fov, subject.bounds);
  }
  if (!arguments.camera && subject.scene.cameras.empty()) {
    return frame(subject.bounds, static_cast<float>(arguments.size.x) / static_cast<float>(arguments.size.y),
                 vertical_fov);
  }
  Camera camera = or_fail(find_camera(subject.scene.cameras, arguments.camera.value_or("0")), exit_bad_usage);
  if (arguments.vertical_fov) {
    auto* perspective = std::get_if<Perspective>(&camera.projection);
    if (!perspective) throw Failure{"--fov does not apply to an orthographic camera", exit_bad_usage};
    perspective->vertical_fov = vertical_fov;
    perspective->aspect = 0;
  }
  return camera;
}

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
    demos::Demo demo = or_fail(demos::make(arguments.scene.substr(demo_prefix.size())), exit_bad_usage);
    subject.scene = std::move(demo.scene);
    options = {.exposure = demo.exposure, .bloom = demo.bloom, .ambient_nits = demo.ambient_nits};
  } else {
    LoadOptions load{.roots = arguments.roots};
    load.roots.emplace_back(".");
    subject.scene = or_fail(load_gltf(arguments.scene, load, &subject.report));
  }
  subject.bounds = bounds_of(subject.scene);
  or_fail(scatter_lights(subject.scene.lights, subject.bounds, arguments.scatter), exit_bad_usage);
  subject.camera = choose_camera(arguments, subject);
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
