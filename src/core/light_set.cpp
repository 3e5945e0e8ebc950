#include "farol/light_set.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstring>
#include <format>

namespace farol {
namespace {

/// A conservative check that runs at memory bandwidth. It rejects everything that `check` rejects, and a few valid
/// lights. It takes the maximum of each byte over all lights: a float's top byte is 0x7F or more only if the float is
/// negative, above 1.7e38 or NaN. `on_read(offset, bytes)` sees every byte while it is in a register, so a copy costs
/// no extra read.
bool passes_fast_check(std::span<const Light> lights, const auto& on_read) {
  using Words = std::array<std::uint32_t, 4>;
  using Bytes = std::array<std::uint8_t, sizeof(Words)>;
  constexpr std::uint32_t any_sign = 0x7F000000;
  constexpr std::uint32_t positive = 0xFF000000;
  constexpr std::uint32_t kind = ((1U << Light::kind_bits) - 1) << 16;
  constexpr std::array masks{Words{any_sign, any_sign, any_sign, positive}, Words{positive, positive, positive, 0},
                             Words{any_sign, any_sign, any_sign, kind}};
  static_assert(sizeof masks == sizeof(Light));

  const std::span<const std::byte> all = std::as_bytes(lights);
  std::array<Bytes, masks.size()> highest{};
  for (std::size_t offset = 0; offset < all.size(); offset += sizeof(Light)) {
    // The inner loop vectorises to two instructions. The outer one is unrolled by hand, as compilers keep it.
    const auto read = [&](std::size_t third) {
      const auto mask = std::bit_cast<Bytes>(masks[third]);
      Bytes bytes;
      std::memcpy(&bytes, &all[offset + third * sizeof bytes], sizeof bytes);
      on_read(offset + third * sizeof bytes, bytes);
      for (std::size_t i = 0; i < bytes.size(); ++i)
        highest[third][i] = std::max<std::uint8_t>(highest[third][i], bytes[i] & mask[i]);
    };
    read(0);
    read(1);
    read(2);
  }
  const auto words = std::bit_cast<std::array<std::uint32_t, sizeof(Light) / sizeof(std::uint32_t)>>(highest);
  return std::ranges::max(words) < any_sign && words.back() != kind;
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
  if (lights.size() > items_.size() / 4 * 3) {
    if (Status swapped = update_by_swapping(first_slot, lights); !swapped) return swapped;
  } else {
    if (Status valid = check_all(first_slot, lights); !valid) return valid;
    std::ranges::copy(lights, items_.begin() + first_slot);
  }
  log_.record(edited, slot_count());
  return {};
}

// Checks the lights while copying them into a spare array, which is then swapped in, so that each is read once.
Status LightSet::update_by_swapping(std::uint32_t first_slot, std::span<const Light> lights) {
  spare_.resize(items_.size());
  const auto copy = [to = reinterpret_cast<std::byte*>(&spare_[first_slot])](std::size_t offset, const auto& bytes) {
    std::memcpy(to + offset, &bytes, sizeof bytes);
  };
  if (!passes_fast_check(lights, copy)) {
    if (Status valid = check_all(first_slot, lights); !valid) return valid;
  }
  const std::size_t end = first_slot + lights.size();
  std::copy_n(items_.begin(), first_slot, spare_.begin());
  std::copy(items_.begin() + end, items_.end(), spare_.begin() + end);
  items_.swap(spare_);
  return {};
}

Status LightSet::check_all(std::uint32_t first_slot, std::span<const Light> lights) {
  if (passes_fast_check(lights, [](std::size_t, const auto&) {})) return {};
  // Go by chunks, so that one unusual light, such as one with a -0, does not send them all through the slow `check`.
  constexpr std::uint32_t chunk_size = 2048;
  if (lights.size() > chunk_size) {
    for (std::uint32_t first = 0; first < lights.size(); first += chunk_size) {
      const std::span<const Light> some =
          lights.subspan(first, std::min<std::size_t>(chunk_size, lights.size() - first));
      if (Status valid = check_all(first_slot + first, some); !valid) return valid;
    }
    return {};
  }
  for (std::size_t i = 0; i < lights.size(); ++i) {
    if (Status valid = check(lights[i]); !valid) return valid.error().within(describe(first_slot + i));
  }
  return {};
}

}  // namespace farol
