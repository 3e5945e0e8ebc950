// 1. Parse the JSON, note what its animations target, and compose the nodes' transforms.
// 2. Plan the meshes, materials and images that shown nodes use, and check their sizes against the limits.
// 3. Decode those meshes and images on all cores.
// 4. Choose the scene's origin, and place the lights, objects and cameras relative to it.

#include <cmath>
#include <utility>

#include "farol/io.hpp"
#include "io/gltf/material/material_animation.hpp"
#include "io/gltf/scene/cameras.hpp"
#include "io/gltf/scene/lights.hpp"
#include "io/gltf/scene/objects.hpp"
#include "io/parallel.hpp"
#include "io/read_file.hpp"

namespace farol {
namespace io::gltf {
namespace {

void decode_all(Objects& objects, Images& images) {
  parallel_for(images.job_count(), [&](std::size_t job) { images.measure(job); });
  // Meshes go first: they are quick, and a fault in one is then reported without waiting for the images.
  parallel_for(objects.job_count() + images.job_count(), [&](std::size_t job) {
    if (job < objects.job_count()) return objects.decode(job);
    images.decode(job - objects.job_count());
  });
  images.finish();
}

void check_finite(const OriginOptions& options) {
  const auto length = [](std::optional<glm::dvec3> point) { return glm::length(point.value_or(glm::dvec3(0))); };
  if (!std::isfinite(length(options.fixed) + length(options.viewpoint) + options.seconds.value_or(0))) {
    fail("the origin options hold a number that is not finite");
  }
}

/// Chooses the origin, and makes the nodes and meshes relative to it.
glm::dvec3 move_to_origin(const OriginOptions& options, Animator& animator, Nodes& nodes, Objects& objects) {
  const std::vector<NodeState> animated =
      options.seconds ? animator.nodes_at(*options.seconds) : std::vector<NodeState>();
  const NodeTransforms world_from = [&](std::uint32_t index) {
    const Node& node = nodes[index];
    return (options.seconds && node.moves ? animated[node.rig_node] : node.rest).world_from_node;
  };

  std::optional<glm::dvec3> viewpoint = options.viewpoint;
  for (std::uint32_t index = 0; !viewpoint && index < nodes.size(); ++index) {
    if (nodes[index].in_scene && nodes[index].camera == 0) viewpoint = world_from(index)[3];
  }
  const glm::dvec3 origin =
      options.fixed ? *options.fixed : choose_origin(objects.bounding_spheres(world_from), viewpoint);
  objects.recenter_meshes(world_from, origin);
  nodes.set_origin(origin);
  return origin;
}

Scene load(const std::filesystem::path& path, const LoadOptions& options, LoadReport& report) {
  check_finite(options.origin);
  Budget budget(options.max_bytes);
  Document document(path, options.roots, budget);
  Buffers buffers(document);
  Animator animator(document, buffers);
  Nodes nodes(document, animator, options.scene);
  const Variants variants(document, options.variant);
  report.variants = variants.names();

  Scene scene;
  Images images(buffers, scene.images);
  Materials materials(document, images, variants, animator, scene.materials);
  Objects objects(document, buffers, materials, nodes, animator);
  for (std::uint32_t index = 0; index < document.materials.size(); ++index) {
    const MaterialHandle handle = materials.handle_of(index);
    if (handle) animate_material(document, animator, index, handle, *scene.materials.find(handle));
  }
  decode_all(objects, images);

  scene.origin = move_to_origin(options.origin, animator, nodes, objects);
  scene.lights = read_lights(document, nodes, animator, report.light_names);
  objects.finish(scene);
  add_cameras(document, nodes, animator, scene);
  scene.animations = animator.finish();
  report.ignored = document.ignored();
  return scene;
}

}  // namespace
}  // namespace io::gltf

Result<Scene> load_gltf(const std::filesystem::path& path, const LoadOptions& options, LoadReport* report) {
  return io::result_of_loading(path, [&] {
    try {
      LoadReport findings;
      Scene scene = io::gltf::load(path, options, findings);
      if (report) *report = std::move(findings);
      return scene;
    } catch (const io::UnknownChoice&) {
      if (report) *report = {.unknown_choice = true};
      throw;
    }
  });
}

}  // namespace farol
