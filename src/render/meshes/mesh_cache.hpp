#pragma once

#include <cstdint>
#include <unordered_map>

#include "farol/mesh.hpp"

namespace farol::render {

/// Caches a value that is computed from a mesh on first use. Its address is stable until that mesh changes.
template <class Value>
class MeshCache {
 public:
  /// Drops the values of the meshes that have changed.
  void sync(const Collection<Mesh>& meshes) {
    if (meshes.revision() == seen_) return;
    if (meshes.revision().collection != seen_.collection) by_slot_.clear();
    for (const SlotRange range : meshes.changes_since(seen_)) {
      for (std::uint32_t slot = range.first; slot < range.end(); ++slot) by_slot_.erase(slot);
    }
    seen_ = meshes.revision();
  }

  const Value& find(std::uint32_t slot, const auto& make) {
    auto found = by_slot_.find(slot);
    if (found == by_slot_.end()) found = by_slot_.emplace(slot, make()).first;
    return found->second;
  }

 private:
  Revision seen_;
  std::unordered_map<std::uint32_t, Value> by_slot_;
};

}  // namespace farol::render
