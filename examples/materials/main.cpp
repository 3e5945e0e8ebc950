// Four materials with shaders of their own, under 4,000 lights.

#include <cstdlib>
#include <farol/renderer.hpp>
#include <fstream>
#include <glm/gtc/matrix_transform.hpp>
#include <iostream>
#include <random>
#include <sstream>

#include "common.hpp"
#include "shapes.hpp"

namespace {

std::string read_wgsl(const std::string& name) {
  std::stringstream text;
  text << std::ifstream(SHADER_FOLDER "/" + name).rdbuf();
  return text.str();
}

glm::mat4 at(glm::vec3 position) { return glm::translate(glm::mat4(1), position); }

void place(farol::Scene& scene, farol::Mesh mesh, const farol::Material& material, glm::vec3 position) {
  or_exit(scene.objects.add(
      {or_exit(scene.meshes.add(std::move(mesh))), or_exit(scene.materials.add(material)), at(position)}));
}

void add_figures(farol::Scene& scene, std::mt19937& random) {
  farol::Material skin{.name = "skin", .base_color = {0.8F, 0.5F, 0.38F, 1}, .roughness = 0.45F};
  skin.shader = {.wgsl = read_wgsl("skin.wgsl"), .uniforms = farol::uniform_bytes(glm::vec3(0.45F, 0.15F, 0.08F))};
  place(scene, bust(), skin, {-1.6F, 0, 0});

  farol::Image fibres{.width = 512, .height = 1};
  while (fibres.rgba.size() < std::size_t{4} * fibres.width) fibres.rgba.push_back(static_cast<std::uint8_t>(random()));
  farol::Material hair{.name = "hair", .base_color = {0.35F, 0.1F, 0.03F, 1}};
  hair.shader = {.wgsl = read_wgsl("hair.wgsl"), .textures = {{.image = or_exit(scene.images.add(fibres))}}};
  place(scene, wig(), hair, {0, 0, 0});

  farol::Material toon{.name = "toon", .base_color = {0.15F, 0.6F, 0.75F, 1}};
  toon.shader.wgsl = read_wgsl("toon.wgsl");
  place(scene, knot(), toon, {1.7F, 0, 0});
}

void add_pond(farol::Scene& scene) {
  struct Waves {
    float seconds = 0;
    float steepness = 0.022F;
  };
  farol::Material water{.name = "water", .base_color = {0.01F, 0.035F, 0.06F, 1}, .roughness = 0.14F};
  water.shader = {.wgsl = read_wgsl("water.wgsl"), .uniforms = farol::uniform_bytes(Waves{})};
  place(scene, square(30), water, {0, 0, 0});
}

void add_lights(farol::Scene& scene, std::mt19937& random) {
  or_exit(scene.lights.add(farol::DirectionalLight{.direction = {0.8F, -0.5F, -0.5F}, .lux = 2, .user_data = 1}));

  const auto between = [&](float low, float high) { return std::uniform_real_distribution(low, high)(random); };
  const farol::MeshHandle firefly = or_exit(scene.meshes.add(ball(0.009F)));
  for (const glm::vec3 color : {glm::vec3(1, 0.5F, 0.15F), {1, 0.2F, 0.45F}, {0.25F, 0.5F, 1}, {0.6F, 1, 0.4F}}) {
    const farol::MaterialHandle glow =
        or_exit(scene.materials.add({.base_color = {0, 0, 0, 1}, .emissive = 8.0F * color}));
    for (int i = 0; i < 1000; ++i) {
      const float height = between(0, 1);
      const glm::vec3 position{between(-13, 13), 0.1F + 2.2F * height * height * height, between(-18, 2)};
      or_exit(
          scene.lights.add(farol::PointLight{.position = position, .color = color, .candela = 0.1F, .range = 1.6F}));
      or_exit(scene.objects.add({firefly, glow, at(position)}));
    }
  }
}

}  // namespace

int main(int argc, char** argv) {
  if (argc < 2) {
    std::cerr << "usage: materials OUT.png [WIDTH]\n";
    return 2;
  }
  const auto width = static_cast<std::uint32_t>(argc > 2 ? std::strtoul(argv[2], nullptr, 10) : 1280);
  const std::uint32_t height = width / 2;

  farol::Scene scene;
  std::mt19937 random;
  add_figures(scene, random);
  add_pond(scene);
  add_lights(scene, random);

  farol::NativeDevice device = or_exit(farol::NativeDevice::open());
  farol::Renderer renderer =
      or_exit(farol::Renderer::create(device.get(), {.specialisation = farol::Specialisation::blocking}));
  const auto target = or_exit(device.make_target(width, height, WGPUTextureFormat_RGBA8Unorm));
  const farol::Camera camera = farol::look_at({0, 1.7F, 5}, {0, 0.55F, 0}, farol::Perspective{glm::radians(34.0F)});
  // An error in a shader comes back from here, with its line.
  or_exit(device.submit([&](WGPUCommandEncoder encoder) {
    return renderer.draw(encoder, scene, camera, {target.get()},
                         {.exposure = 1.0F, .bloom = 0.08F, .ambient_nits = 0.03F});
  }));
  save(device, target.get(), argv[1]);
}
