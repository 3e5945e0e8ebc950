#include "io/gltf/data/accessor.hpp"

#include <algorithm>
#include <array>
#include <cstring>
#include <limits>
#include <type_traits>

namespace farol::io::gltf {
namespace {

/// An accessor without a buffer view repeats this element of zeros, which is as large as any element type.
constexpr std::array<char, sizeof(glm::mat4)> zeros{};

/// Calls `use` with a value of the C++ type that `type` stands for.
template <class Use>
auto with_type(ComponentType type, const Use& use) {
  if (type == ComponentType::int8) return use(std::int8_t{});
  if (type == ComponentType::uint8) return use(std::uint8_t{});
  if (type == ComponentType::int16) return use(std::int16_t{});
  if (type == ComponentType::uint16) return use(std::uint16_t{});
  if (type == ComponentType::uint32) return use(std::uint32_t{});
  return use(float{});
}

std::size_t size_of(ComponentType type) {
  return with_type(type, [](auto component) { return sizeof component; });
}

ComponentType read_component_type(Json object) {
  return object["componentType"].by_code<ComponentType>({{5120, ComponentType::int8},
                                                         {5121, ComponentType::uint8},
                                                         {5122, ComponentType::int16},
                                                         {5123, ComponentType::uint16},
                                                         {5125, ComponentType::uint32},
                                                         {5126, ComponentType::float32}});
}

bool is_unsigned(ComponentType type) {
  return with_type(type, [](auto component) { return std::is_unsigned_v<decltype(component)>; });
}

/// Files do not always align their data, so it is copied out.
template <class Stored, class Out>
void convert(std::string_view bytes, std::size_t count, bool normalized, Out* out) {
  for (std::size_t i = 0; i < count; ++i) {
    Stored stored{};
    std::memcpy(&stored, &bytes[i * sizeof stored], sizeof stored);
    out[i] = static_cast<Out>(+stored);
    if constexpr (std::is_integral_v<Stored> && std::is_same_v<Out, float>) {
      if (normalized) out[i] = std::max(out[i] / static_cast<float>(std::numeric_limits<Stored>::max()), -1.0F);
    }
  }
}

/// The bytes of `count` elements from the `bufferView` and `byteOffset` of `object`.
std::string_view locate(Buffers& buffers, Json object, std::uint64_t count, std::uint64_t size, std::uint64_t stride) {
  const Json reference = object["bufferView"];
  const std::string_view view = buffers.view(reference);
  const std::uint64_t offset = object["byteOffset"].whole(0);
  const std::uint64_t end = offset + (count == 0 ? 0 : (count - 1) * stride + size);
  if (end > view.size()) {
    fail("count {} from byteOffset {} ends at byte {}, past the {} bytes of {}", count, offset, end, view.size(),
         buffers.document().buffer_views.describe(reference.whole()));
  }
  return view.substr(offset);
}

}  // namespace

std::uint32_t declared_count(const Document& document, Json reference) {
  return document.accessors.follow(reference, [](Json accessor) {
    const std::uint32_t count = accessor["count"].whole();
    require_at_most("count", count, max_accessor_count);
    return count;
  });
}

Accessor::Accessor(Buffers& buffers, Json reference, std::uint32_t fewest, std::uint32_t most)
    : count_(declared_count(buffers.document(), reference)) {
  const Document& document = buffers.document();
  document.accessors.follow(reference, [&](Json accessor) {
    read_format(accessor, fewest, most);
    if (const Json view = accessor["bufferView"]) {
      const std::size_t stated =
          document.buffer_views.follow(view, [](Json object) { return object["byteStride"].whole(0); });
      const std::size_t stride = stated == 0 ? element_bytes() : stated;
      if (stride < element_bytes()) fail("byteStride {} is less than its elements' {} bytes", stride, element_bytes());
      dense_ = {locate(buffers, accessor, count_, element_bytes(), stride), stride};
    } else {
      require_at_most("without a bufferView, count", count_, max_accessor_count_without_view);
      dense_ = {{zeros.data(), zeros.size()}, 0};
    }
    if (const Json sparse = accessor["sparse"]) within([] { return "sparse"; }, [&] { read_sparse(buffers, sparse); });
  });
}

Accessor::Accessor(const Document& document, Json reference, std::uint32_t fewest, std::uint32_t most,
                   const DracoAttribute& data) {
  document.accessors.follow(reference, [&](Json accessor) {
    read_format(accessor, fewest, most);
    if (data.component_count != component_count_) {
      fail("its {} components differ from the {} of its Draco data", component_count_, data.component_count);
    }
  });
  type_ = data.type;
  dense_ = {data.bytes, element_bytes()};
  count_ = static_cast<std::uint32_t>(data.bytes.size() / element_bytes());
}

void Accessor::read_format(Json accessor, std::uint32_t fewest, std::uint32_t most) {
  type_ = read_component_type(accessor);
  normalized_ = accessor["normalized"].boolean(false);
  const Json shape = accessor["type"];
  component_count_ = shape.by_word<std::uint32_t>(
      {{"SCALAR", 1}, {"VEC2", 2}, {"VEC3", 3}, {"VEC4", 4}, {"MAT2", 0}, {"MAT3", 0}, {"MAT4", 16}});
  if (component_count_ < fewest || component_count_ > most) {
    shape.refuse(most == 1 ? "SCALAR" : most == 16 ? "MAT4" : "VEC" + std::to_string(most));
  }
}

void Accessor::read_sparse(Buffers& buffers, Json sparse) {
  const std::uint32_t count = sparse["count"].whole();
  require_at_most("count", count, count_);
  const ComponentType index_type = read_component_type(sparse["indices"]);
  if (!is_unsigned(index_type)) sparse["indices"]["componentType"].refuse("an unsigned integer type");
  const std::string_view indices = locate(buffers, sparse["indices"], count, size_of(index_type), size_of(index_type));
  sparse_ = {locate(buffers, sparse["values"], count, element_bytes(), element_bytes()), element_bytes()};

  buffers.document().spend(std::uint64_t{count} * sizeof(std::uint32_t));
  sparse_indices_.resize(count);
  with_type(index_type, [&](auto stored) { convert<decltype(stored)>(indices, count, false, sparse_indices_.data()); });
  for (const std::uint32_t index : sparse_indices_) {
    if (index >= count_) fail("index {} is past its {} elements", index, count_);
  }
}

std::size_t Accessor::element_bytes() const { return size_of(type_) * component_count_; }

template <class Out>
void Accessor::copy(Selection selection, Out* out, std::size_t out_stride) const {
  with_type(type_, [&](auto stored) {
    const auto copy_element = [&](const Elements& from, std::size_t source, std::size_t place) {
      convert<decltype(stored)>(from.bytes.substr(source * from.stride), component_count_, normalized_,
                                out + place * out_stride);
    };
    const bool all = selection.empty();
    for (std::size_t i = 0; i < (all ? count_ : selection.size()); ++i) copy_element(dense_, all ? i : selection[i], i);
    for (std::size_t i = 0; i < sparse_indices_.size(); ++i) {
      if (all) {
        copy_element(sparse_, i, sparse_indices_[i]);
      } else if (const auto found = std::ranges::equal_range(selection, sparse_indices_[i])) {
        copy_element(sparse_, i, static_cast<std::size_t>(found.begin() - selection.begin()));
      }
    }
  });
}

template void Accessor::copy(Selection, float*, std::size_t) const;

std::vector<float> Accessor::read_numbers() const {
  std::vector<float> numbers(std::size_t{count_} * component_count_);
  copy({}, numbers.data(), component_count_);
  return numbers;
}

std::vector<std::uint32_t> Accessor::read_indices() const {
  if (!is_unsigned(type_)) fail("its indices are not unsigned integers");
  std::vector<std::uint32_t> indices(count_);
  copy({}, indices.data(), 1);
  return indices;
}

}  // namespace farol::io::gltf
