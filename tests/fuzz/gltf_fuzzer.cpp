// Loads any bytes as a glTF file, and plays what loads.

#include <unistd.h>

#include <cstdlib>
#include <fstream>

#include "farol/io.hpp"

namespace {

namespace fs = std::filesystem;

/// Alone in its folder, so that no URI leads to another file.
struct Input {
  Input() { fs::create_directory(folder); }
  ~Input() { fs::remove_all(folder); }

  fs::path folder = fs::temp_directory_path() / ("farol-fuzz-" + std::to_string(getpid()));
  fs::path file = folder / "input";
};

/// The reader must have refused any pose that does not fit its mesh.
void check_poses(const farol::Scene& scene) {
  static_cast<void>(bounds_of(scene));
  for (const farol::Object& object : scene.objects.slots().first(std::min(scene.objects.slot_count(), 8U))) {
    const farol::Mesh* mesh = scene.meshes.find(object.mesh);
    const farol::Pose* pose = scene.poses.find(object.pose);
    if (mesh && pose && !posed(*mesh, *pose)) std::abort();
  }
}

}  // namespace

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer calls it by name.
extern "C" int LLVMFuzzerTestOneInput(const char* bytes, std::size_t size) {
  static const Input input;
  std::ofstream(input.file, std::ios::binary).write(bytes, static_cast<std::streamsize>(size));
  farol::Result<farol::Scene> scene = farol::load_gltf(input.file, {.max_bytes = 16 << 20});
  if (!scene) return 0;
  for (const double seconds : {0.0, 0.7, 1e6}) {
    if (animate(*scene, seconds)) check_poses(*scene);
  }
  return 0;
}
