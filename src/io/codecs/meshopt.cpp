#include <meshoptimizer.h>

#include "io/codecs.hpp"
#include "io/failure.hpp"

namespace farol::io {
namespace {

using Decoder = int (*)(void*, std::size_t, std::size_t, const unsigned char*, std::size_t);

Decoder decoder_for(MeshoptMode mode) {
  if (mode == MeshoptMode::triangles) return meshopt_decodeIndexBuffer;
  if (mode == MeshoptMode::indices) return meshopt_decodeIndexSequence;
  return meshopt_decodeVertexBuffer;
}

void undo_filter(void* data, const MeshoptLayout& layout) {
  switch (layout.filter) {
    case MeshoptFilter::none:
      return;
    case MeshoptFilter::octahedral:
      return meshopt_decodeFilterOct(data, layout.count, layout.stride);
    case MeshoptFilter::quaternion:
      return meshopt_decodeFilterQuat(data, layout.count, layout.stride);
    case MeshoptFilter::exponential:
      return meshopt_decodeFilterExp(data, layout.count, layout.stride);
    case MeshoptFilter::color:
      return meshopt_decodeFilterColor(data, layout.count, layout.stride);
  }
}

}  // namespace

std::string decode_meshopt(std::string_view bytes, const MeshoptLayout& layout) {
  std::string decoded(std::size_t{layout.count} * layout.stride, '\0');
  if (decoder_for(layout.mode)(decoded.data(), layout.count, layout.stride, unsigned_bytes(bytes), bytes.size()) != 0) {
    fail("broken meshopt data: its {} bytes do not hold {} elements", bytes.size(), layout.count);
  }
  undo_filter(decoded.data(), layout);
  return decoded;
}

}  // namespace farol::io
