#pragma once

#include <cstdint>
#include <glm/glm.hpp>
#include <iterator>

namespace farol::demos {

/// A number from 0 up to 1 that depends on all the bits of `key`.
inline float hash_to_unit(std::uint32_t key) {
  // Two rounds of multiplying by the golden ratio, each after folding the high bits down.
  for (int round = 0; round < 2; ++round) key = (key ^ (key >> 15)) * 0x9E3779B1U;
  return static_cast<float>((key ^ (key >> 13)) >> 8) * 0x1p-24F;
}

/// The same for a cell of a lattice.
inline float hash_to_unit(glm::ivec2 cell, int seed) {
  const glm::uvec3 bits(cell, seed);
  return hash_to_unit(bits.x * 73'856'093U + bits.y * 19'349'663U + bits.z * 83'492'791U + 1U);
}

/// Gives the same sequence with every standard library, unlike the distributions of <random>. Call it only once in an
/// expression, or inside braces: elsewhere the order of evaluation differs between compilers.
class Random {
 public:
  explicit Random(int seed) : seed_(seed) {}

  float between(float low, float high) { return glm::mix(low, high, hash_to_unit({draws_++, 0}, seed_)); }
  glm::vec3 between(glm::vec3 low, glm::vec3 high) {
    return {between(low.x, high.x), between(low.y, high.y), between(low.z, high.z)};
  }
  int below(int count) { return static_cast<int>(between(0, static_cast<float>(count))); }
  bool chance(float probability) { return between(0, 1) < probability; }
  auto& pick(auto& items) { return items[below(static_cast<int>(std::size(items)))]; }

 private:
  int seed_;
  int draws_ = 0;
};

}  // namespace farol::demos
