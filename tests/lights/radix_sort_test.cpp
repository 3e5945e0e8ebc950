#include "lights/tree/radix_sort.hpp"

#include <algorithm>
#include <random>

#include "support/device.hpp"

namespace farol::lights {
namespace {

struct Pair {
  std::uint32_t key;
  std::uint32_t value;

  bool operator==(const Pair&) const = default;
};

std::vector<Pair> random_pairs(std::uint32_t count, std::uint32_t key_mask) {
  std::mt19937 random(count);
  std::vector<Pair> pairs(count);
  for (std::uint32_t i = 0; i < count; ++i) pairs[i] = {static_cast<std::uint32_t>(random()) & key_mask, i};
  return pairs;
}

std::vector<Pair> sort_on_gpu(const std::vector<Pair>& pairs, bool wanted) {
  gpu::Context context(test::device().get(), 256);
  const gpu::Steps steps(context);
  RadixSort sort(context, steps);
  const auto count = static_cast<std::uint32_t>(pairs.size());
  const gpu::Buffer job = context.make_buffer("job", 0);
  const gpu::Buffer buffer = context.make_buffer("pairs", 2 * pairs.size() * sizeof(Pair));
  context.write(job.get(), 0, gpu::bytes_of(glm::uvec2(wanted, count)));
  context.write(buffer.get(), 0, std::as_bytes(std::span(pairs)));
  test::run([&](WGPUCommandEncoder encoder) {
    gpu::ComputePass pass({encoder}, "sort");
    sort.sort(pass, job, buffer, count);
  });
  return test::read_buffer<Pair>(buffer.get(), count);
}

TEST(RadixSort, IsStableAtSizesAroundItsStretches) {
  for (const std::uint32_t count : {1U, 255U, 257U, 4096U, 4097U, 70'001U}) {
    for (const std::uint32_t key_mask : {0xFFFFFFFFU, 0x80010003U}) {
      std::vector<Pair> pairs = random_pairs(count, key_mask);
      const std::vector<Pair> sorted = sort_on_gpu(pairs, true);
      std::ranges::stable_sort(pairs, {}, &Pair::key);
      EXPECT_TRUE(sorted == pairs) << count << " pairs with keys in " << std::hex << key_mask;
    }
  }
}

TEST(RadixSort, LeavesThePairsAloneWhenCalledOff) {
  const std::vector<Pair> pairs = random_pairs(5000, 0xFFFFFFFF);
  EXPECT_TRUE(sort_on_gpu(pairs, false) == pairs);
}

}  // namespace
}  // namespace farol::lights
