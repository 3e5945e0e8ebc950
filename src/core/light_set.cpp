#include "farol/light_set.hpp"

#include <algorithm>
#include <format>

namespace farol {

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
  if (Status valid = check_all(first_slot, lights); !valid) return valid;
  std::ranges::copy(lights, items_.begin() + first_slot);
  log_.record(edited, slot_count());
  return {};
}

Status LightSet::check_all(std::uint32_t first_slot, std::span<const Light> lights) {
  for (std::size_t i = 0; i < lights.size(); ++i) {
    if (Status valid = check(lights[i]); !valid) return valid.error().within(describe(first_slot + i));
  }
  return {};
}

}  // namespace farol
