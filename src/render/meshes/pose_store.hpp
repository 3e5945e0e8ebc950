#pragma once

#include <cstdint>
#include <vector>

#include "farol/mesh.hpp"
#include "gpu/context.hpp"

namespace farol::render {

/// A mirror of a scene's poses on the GPU, as deform.wgsl reads them.
class PoseStore {
 public:
  struct Entry {
    std::uint32_t joints_offset = 0;
    std::uint32_t weights_offset = 0;
    std::uint32_t end_offset = 0;
    std::uint64_t version = 0;  ///< Differs after each change.
  };

  explicit PoseStore(gpu::Context& context) : context_(context) {}

  /// Uploads what changed, and returns whether anything did.
  Result<bool> sync(const Collection<Pose>& poses);

  const Entry& operator[](std::uint32_t slot) const { return entries_[slot]; }
  [[nodiscard]] const gpu::Buffer& buffer() const { return buffer_; }

 private:
  gpu::Context& context_;
  gpu::Buffer buffer_;
  std::vector<Entry> entries_;
  std::vector<glm::vec4> elements_;
  Revision seen_;
  std::uint64_t version_ = 0;
};

}  // namespace farol::render
