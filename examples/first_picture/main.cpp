// Opens a glTF file, adds a lamp, and draws it.
//
//     example_first_picture OUT.png SCENE.gltf

#include <farol/renderer.hpp>

#include "common.hpp"

int main(int argc, char** argv) {
  if (argc != 3) return 2;
  farol::NativeDevice device = or_exit(farol::NativeDevice::open());
  const auto target = or_exit(device.make_target(960, 540, WGPUTextureFormat_RGBA8Unorm));

  farol::Scene scene = or_exit(farol::load_gltf(argv[2]));
  or_exit(scene.lights.add(farol::PointLight{.position = {0, 3, 0}, .candela = 120, .range = 8}));
  const farol::Camera camera = farol::look_at({4, 4, 6}, {0, 0, 0});

  farol::Renderer renderer = or_exit(farol::Renderer::create(device.get(), {.samples = 4}));
  or_exit(
      device.submit([&](WGPUCommandEncoder encoder) { return renderer.draw(encoder, scene, camera, {target.get()}); }));

  save(device, target.get(), argv[1]);
}
