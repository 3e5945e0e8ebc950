// What the library costs its host, as lines of JSON.
//
//     farol_library_bench SCENE.glb     a scene with a camera and very many lights
//     farol_library_bench               bulk updates of lights, which use only the CPU

#include <algorithm>
#include <cstring>
#include <format>
#include <glm/gtc/matrix_transform.hpp>
#include <iostream>
#include <random>
#include <stdexcept>
#include <thread>

#include "farol/io.hpp"
#include "farol/native_device.hpp"
#include "farol/renderer.hpp"
#include "frame_times.hpp"

namespace {

using namespace farol;
using bench::milliseconds_of;
using cli::median;

class Bench {
 public:
  Bench()
      : device_(NativeDevice::open().value()),
        target_(device_.make_target(1920, 1080, WGPUTextureFormat_RGBA8Unorm).value()) {}

  /// Times frames, each after `change`, which may also set its options.
  template <class Change>
  void frames(std::string_view name, const Scene& scene, Change change, std::optional<Viewport> viewport = {}) {
    const int count = device_.is_software() ? 3 : 100;
    Renderer renderer = Renderer::create(device_.get(), {.samples = 1}).value();
    int frame = 0;
    DrawOptions options{.shadows = false};
    Camera camera = scene.cameras.at(0);
    const auto step = [&] {
      change(frame, options);
      camera.world_from_view[3].x = scene.cameras[0].world_from_view[3].x + 0.001F * static_cast<float>(frame++ % 16);
    };
    const auto draw = [&](WGPUCommandEncoder encoder) {
      return renderer.draw(encoder, scene, camera,
                           {.texture = target_.get(), .viewport = viewport, .view = target_view_.get()}, options);
    };
    bench::time_frames(device_, count, step, draw);  // To warm up.
    print(name, bench::time_frames(device_, count, step, draw));
  }

  void still_frames(std::string_view name, const Scene& scene, std::optional<Viewport> viewport = {}) {
    frames(name, scene, [](int, DrawOptions&) {}, viewport);
  }

  /// What WebGPU alone costs a thread that has slept for about a frame.
  void empty_frames() {
    const WGPURenderPassColorAttachment color{.view = target_view_.get(),
                                              .depthSlice = WGPU_DEPTH_SLICE_UNDEFINED,
                                              .loadOp = WGPULoadOp_Clear,
                                              .storeOp = WGPUStoreOp_Store};
    const WGPURenderPassDescriptor clear{.colorAttachmentCount = 1, .colorAttachments = &color};
    const auto sleep = [] { std::this_thread::sleep_for(std::chrono::milliseconds(4)); };
    const auto draw = [&](WGPUCommandEncoder encoder) {
      for (int pair = 0; pair < 2; ++pair) {
        wgpuRenderPassEncoderEnd(
            Owned<WGPURenderPassEncoder>(wgpuCommandEncoderBeginRenderPass(encoder, &clear)).get());
        wgpuComputePassEncoderEnd(
            Owned<WGPUComputePassEncoder>(wgpuCommandEncoderBeginComputePass(encoder, nullptr)).get());
      }
      return Status();
    };
    print("Without farol: four empty passes, then 4 ms of sleep", bench::time_frames(device_, 100, sleep, draw));
  }

  Owned<WGPUBuffer> upload(std::span<const Light> lights) {
    const WGPUBufferDescriptor descriptor{.usage = WGPUBufferUsage_Storage | WGPUBufferUsage_CopyDst,
                                          .size = lights.size_bytes()};
    Owned<WGPUBuffer> buffer(wgpuDeviceCreateBuffer(device_.get(), &descriptor));
    wgpuQueueWriteBuffer(Owned<WGPUQueue>(wgpuDeviceGetQueue(device_.get())).get(), buffer.get(), 0, lights.data(),
                         lights.size_bytes());
    return buffer;
  }

 private:
  static void print(std::string_view name, const bench::FrameTimes& times) {
    std::cout << std::format("{{\"case\": \"{}\", {}}}\n", name, times.json_members());
  }

