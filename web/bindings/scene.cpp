// Scenes, and the files that they come from.

#include "collection.hpp"

namespace farol::bindings {
namespace {

/// Replaces the scene, and returns the report.
val load(Scene& scene, const val& path, const val& options) {
  LoadReport report;
  // A page can reach only the files that were given, or those of the scene's own origin.
  const auto read_options = from_js<LoadOptions>(options, "options", {.roots = {"/"}});
  scene = or_throw(load_gltf(path.as<std::string>(), read_options, &report));
  return to_js(report);
}

void load_environment(Scene& scene, const val& path) {
  scene.environment = std::make_shared<HdrImage>(or_throw(load_hdr_image(path.as<std::string>())));
}

void set_environment(Scene& scene, const val& given) {
  if (given.isNull()) return scene.environment.reset();
  HdrImage image = given.strictlyEquals(val("studio")) ? make_studio() : from_js<HdrImage>(given, "environment");
  or_throw(check(image));
  scene.environment = std::make_shared<HdrImage>(std::move(image));
}

val find_view(const Scene& scene, const val& given) {
  const auto aspect = from_js<float>(given, "aspect");
  if (!(aspect > 0) || std::isinf(aspect)) refuse(given, {"aspect"}, "a number above 0");
  const Bounds bounds = bounds_of(scene);
  return to_js(view_of_inside(scene, bounds, glm::radians(60.0F)).value_or(frame(bounds, aspect)));
}

val animations_of(const Scene& scene) {
  const std::span<const Animation> list = scene.animations.list();
  return to_js(std::vector(list.begin(), list.end()));
}

void animate_to(Scene& scene, const val& seconds, const val& playback) {
  or_throw(animate(scene, read_number(seconds, {"seconds"}), from_js<Playback>(playback, "playback")));
}

}  // namespace

EMSCRIPTEN_BINDINGS(scene) {
  bind_collection<Collection<Image>, Image>("Images");
  bind_collection<Collection<Material>, Material>("Materials");
  bind_collection<Collection<Mesh>, Mesh>("Meshes");
  bind_collection<Collection<Pose>, Pose>("Poses");
  bind_collection<Collection<Object>, Object>("Objects");

  constexpr emscripten::return_value_policy::reference by_reference;
  emscripten::class_<Scene>("Scene")
      .constructor<>()
      .property("images", &Scene::images, by_reference)
      .property("materials", &Scene::materials, by_reference)
      .property("meshes", &Scene::meshes, by_reference)
      .property("poses", &Scene::poses, by_reference)
      .property("objects", &Scene::objects, by_reference)
      .property("lights", &Scene::lights, by_reference)
      .function("load", &load)
      .function("loadEnvironment", &load_environment)
      .function("setEnvironment", &set_environment)
      .function("findView", &find_view)
      .function("animations", &animations_of)
      .function("animate", &animate_to)
      .function(
          "origin", +[](const Scene& scene) { return to_js(scene.origin); })
      .function(
          "cameras", +[](const Scene& scene) { return to_js(scene.cameras); })
      .function("bounds", +[](const Scene& scene) { return to_js(bounds_of(scene)); });
}

}  // namespace farol::bindings
