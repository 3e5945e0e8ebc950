#pragma once

#include <cstdint>
#include <mutex>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "io/gltf/data/document.hpp"

namespace farol::io::gltf {

/// The bytes of a file's buffer views. Each is read and decompressed once, when it is first asked for. Thread-safe.
class Buffers {
 public:
  explicit Buffers(const Document& document)
      : document_(&document), buffers_(document.buffers.size()), decompressed_views_(document.buffer_views.size()) {}

  [[nodiscard]] const Document& document() const { return *document_; }

  /// The bytes of the view that `reference` gives the index of. They last as long as this object.
  std::string_view view(Json reference);

 private:
  struct Lazy {
    std::mutex mutex;
    std::optional<std::string> bytes;

    template <class Make>
    std::string_view get(const Make& make) {
      const std::scoped_lock lock(mutex);
      if (!bytes) bytes = make();
      return *bytes;
    }
  };

  std::string_view buffer(std::uint32_t index);
  std::string_view slice(Json range);
  std::string decompress(Json meshopt);

  const Document* document_;
  std::vector<Lazy> buffers_;
  std::vector<Lazy> decompressed_views_;
};

}  // namespace farol::io::gltf