  NativeDevice device_;
  Owned<WGPUTexture> target_;
  Owned<WGPUTextureView> target_view_{wgpuTextureCreateView(target_.get(), nullptr)};
};

/// Times an update of `count` lights in a set of `set_size`.
void time_bulk_update(std::uint32_t count, std::uint32_t set_size) {
  LightSet lights;
  scatter_lights(lights, {glm::vec3(-50), glm::vec3(50)}, {.count = set_size}).value();
  const std::span<const Light> first = lights.slots().first(count);
  const std::vector<Light> records(first.begin(), first.end());
  std::vector<Light> copy = records;
  std::vector<double> copy_ms;
  std::vector<double> update_ms;
  for (int i = 0; i < 31; ++i) {
    copy_ms.push_back(milliseconds_of([&] { std::memcpy(copy.data(), records.data(), count * sizeof(Light)); }));
    update_ms.push_back(milliseconds_of([&] { lights.update(0, copy).value(); }));
  }
  std::cout << std::format(R"({{"lights": {}, "set_size": {}, "update_ms": {:.5f}, "memcpy_ms": {:.5f}}})", count,
                           set_size, median(update_ms), median(copy_ms))
            << '\n';
}

/// Small triangles, all in view, each with a mesh of its own and one of `material_count` materials.
Scene separate_objects(std::uint32_t material_count) {
  Scene scene{.cameras = {Camera{}}};
  for (std::uint32_t i = 0; i < material_count; ++i) scene.materials.add({}).value();
  for (std::uint32_t i = 0; i < 10'000; ++i) {
    const MeshHandle mesh = scene.meshes
                                .add({.positions = {{0, 0, 0}, {1, 0, 0}, {0, 1, 0}},
                                      .normals = std::vector(3, glm::vec3(0, 0, 1)),
                                      .indices = {0, 1, 2}})
                                .value();
    const glm::vec3 position = glm::vec3(glm::uvec3(i % 100, i / 100, 0)) - glm::vec3(50, 50, 120);
    scene.objects.add({mesh, scene.materials.handle_at(i % material_count), glm::translate(glm::mat4(1), position)})
        .value();
  }
  scatter_lights(scene.lights, bounds_of(scene), {.count = 1000}).value();
  return scene;
}

void run(const char* path) {
  Scene scene = load_gltf(path).value();
  Bench bench;
  std::vector<Light> records(scene.lights.slots().begin(), scene.lights.slots().end());
  bench.still_frames("All lights still", scene);
  bench.frames("One light changed", scene, [&](int frame, DrawOptions&) {
    scene.lights.set(scene.lights.handle_at(frame), records[frame]).value();
  });
  bench.frames("All lights updated from the CPU", scene,
               [&](int, DrawOptions&) { scene.lights.update(0, records).value(); });

  // The same positions in another order, so every light jumps but the picture does not change.
  std::array<Owned<WGPUBuffer>, 2> buffers;
  for (std::size_t i = 0; i < buffers.size(); ++i) {
    std::ranges::shuffle(records, std::mt19937(i));
    buffers[i] = bench.upload(records);
  }
  const std::uint32_t count = std::exchange(scene.lights, {}).size();
  bench.frames("All lights jump, on the GPU", scene, [&](int frame, DrawOptions& options) {
    options.gpu_lights = {
        .buffer = buffers[frame % 2].get(), .count = count, .spots = false, .directional = false, .layers = false};
  });

  scatter_lights(scene.lights, bounds_of(scene), {.count = 1000}).value();
  bench.still_frames("Only 1,000 lights, still", scene);
  bench.still_frames("The same at 160×90, so that the thread hardly sleeps", scene, Viewport{0, 0, 160, 90});
  bench.empty_frames();
  bench.still_frames("10,000 meshes of 10 materials", separate_objects(10));
  bench.still_frames("10,000 meshes of 10,000 materials", separate_objects(10'000));
}

void time_bulk_updates() {
  for (const std::uint32_t count : {1000, 10'000, 100'000, 1'000'000}) {
    for (const std::uint32_t set_size : {count, 2 * count}) time_bulk_update(count, set_size);
  }
}

}  // namespace

int main(int argc, char** argv) try {
  if (argc > 2) throw std::runtime_error("usage: farol_library_bench [SCENE.glb]");
  argc == 2 ? run(argv[1]) : time_bulk_updates();
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
