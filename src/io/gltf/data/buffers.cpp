#include "io/gltf/data/buffers.hpp"

#include "io/codecs.hpp"

namespace farol::io::gltf {
namespace {

/// The best compression that meshopt can reach: it spends two bits on 256 bytes.
constexpr std::uint64_t max_meshopt_ratio = 1024;

bool stride_suits(const MeshoptLayout& layout) {
  const std::uint32_t stride = layout.stride;
  if (layout.mode != MeshoptMode::attributes)
    return layout.filter == MeshoptFilter::none && (stride == 2 || stride == 4);
  if (layout.filter == MeshoptFilter::quaternion) return stride == 8;
  if (layout.filter == MeshoptFilter::octahedral || layout.filter == MeshoptFilter::color) {
    return stride == 4 || stride == 8;
  }
  return stride >= 4 && stride <= 256 && stride % 4 == 0;
}

MeshoptLayout read_layout(Json meshopt) {
  MeshoptLayout layout{.count = meshopt["count"].whole(), .stride = meshopt["byteStride"].whole()};
  layout.mode = meshopt["mode"].by_word<MeshoptMode>({{"ATTRIBUTES", MeshoptMode::attributes},
                                                      {"TRIANGLES", MeshoptMode::triangles},
                                                      {"INDICES", MeshoptMode::indices}});
  if (const Json filter = meshopt["filter"]) {
    layout.filter = filter.by_word<MeshoptFilter>({{"NONE", MeshoptFilter::none},
                                                   {"OCTAHEDRAL", MeshoptFilter::octahedral},
                                                   {"QUATERNION", MeshoptFilter::quaternion},
                                                   {"EXPONENTIAL", MeshoptFilter::exponential},
                                                   {"COLOR", MeshoptFilter::color}});
  }
  if (!stride_suits(layout)) meshopt["byteStride"].refuse("one that its meshopt mode and filter allow");
  if (layout.mode == MeshoptMode::triangles && layout.count % 3 != 0) meshopt["count"].refuse("a multiple of 3");
  return layout;
}

}  // namespace

std::string_view Buffers::view(Json reference) {
  const std::uint32_t index = document_->buffer_views.index(reference);
  return document_->buffer_views.read(index, [&](Json view) {
    for (const std::string_view name : {"KHR_meshopt_compression", "EXT_meshopt_compression"}) {
      const Json meshopt = extension(view, name);
      if (meshopt) return decompressed_views_[index].get([&] { return decompress(meshopt); });
    }
    return slice(view);
  });
}

std::string_view Buffers::buffer(std::uint32_t index) {
  return document_->buffers.read(index, [&](Json buffer) {
    const Json uri = buffer["uri"];
    const std::optional<std::string_view> chunk = index == 0 ? document_->binary_chunk() : std::nullopt;
    const std::string_view bytes =
        chunk && !uri ? *chunk : buffers_[index].get([&] { return document_->read_uri(uri); });
    const std::uint32_t length = buffer["byteLength"].whole();
    if (length > bytes.size()) {
      fail("{} is truncated: it has {} of its {} bytes",
           uri && !uri.text().starts_with("data:") ? in_quotes(uri.text()) : "its data", bytes.size(), length);
    }
    return bytes.substr(0, length);
  });
}

std::string_view Buffers::slice(Json range) {
  const std::uint32_t index = document_->buffers.index(range["buffer"]);
  const std::string_view bytes = buffer(index);
  const std::uint64_t offset = range["byteOffset"].whole(0);
  const std::uint64_t length = range["byteLength"].whole();
  if (offset + length > bytes.size()) {
    fail("byteOffset {} and byteLength {} run past the {} bytes of {}", offset, length, bytes.size(),
         document_->buffers.describe(index));
  }
  return bytes.substr(offset, length);
}

std::string Buffers::decompress(Json meshopt) {
  const MeshoptLayout layout = read_layout(meshopt);
  const std::string_view compressed = slice(meshopt);
  const std::uint64_t size = std::uint64_t{layout.count} * layout.stride;
  if (size > compressed.size() * max_meshopt_ratio) {
    fail("meshopt count {} needs {} bytes, more than its {} can expand to", layout.count, size, compressed.size());
  }
  document_->spend(size);
  return decode_meshopt(compressed, layout);
}

}  // namespace farol::io::gltf
