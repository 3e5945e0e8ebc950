// 1. Parse the JSON, note what its animations aim at, and place the nodes and their lights.
// 2. Plan the meshes, materials and images that shown nodes use, and check their sizes against the limits.
// 3. Decode those meshes and images on all cores.
// 4. Place the objects and cameras.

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

void add_objects(Document& document, Buffers& buffers, Nodes& nodes, Animator& animator, const Variants& variants,
                 Scene& scene) {
  Images images(buffers, scene.images);
  Materials materials(document, images, variants, scene.materials);
  Objects objects(document, buffers, materials, nodes, animator);
  for (std::uint32_t index = 0; index < document.materials.size(); ++index) {
    const MaterialHandle handle = materials.handle_of(index);
    if (handle) animate_material(document, animator, index, handle, *scene.materials.find(handle));
  }
  parallel_for(images.job_count(), [&](std::size_t job) { images.measure(job); });

  // Meshes go first: they are quick, and a fault in one is then reported without waiting for the images.
  parallel_for(objects.job_count() + images.job_count(), [&](std::size_t job) {
    if (job < objects.job_count()) return objects.decode(job);
    images.decode(job - objects.job_count());
  });
  images.finish();
  objects.finish(scene);
}

Scene load(const std::filesystem::path& path, const LoadOptions& options, LoadReport& report) {
  Budget budget(options.max_bytes);
  Document document(path, options.roots, budget);
  Buffers buffers(document);
  Animator animator(document, buffers);
  Nodes nodes(document, animator, options.scene);
  Scene scene;
  scene.lights = read_lights(document, nodes, animator, report.light_names);
  const Variants variants(document, options.variant);
  report.variants = variants.names();
  add_objects(document, buffers, nodes, animator, variants, scene);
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
