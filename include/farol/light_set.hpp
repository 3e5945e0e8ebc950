#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "farol/collection.hpp"
#include "farol/light.hpp"

namespace farol {

using LightHandle = Handle<Light>;

/// The lights of a scene, on the CPU. Changing one light uploads one light.
class LightSet : public Collection<Light> {
 public:
  using Collection::add;
  using Collection::set;
  Result<LightHandle> add(const AnyLight& light);
  Status set(LightHandle handle, const AnyLight& light);

  /// Adds lights in consecutive new slots, which it returns. `handle_at` gives their handles.
  Result<SlotRange> append(std::span<const Light> lights);

  /// Replaces the lights in the consecutive slots from `first_slot`, none of which may be vacant. After an update of
  /// most of its lights, the set keeps a second copy of its slots, which makes such updates about 1.5 times as fast.
  Status update(std::uint32_t first_slot, std::span<const Light> lights);

 private:
  static Status check_all(std::uint32_t first_slot, std::span<const Light> lights);
  Status update_by_swapping(std::uint32_t first_slot, std::span<const Light> lights);

  std::vector<Light> spare_;
};

}  // namespace farol
