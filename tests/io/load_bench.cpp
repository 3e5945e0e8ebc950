// load_bench SCENE: how long a glTF file takes to load, beside the time that its images and Draco data take to decode.

#include <sys/resource.h>

#include <algorithm>
#include <any>
#include <chrono>
#include <cstdio>
#include <functional>

#include "farol/io.hpp"
#include "io/gltf/material/images.hpp"
#include "io/parallel.hpp"

namespace farol::io::gltf {
namespace {

constexpr int run_count = 7;

double fastest_ms(const std::function<void()>& work) {
  std::chrono::duration<double, std::milli> fastest = std::chrono::hours(1);
  for (int run = 0; run < run_count; ++run) {
    const auto start = std::chrono::steady_clock::now();
    work();
    fastest = std::min<decltype(fastest)>(fastest, std::chrono::steady_clock::now() - start);
  }
  return fastest.count();
}

/// With the file read and parsed beforehand. As in a load, all cores work and every result is kept.
double codecs_ms(const std::filesystem::path& path) {
  Budget budget;
  const Document document(path, {}, budget);
  Buffers buffers(document);
  std::vector<std::function<std::any()>> jobs;
  for (std::uint32_t mesh = 0; mesh < document.meshes.size(); ++mesh) {
    const Json primitives = document.meshes[mesh]["primitives"];
    for (std::uint32_t i = 0; i < primitives.size(); ++i) {
      const Json view = extension(primitives.at(i), "KHR_draco_mesh_compression")["bufferView"];
      if (view) jobs.emplace_back([bytes = buffers.view(view)] { return decode_draco(bytes, max_accessor_count); });
    }
  }
  for (std::uint32_t index = 0; index < document.images.size(); ++index) {
    const Json view = document.images[index]["bufferView"];
    jobs.emplace_back(
        [bytes = view ? std::string(buffers.view(view)) : document.read_uri(document.images[index]["uri"])] {
          const ImageCodec codec = codec_for(bytes);
          const auto [width, height] = codec.measure(bytes);
          Image image{width, height, std::vector<std::uint8_t>(std::size_t{4} * width * height)};
          codec.decode(bytes, image);
          return image;
        });
  }
  return fastest_ms([&] {
    std::vector<std::any> results(jobs.size());
    parallel_for(jobs.size(), [&](std::size_t job) { results[job] = jobs[job](); });
  });
}

void report(const std::filesystem::path& path) {
  const double load_ms = fastest_ms([&] { require(load_gltf(path)); });
  rusage usage{};
  getrusage(RUSAGE_SELF, &usage);
  std::printf("load %.0f ms, codecs alone %.0f ms, peak memory %ld MiB\n", load_ms, codecs_ms(path),
              usage.ru_maxrss / 1024);
}

}  // namespace
}  // namespace farol::io::gltf

int main(int argc, char** argv) {
  try {
    if (argc != 2) farol::io::fail("usage: load_bench SCENE");
    farol::io::gltf::report(argv[1]);
  } catch (const std::exception& failure) {
    std::fprintf(stderr, "%s\n", failure.what());
    return 1;
  }
}
