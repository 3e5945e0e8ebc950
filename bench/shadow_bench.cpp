// What shadows cost, as lines of JSON: the same frames with them and without, from a camera that walks and looks
// around.
//
//     farol_shadow_bench SCENE [SCATTERED_LIGHTS]

#include <algorithm>
#include <format>
#include <glm/gtc/matrix_transform.hpp>
#include <iostream>
#include <map>
#include <numbers>

#include "frame_times.hpp"
#include "frontend/subject.hpp"

namespace {

using namespace farol;

constexpr float frames_per_second = 60;
constexpr std::size_t moving_light_count = 20;

/// A column as tall as a person, of 10,000 triangles, whose top follows a second joint.
Mesh make_figure() {
  constexpr std::uint32_t rings = 101;
  constexpr std::uint32_t sides = 50;
  Mesh mesh;
  for (std::uint32_t vertex = 0; vertex < rings * sides; ++vertex) {
    const std::uint32_t ring = vertex / sides;
    const float height = static_cast<float>(ring) / (rings - 1);
    const float turn = 2 * std::numbers::pi_v<float> * static_cast<float>(vertex % sides) / sides;
    mesh.normals.emplace_back(std::sin(turn), 0, std::cos(turn));
    mesh.positions.push_back(0.25F * mesh.normals.back() + glm::vec3(0, 1.8F * height, 0));
    mesh.influences.insert(mesh.influences.end(), {{0, 1 - height}, {1, height}});
    const std::uint32_t next = ring * sides + (vertex + 1) % sides;
    if (ring > 0)
      mesh.indices.insert(mesh.indices.end(), {vertex - sides, next - sides, next, vertex - sides, next, vertex});
  }
  return mesh;
}

/// A scene with a figure before its camera, and some lights in view that can move.
class Performance {
 public:
  explicit Performance(const frontend::Subject& subject) : scene(subject.scene), camera_(subject.camera) {
    const glm::vec3 feet = glm::vec3(camera_.world_from_view * glm::vec4(0, 0, -6, 1)) - glm::vec3(0, 1.7F, 0);
    pose_ = scene.poses.add({{glm::mat4(1), glm::mat4(1)}}).value();
    scene.objects
        .add({scene.meshes.add(make_figure()).value(), {}, glm::translate(glm::mat4(1), feet), all_layers, pose_})
        .value();

    const glm::mat4 clip_from_world =
        glm::mat4(reversed_clip_from_view(camera_.projection, 16.0 / 9)) * glm::inverse(camera_.world_from_view);
    for (std::uint32_t slot = 0; slot < scene.lights.slot_count() && moving_.size() < moving_light_count; ++slot) {
      const Light& light = scene.lights.slots()[slot];
      const glm::vec4 clip = clip_from_world * glm::vec4(light.position, 1);
      if (std::max(std::abs(clip.x), std::abs(clip.y)) < clip.w) moving_.emplace_back(slot, light);
    }
  }

  /// The camera moves at up to 1.5 m/s, and turns at up to 20 degrees a second.
  [[nodiscard]] Camera camera_at(float seconds) const {
    Camera camera = camera_;
    camera.world_from_view = glm::rotate(glm::translate(camera.world_from_view, {0, 0, 1.5F * (std::cos(seconds) - 1)}),
                                         glm::radians(10.0F) * std::sin(2 * seconds), {0, 1, 0});
    return camera;
  }

  void move(float seconds) {
    const glm::mat4 step = glm::translate(glm::mat4(1), {std::sin(seconds), 0, 0});
    scene.poses.set(pose_, {{step, glm::rotate(step, 0.3F * std::sin(5 * seconds), {0, 0, 1})}}).value();
    for (auto [slot, light] : moving_) {
      const float turn = 2 * seconds + static_cast<float>(slot);
      light.position += 0.5F * glm::vec3(std::cos(turn), 0, std::sin(turn));
      scene.lights.set(scene.lights.handle_at(slot), light).value();
    }
  }

  Scene scene;

 private:
  Camera camera_;
  PoseHandle pose_;
  std::vector<std::pair<std::uint32_t, Light>> moving_;
};

struct Case {
  std::uint32_t samples = 1;
  bool moving = false;
  bool shadows = false;
};

void measure(NativeDevice& device, const frontend::Subject& subject, Case run) {
  const int frame_count = device.is_software() ? 3 : 150;
  const Owned<WGPUTexture> target = device.make_target(1920, 1080, WGPUTextureFormat_RGBA8Unorm).value();
  Renderer renderer =
      Renderer::create(device.get(), {.samples = run.samples, .specialisation = Specialisation::blocking}).value();
  Performance performance(subject);
  DrawOptions options = subject.options;
  options.shadows = run.shadows;
  device.submit([&](WGPUCommandEncoder encoder) { return renderer.warm(encoder, performance.scene, options); }).value();
  device.wait().value();

  float seconds = -1 / frames_per_second;
  double faces_drawn = 0;
  const auto time = [&](int count) {
    faces_drawn = 0;
    const auto step = [&] {
      seconds += 1 / frames_per_second;
      if (run.moving) performance.move(seconds);
    };
    return bench::time_frames(device, count, step, [&](WGPUCommandEncoder encoder) {
      Status drawn = renderer.draw(encoder, performance.scene, performance.camera_at(seconds), {target.get()}, options);
      faces_drawn += static_cast<double>(renderer.resource_use().shadow_faces_drawn) / count;
      return drawn;
    });
  };

  std::string line = std::format(R"({{"msaa": {}, "moving": {}, "shadows": {}, "first_frame_ms": {:.2f})", run.samples,
                                 run.moving, run.shadows, time(1).frame_ms);
  line += std::format(R"(, "first_faces": {})", faces_drawn);
  time(frame_count / 3);
  line += ", " + time(frame_count).json_members();
  line += std::format(R"(, "faces": {:.1f})", faces_drawn);

  PassTimer timer(device.get());
  options.timer = &timer;
  const int timed_count = device.is_software() ? 1 : 10;
  std::map<std::string, double> pass_ms;
  for (int i = 0; i < timed_count; ++i) {
    time(1);
    timer.collect([&](const std::vector<PassTime>& passes) {
      for (const PassTime& pass : passes) pass_ms[pass.name] += pass.milliseconds / timed_count;
    });
    device.wait().value();
  }
  std::cout << line
            << std::format(R"(, "maps_ms": {:.3f}, "rays_ms": {:.3f}, "shade_ms": {:.3f}}})", pass_ms["shadows"],
                           pass_ms["rays"], pass_ms["shade"])
            << '\n';
}

}  // namespace

int main(int argc, char** argv) try {
  if (argc < 2 || argc > 3) throw std::runtime_error("usage: farol_shadow_bench SCENE [SCATTERED_LIGHTS]");
  frontend::Request request{.scene = argv[1]};
  if (argc > 2) request.scatter.count = static_cast<std::uint32_t>(std::stoul(argv[2]));
  const frontend::Subject subject = frontend::try_load_subject(request).value();
  NativeDevice device = NativeDevice::open({.timestamps = true}).value();
  for (const std::uint32_t samples : {1U, 4U}) {
    for (const bool moving : {false, true}) {
      for (const bool shadows : {false, true}) measure(device, subject, {samples, moving, shadows});
    }
  }
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
