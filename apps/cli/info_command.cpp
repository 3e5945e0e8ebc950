#include <algorithm>
#include <format>

#include "cli/commands.hpp"
#include "cli/lights/light_costs.hpp"
#include "cli/lights/light_text.hpp"
#include "cli/offscreen.hpp"

namespace farol::cli {
namespace {

template <class... Values>
void row(std::string_view name, std::format_string<Values...> format, Values&&... values) {
  print(std::format("  {:<18}{}\n", name, std::format(format, std::forward<Values>(values)...)));
}

void describe(const NativeDevice& device) {
  WGPULimits limits{};
  wgpuDeviceGetLimits(device.get(), &limits);
  print("Adapter\n");
  row("name", "{}", device.adapter_name());
  row("kind", "{}", device.is_software() ? "software" : "GPU");
  row("timestamps", "{}", wgpuDeviceHasFeature(device.get(), WGPUFeatureName_TimestampQuery) ? "yes" : "no");
  print("Limits\n");
  row("texture side", "{} px", limits.maxTextureDimension2D);
  row("buffer", "{} MiB", limits.maxBufferSize >> 20);
  row("storage binding", "{} MiB", limits.maxStorageBufferBindingSize >> 20);
  row("lights", "{}", Light::max_count);
  row("objects", "{}", Object::max_count);
}

void describe_contents(const Subject& subject) {
  const Scene& scene = subject.scene;
  std::uint64_t triangles = 0;
  for (const Object& object : scene.objects.slots()) {
    const Mesh* mesh = scene.meshes.find(object.mesh);
    if (mesh && mesh->topology == Topology::triangles) triangles += mesh->corner_count() / 3;
  }
  print("Scene\n");
  row("objects", "{}", scene.objects.size());
  row("triangles", "{}", triangles);
  row("meshes", "{}", scene.meshes.size());
  row("materials", "{}", scene.materials.size());
  row("images", "{}", scene.images.size());
  if (const Bounds& box = subject.bounds; !box.empty()) {
    row("bounds", "{} to {} m", position_text(scene, box.low), position_text(scene, box.high));
  }
  row("cameras", "{}", scene.cameras.size());
  for (std::size_t i = 0; i < scene.cameras.size(); ++i) {
    const Camera& camera = scene.cameras[i];
    row("", "{} {} \"{}\"", i, std::holds_alternative<Orthographic>(camera.projection) ? "orthographic" : "perspective",
        camera.name);
  }
  const std::span<const Animation> animations = scene.animations.list();
  row("animations", "{}", animations.size());
  for (std::size_t i = 0; i < animations.size(); ++i) {
    row("", "{} \"{}\", {:.4g} s{}", i, animations[i].name, animations[i].seconds,
        animations[i].plays_by_default ? ", plays by default" : "");
  }
  for (const std::string& variant : subject.report.variants) row("variant", "{}", variant);
  for (const std::string& ignored : subject.report.ignored) row("ignored", "{}", ignored);
}

void describe_lights(const Subject& subject) {
  const std::span<const Light> lights = subject.scene.lights.slots();
  print("Lights\n");
  row("all", "{}", subject.scene.lights.size());
  for (std::size_t kind = 0; kind < light_kind_names.size(); ++kind) {
    row(light_kind_names[kind], "{}", std::ranges::count(lights, static_cast<LightKind>(kind), &Light::kind));
  }
  row("without a range", "{}", std::ranges::count_if(lights, [](const Light& light) {
        return light.kind() != LightKind::directional && !light.has_range();
      }));

  const std::vector<LightCost> costs = costliest_lights(subject.scene, 10);
  if (!costs.empty()) print("Costliest lights, by the share of the surfaces that they reach\n");
  for (const LightCost& cost : costs) {
    const Light& light = lights[cost.slot];
    std::string line = std::format("  {:5.1f}%  {}", 100 * cost.share_reached, light_text(subject, cost.slot));
    if (light.kind() != LightKind::directional) {
      line += light.has_range() ? std::format(", range {:.3g} m", light.range) : ", no range";
    }
    print(line + '\n');
  }
}

/// It takes a frame to build the BVH, so this draws the cheapest that there is.
void describe_walled_in(NativeDevice& device, Subject& subject, Arguments arguments) {
  if (!has_own_lamps(subject)) return;
  arguments.size = {1, 1};
  arguments.renderer.samples = 1;
  Offscreen offscreen(device, subject, arguments, Culling::none, WGPUTextureFormat_RGBA8Unorm);
  offscreen.draw(subject.camera, {.exposure = 1, .show = Show::normals});
  const std::vector<std::string> lines = walled_in_lines(subject, offscreen.walled_in_lights());
  if (!lines.empty()) print("Walled-in lights\n");
  for (const std::string& line : lines) print("  " + line + '\n');
}

}  // namespace

void run_info(const Arguments& arguments) {
  if (arguments.scene.empty() && !arguments.given.empty())
    throw Failure{std::format("--{} requires a SCENE", *arguments.given.begin()), exit_bad_usage};
  std::optional<Subject> subject = arguments.scene.empty() ? std::nullopt : std::optional(open_subject(arguments));
  NativeDevice device = open_device(arguments, subject && needs_large_buffers(subject->scene));
  describe(device);
  if (!subject) return;
  describe_contents(*subject);
  describe_lights(*subject);
  describe_walled_in(device, *subject, arguments);
}

}  // namespace farol::cli
