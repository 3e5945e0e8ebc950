// Loading under a limit on the address space, in a child process.

#include <sys/resource.h>
#include <unistd.h>

#include <cstdlib>
#include <fstream>
#include <functional>
#include <iostream>

#include "io/gltf_builder.hpp"

namespace farol::test {
namespace {

/// Prints the error of `load`, which may map `spare_mib` more than the process has so far, and exits.
[[noreturn]] void load_within(std::uint64_t spare_mib, const std::function<std::string()>& load) {
  std::uint64_t pages = 0;
  std::ifstream("/proc/self/statm") >> pages;
  const rlim_t bytes = pages * sysconf(_SC_PAGESIZE) + (spare_mib << 20);
  const rlimit limit{bytes, bytes};
  setrlimit(RLIMIT_AS, &limit);
  std::cerr << "error: [" << load() << "]";
  std::_Exit(0);
}

class MemoryDeathTest : public testing::Test {
 protected:
  void SetUp() override {
#ifdef __SANITIZE_ADDRESS__
    GTEST_SKIP() << "AddressSanitizer aborts when an allocation fails";
#endif
  }

  TemporaryFolder folder;
};

const std::string out_of_memory = "there is not enough memory to load it";

TEST_F(MemoryDeathTest, RunningOutWhileDecodingIsAnError) {
  // Each mesh takes 192 MiB.
  GltfBuilder file = GltfBuilder().add("accessors", R"("type":"VEC3","componentType":5126,"count":16777215)");
  for (int i = 0; i < 4; ++i) file.show(R"("attributes":{"POSITION":0})");
  const auto path = folder.write("large.glb", file.glb());
  for (const std::uint64_t spare_mib : {1, 16, 300}) {
    EXPECT_EXIT(load_within(spare_mib, [&] { return error_of(load_gltf(path)); }), testing::ExitedWithCode(0),
                out_of_memory);
  }
}

TEST_F(MemoryDeathTest, APanoramaNeedsLittleMoreThanItsPixels) {
  // 4096 x 4096 pixels take 256 MiB as floats. Each row is one pixel and 4095 repeats of it.
  std::string bytes = "#?RADIANCE\n\n-Y 4096 +X 4096\n";
  for (int row = 0; row < 4096; ++row) bytes += bytes_of<std::uint8_t>({9, 9, 9, 128, 1, 1, 1, 255, 1, 1, 1, 15});
  const auto path = folder.write("large.hdr", bytes);
  const auto load = [&] { return error_of(load_hdr_image(path)); };
  EXPECT_EXIT(load_within(264, load), testing::ExitedWithCode(0), R"(error: \[\])");
  EXPECT_EXIT(load_within(100, load), testing::ExitedWithCode(0), out_of_memory);
}

}  // namespace
}  // namespace farol::test
