#include "frontend/subject.hpp"

#include <new>

#include "demos/demos.hpp"
#include "frontend/failure.hpp"
#include "frontend/parse.hpp"
#include "frontend/timeline.hpp"

namespace farol::frontend {
namespace {

std::shared_ptr<const HdrImage> choose_environment(const Subject& subject) {
  const std::string name = is_lit_by_default(subject) ? "studio" : subject.request.environment.value_or("none");
  if (name == "none") return nullptr;
  return std::make_shared<HdrImage>(name == "studio" ? make_studio() : or_fail(load_hdr_image(name)));
}

/// Takes the defaults that a demo was composed for, except where the user gave a value.
void apply_demo_defaults(const DrawOptions& defaults, Request& request) {
  for (const Setting& setting : all_settings()) {
    if (setting.per_scene && !request.given.contains(setting.name)) setting.value.copy({.draw = defaults}, request);
  }
}

void read_scene(Subject& subject) {
  Request& request = subject.request;
  if (const std::optional<std::string> name = request.demo_name()) {
    if (request.variant || request.scene_in_file)
      throw Failure{"--scene and --variant do not apply to a demo", exit_bad_usage};
    demos::Demo demo = or_fail(demos::make(*name), exit_bad_usage);
    subject.scene = std::move(demo.scene);
    apply_demo_defaults(demo.options, request);
    return;
  }
  LoadOptions load{.roots = request.roots, .scene = request.scene_in_file, .variant = request.variant};
  load.roots.emplace_back(".");
  load.origin.viewpoint = request.eye;
  if (!request.at_rest || request.animation.value_or("none") != "none") load.origin.seconds = request.seconds;
  Result<Scene> scene = load_gltf(request.scene, load, &subject.report);
  subject.scene = or_fail(std::move(scene), subject.report.unknown_choice ? exit_bad_usage : exit_failure);
}

}  // namespace

std::optional<glm::vec3> in_scene(const Scene& scene, std::optional<glm::dvec3> point_file) {
  if (!point_file) return std::nullopt;
  return *point_file - scene.origin;
}

bool is_scene_file(std::string_view name) {
  const std::string extension = to_lower(std::filesystem::path(name).extension().string());
  return extension == ".gltf" || extension == ".glb";
}

Subject load_subject(const Request& request) {
  Subject subject{.request = request};
  read_scene(subject);
  subject.own_lights = subject.scene.lights.slot_count();
  subject.playback = choose_playback(request, subject.scene);
  subject.bounds = bounds_over_time(subject.scene, subject.playback);
  or_fail(scatter_lights(subject.scene.lights, subject.bounds, request.scatter), exit_bad_usage);
  subject.camera_at = choose_camera(request, subject);
  show_moment(subject, request.seconds);
  subject.scene.environment = choose_environment(subject);
  subject.options = subject.request.draw;
  return subject;
}

Result<Subject> try_load_subject(const Request& request) {
  try {
    return load_subject(request);
  } catch (const Failure& failure) {
    return Error{failure.message};
  } catch (const std::bad_alloc&) {
    return Error{"there is not enough memory for the scene"};
  }
}

bool is_lit_by_default(const Subject& subject) {
  return !subject.request.environment && subject.own_lights == 0 && subject.request.scatter.count == 0;
}

void rescatter_lights(Subject& subject, std::uint32_t count) {
  ScatterOptions scatter = subject.request.scatter;
  scatter.count = count;
  LightSet lights;
  or_fail(lights.append(subject.scene.lights.slots().first(subject.own_lights)));
  or_fail(scatter_lights(lights, subject.bounds, scatter));
  subject.scene.lights = std::move(lights);
  subject.request.scatter = scatter;
  if (!subject.request.environment) subject.scene.environment = choose_environment(subject);
}

}  // namespace farol::frontend
