#include <algorithm>
#include <format>

#include "cli/commands.hpp"
#include "cli/light_costs.hpp"

namespace farol::cli {
namespace {

template <class... Values>
void row(std::string_view name, std::format_string<Values...> format, Values&&... values) {
  print(std::format("  {:<18}{}\n", name, std::format(format, std::forward<Values>(values)...)));
}

/// In the file's coordinates. Those of a far scene need more digits.
std::string position_text(const Scene& scene, glm::vec3 position) {
  const glm::dvec3 in_file = scene.origin + glm::dvec3(position);
  if (scene.origin == glm::dvec3(0)) return std::format("{:.4g},{:.4g},{:.4g}", position.x, position.y, position.z);
  return std::format("{:.3f},{:.3f},{:.3f}", in_file.x, in_file.y, in_file.z);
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
  constexpr std::array<std::string_view, 3> kind_names{"point", "spot", "directional"};
  const std::span<const Light> lights = subject.scene.lights.slots();
  print("Lights\n");
  row("all", "{}", subject.scene.lights.size());
  for (std::size_t kind = 0; kind < kind_names.size(); ++kind) {
    row(kind_names[kind], "{}", std::ranges::count(lights, static_cast<LightKind>(kind), &Light::kind));
  }
  row("without a range", "{}", std::ranges::count_if(lights, [](const Light& light) {
        return light.kind() != LightKind::directional && !light.has_range();
      }));

  const std::vector<LightCost> costs = costliest_lights(subject.scene, 10);
  if (!costs.empty()) print("Costliest lights, by the share of the surfaces that they reach\n");
  for (const LightCost& cost : costs) {
    const Light& light = lights[cost.slot];
    const std::vector<std::string>& names = subject.report.light_names;
    const bool named = cost.slot < names.size() && !names[cost.slot].empty();
    std::string line = std::format("  {:5.1f}%  {} light {}{}", 100 * cost.share_reached,
                                   kind_names[static_cast<std::size_t>(light.kind())], cost.slot,
                                   named ? " \"" + names[cost.slot] + "\"" : "");
    if (light.kind() != LightKind::directional) {
      line += std::format(" at {}, {}", position_text(subject.scene, light.position),
                          light.has_range() ? std::format("range {:.3g} m", light.range) : "no range");
    }
    print(line + '\n');
  }
}

}  // namespace

void run_info(const Arguments& arguments) {
  if (arguments.scene.empty() && !arguments.given.empty())
    throw Failure{std::format("--{} requires a SCENE", *arguments.given.begin()), exit_bad_usage};
  const std::optional<Subject> subject =
      arguments.scene.empty() ? std::nullopt : std::optional(open_subject(arguments));
  describe(open_device(arguments));
  if (!subject) return;
  describe_contents(*subject);
  describe_lights(*subject);
}

}  // namespace farol::cli
