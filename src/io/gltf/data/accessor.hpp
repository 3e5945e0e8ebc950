#pragma once

#include <cstddef>
#include <cstdint>
#include <glm/gtc/type_ptr.hpp>
#include <span>
#include <string_view>
#include <vector>

#include "io/codecs.hpp"
#include "io/gltf/data/buffers.hpp"

namespace farol::io::gltf {

/// The elements to read, in rising order. Empty for all of them.
using Selection = std::span<const std::uint32_t>;

/// The count that an accessor declares, checked against the limit. Reads none of its data.
std::uint32_t declared_count(const Document& document, Json reference);

/// An array of vectors in a buffer, known to lie inside it.
class Accessor {
 public:
  /// The accessor that `reference` gives the index of. Its elements must have from `fewest` to `most` components.
  Accessor(Buffers& buffers, Json reference, std::uint32_t fewest, std::uint32_t most);

  /// The same, with the data of a Draco attribute in place of its own.
  Accessor(const Document& document, Json reference, std::uint32_t fewest, std::uint32_t most,
           const DracoAttribute& data);

  [[nodiscard]] std::uint32_t count() const { return count_; }

  /// The elements as glm vectors or matrices of floats. Components that the accessor lacks are those of `fill`.
  template <class Element>
  [[nodiscard]] std::vector<Element> read(Selection selection = {}, const Element& fill = Element(0)) const {
    std::vector<Element> elements(selection.empty() ? count_ : selection.size(), fill);
    copy(selection, reinterpret_cast<float*>(elements.data()), sizeof(Element) / sizeof(float));
    return elements;
  }

  /// The components of all elements, in order.
  [[nodiscard]] std::vector<float> read_numbers() const;
  [[nodiscard]] std::vector<std::uint32_t> read_indices() const;

 private:
  struct Elements {
    std::string_view bytes;
    std::size_t stride = 0;
  };

  void read_format(Json accessor, std::uint32_t fewest, std::uint32_t most);
  void read_sparse(Buffers& buffers, Json sparse);
  [[nodiscard]] std::size_t element_bytes() const;

  template <class Out>
  void copy(Selection selection, Out* out, std::size_t out_stride) const;

  ComponentType type_ = ComponentType::float32;
  bool normalized_ = false;
  std::uint32_t component_count_ = 0;
  std::uint32_t count_ = 0;
  Elements dense_;
  std::vector<std::uint32_t> sparse_indices_;
  Elements sparse_;
};

}  // namespace farol::io::gltf
