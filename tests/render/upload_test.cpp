// The memory and the threads that uploading and compiling take.

#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <atomic>
#include <fstream>
#include <list>
#include <mutex>
#include <set>
#include <thread>

#include "gpu/compile_task.hpp"
#include "gpu/upload_pacer.hpp"
#include "support/pictures.hpp"
#include "support/shapes.hpp"

namespace farol::test {
namespace {

constexpr std::uint64_t mebibyte = 1 << 20;

/// While it lives, the process can map only so much more memory.
class AddressSpaceLimit {
 public:
  explicit AddressSpaceLimit(std::uint64_t free_bytes) {
    std::uint64_t pages = 0;
    std::ifstream("/proc/self/statm") >> pages;
    getrlimit(RLIMIT_AS, &before_);
    const rlimit limit{pages * static_cast<std::uint64_t>(getpagesize()) + free_bytes, before_.rlim_max};
    setrlimit(RLIMIT_AS, &limit);
  }
  AddressSpaceLimit(const AddressSpaceLimit&) = delete;
  AddressSpaceLimit& operator=(const AddressSpaceLimit&) = delete;
  ~AddressSpaceLimit() { setrlimit(RLIMIT_AS, &before_); }

 private:
  rlimit before_{};
};

/// Black, with a white last row.
Image image_of(std::uint32_t width, std::uint32_t height) {
  Image image{width, height, std::vector<std::uint8_t>(std::size_t{4} * width * height)};
  std::fill_n(image.rgba.rbegin(), 4 * width, 255);
  return image;
}

Mesh wall() { return quad({0, 0, -1}, {1, 0, 0}, {0, 1, 0}); }

/// The scene's only surface is white. Its upload must fail for lack of memory, and succeed once there is enough.
void expect_refused_then_drawn(const Scene& scene, std::string_view message) {
  Renderer renderer = ok(Renderer::create(device().get(), one_sample));
  run([&](WGPUCommandEncoder encoder) {
    const AddressSpaceLimit limit(400 * mebibyte);
    const Status warmed = renderer.warm(encoder, scene, {.exposure = 1.0F});
    ASSERT_FALSE(warmed);
    EXPECT_EQ(warmed.error().message, message);
  });
  EXPECT_EQ(draw(renderer, scene, Camera{}).middle(), glm::vec3(1));
}

TEST(Upload, AnImageThatDoesNotFitInMemoryIsAnError) {
  Scene scene;
  // It is written in two bands, and the wall shows only its last row.
  const Texture texture{.image = ok(scene.images.add(image_of(4096, 2100))),
                        .sampler = {.magnify = Filter::nearest},
                        .image_from_uv = glm::mat3x2(0, 0, 0, 0, 0.5F, 0.9999F)};
  add(scene, wall(), {.name = "poster", .base_color_texture = texture, .unlit = true});
  expect_refused_then_drawn(scene,
                            "material 0 \"poster\": image 0 of 4096x2100: out of memory: uploading it takes 44 MiB, "
                            "and 640 MiB must stay free for the driver");
}

TEST(Upload, AMeshThatDoesNotFitInMemoryIsAnError) {
  // Its positions are written in two parts, and only the last ones are drawn.
  constexpr std::uint32_t unused = 3'000'000;
  const Mesh seen = wall();
  Mesh mesh{.name = "scan", .positions = std::vector(unused, glm::vec3(0))};
  mesh.positions.insert(mesh.positions.end(), seen.positions.begin(), seen.positions.end());
  for (const std::uint32_t index : seen.indices) mesh.indices.push_back(unused + index);
  Scene scene;
  add(scene, std::move(mesh), {.unlit = true});
  expect_refused_then_drawn(
      scene, "mesh 0 \"scan\": out of memory: uploading it takes 35 MiB, and 640 MiB must stay free for the driver");
}

TEST(Upload, StagingIsFlushedAfterEachBatchAndItsFailureIsReturned) {
  // The pacer only compares devices, so this needs no real one.
  int flushes = 0;
  gpu::set_upload_flush(nullptr, [&] { return ++flushes < 3 ? Status() : Error{"lost"}; });
  gpu::UploadPacer pacer(nullptr);
  for (int write = 1; write < 12; ++write) {
    ok(pacer.count_write(gpu::UploadPacer::batch_bytes / 4));
    EXPECT_EQ(flushes, write / 4);
  }
  EXPECT_EQ(pacer.count_write(gpu::UploadPacer::batch_bytes / 4).error().message, "lost");
  gpu::set_upload_flush(nullptr, nullptr);
}

TEST(Upload, AnExtensionMapThatManyMaterialsShareIsOnTheGpuOnce) {
  Renderer renderer = ok(Renderer::create(device().get(), one_sample));
  const std::uint64_t before = renderer.resource_use().gpu_bytes;
  Scene scene;
  const ImageHandle shared = ok(scene.images.add(image_of(512, 512)));
  for (int i = 0; i < 40; ++i) {
    const Clearcoat coat{
        .strength = 1, .strength_texture = {shared}, .roughness_texture = {ok(scene.images.add(image_of(4, 4)))}};
    ok(scene.materials.add({.clearcoat = coat}));
  }
  run([&](WGPUCommandEncoder encoder) { ok(renderer.warm(encoder, scene, {.exposure = 1.0F})); });
  EXPECT_LT(renderer.resource_use().gpu_bytes - before, 2 * mebibyte);
}

TEST(CompileTask, ManyTasksShareAThreadForEachCore) {
  std::mutex mutex;
  std::multiset<std::thread::id> runs;
  std::list<gpu::CompileTask> tasks;
  for (int i = 0; i < 1000; ++i) {
    tasks.emplace_back([&] {
      const std::scoped_lock lock(mutex);
      runs.insert(std::this_thread::get_id());
    });
  }
  for (const gpu::CompileTask& task : tasks) task.wait();
  EXPECT_EQ(runs.size(), 1000);
  EXPECT_LE(std::set(runs.begin(), runs.end()).size(), std::thread::hardware_concurrency());
}

TEST(CompileTask, DestroyingATaskThatHasNotStartedCancelsIt) {
  std::atomic<bool> released = false;
  std::list<gpu::CompileTask> busy;
  for (unsigned i = 0; i < std::thread::hardware_concurrency(); ++i) busy.emplace_back([&] { released.wait(false); });
  bool ran = false;
  {
    const gpu::CompileTask cancelled([&] { ran = true; });
  }
  released = true;
  released.notify_all();
  gpu::CompileTask([] {}).wait();
  EXPECT_FALSE(ran);
}

}  // namespace
}  // namespace farol::test
