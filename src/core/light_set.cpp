#include "farol/light_set.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstring>
#include <format>

namespace farol {
namespace {

// So many, and their copy, fit in a core's second cache.
constexpr std::size_t lights_in_cache = 2048;

/// A test at the speed of memory, which all that `check` refuses fail, and little else. For each word of a light, an
/// addition carries into the sign bit if the word is a float that is not finite, or a kind that does not exist.
bool plainly_valid(std::span<const Light> lights) {
  using Words = std::array<std::uint32_t, sizeof(Light) / sizeof(std::uint32_t)>;
  using Pairs = std::array<std::uint64_t, sizeof(Light) / sizeof(std::uint64_t)>;
  constexpr std::uint32_t sign = 0x80000000;
  constexpr std::uint32_t exponent = 0x7F800000;
  constexpr std::uint32_t kind = ((1U << Light::kind_bits) - 1) << 16;
  constexpr auto not_all_set = std::bit_cast<Pairs>(Words{exponent, exponent, exponent, exponent, exponent, exponent,
                                                          exponent, 0, exponent, exponent, exponent, kind});
  constexpr auto not_set = std::bit_cast<Pairs>(Words{0, 0, 0, sign, sign, sign, sign, 0, 0, 0, 0, 0});
  constexpr std::uint64_t signs = std::uint64_t{sign} << 32 | sign;
  const auto faults_of = [&](const Light& light, std::size_t i) {
    std::uint64_t pair = 0;
    std::memcpy(&pair, reinterpret_cast<const std::byte*>(&light) + i * sizeof pair, sizeof pair);
    return ((pair & not_all_set[i]) + ((signs - not_all_set[i]) & ~signs)) | (pair & not_set[i]);
  };

  // Two words at a time, and with no loop over them, which a compiler would leave as one.
  std::uint64_t faults = 0;
  for (const Light& light : lights) {
    faults |= faults_of(light, 0) | faults_of(light, 1) | faults_of(light, 2) | faults_of(light, 3) |
              faults_of(light, 4) | faults_of(light, 5);
  }
  return (faults & signs) == 0;
}

}  // namespace

Result<LightHandle> LightSet::add(const AnyLight& light) {
  const Result<Light> packed = pack(light);
  if (!packed) return packed.error().within(Light::noun);
  return add(*packed);
}

Status LightSet::set(LightHandle handle, const AnyLight& light) {
  const Result<Light> packed = pack(light);
  if (!packed) return packed.error().within(describe(handle.index));
  return set(handle, *packed);
}

Result<SlotRange> LightSet::append(std::span<const Light> lights) {
  if (Status room = check_room(lights.size()); !room) return room.error();
  if (Status valid = check_all(slot_count(), lights); !valid) return valid.error();
  const SlotRange added{slot_count(), static_cast<std::uint32_t>(lights.size())};
  if (lights.empty()) return added;
  items_.insert(items_.end(), lights.begin(), lights.end());
  generations_.resize(items_.size(), 1);
  log_.record(added, slot_count());
  return added;
}

Status LightSet::update(std::uint32_t first_slot, std::span<const Light> lights) {
  if (first_slot + lights.size() > slot_count()) {
    return Error{std::format("{} lights from slot {} run past the {} slots", lights.size(), first_slot, slot_count())};
  }
  if (lights.empty()) return {};
  const SlotRange edited{first_slot, static_cast<std::uint32_t>(lights.size())};
  for (const std::uint32_t slot : vacant_) {
    if (slot >= edited.first && slot < edited.end()) return Error{describe(slot) + " was removed"};
  }
  if (lights.size() > lights_in_cache && lights.size() > items_.size() / 4 * 3) {
    if (Status swapped = update_by_swapping(first_slot, lights); !swapped) return swapped;
  } else {
    if (Status valid = check_all(first_slot, lights); !valid) return valid;
    std::ranges::copy(lights, items_.begin() + first_slot);
  }
  log_.record(edited, slot_count());
  return {};
}

// To check all before changing any would fetch them from memory twice.
Status LightSet::update_by_swapping(std::uint32_t first_slot, std::span<const Light> lights) {
  spare_.clear();
  spare_.reserve(items_.size());
  spare_.insert(spare_.end(), items_.begin(), items_.begin() + first_slot);
  while (!lights.empty()) {
    const std::span<const Light> stretch = lights.first(std::min(lights.size(), lights_in_cache));
    const auto slot = static_cast<std::uint32_t>(spare_.size());
    spare_.insert(spare_.end(), stretch.begin(), stretch.end());
    if (Status valid = check_all(slot, stretch); !valid) return valid;
    lights = lights.subspan(stretch.size());
  }
  spare_.insert(spare_.end(), items_.begin() + std::ssize(spare_), items_.end());
  items_.swap(spare_);
  return {};
}

Status LightSet::check_all(std::uint32_t first_slot, std::span<const Light> lights) {
  if (plainly_valid(lights)) return {};
  for (std::size_t i = 0; i < lights.size(); ++i) {
    if (Status valid = check(lights[i]); !valid) return valid.error().within(describe(first_slot + i));
  }
  return {};
}

}  // namespace farol
