#pragma once
// The readers' whole interface to compression libraries. The files in codecs/ implement it with native libraries, and
// browser/codecs.cpp with a page's. Every function is thread-safe, and throws `Failure` for bad data.

#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "farol/image.hpp"
#include "io/limits.hpp"

namespace farol::io {

struct ImageSize {
  std::uint32_t width = 0;
  std::uint32_t height = 0;
};

/// Two steps, so that the caller can refuse a size before it allocates.
struct ImageCodec {
  ImageSize (*measure)(std::string_view bytes);
  /// Fills an image of the measured size with the stored values: gamma and colour profiles are not applied.
  void (*decode)(std::string_view bytes, Image& image);
};

ImageCodec png_codec();
ImageCodec jpeg_codec();
ImageCodec webp_codec();

/// An equirectangular Rec. 709 image with finite values that are not negative. Checks its size before it allocates.
HdrImage decode_exr(std::string_view bytes, Budget& budget);

enum class ComponentType : std::uint8_t { int8, uint8, int16, uint16, uint32, float32 };

struct DracoAttribute {
  ComponentType type = ComponentType::float32;
  std::uint32_t component_count = 0;
  std::string bytes;  ///< An element for each vertex, without gaps.
};

struct DracoMesh {
  std::uint32_t vertex_count = 0;
  std::vector<std::uint32_t> indices;                  ///< Three for each triangle.
  std::map<std::uint32_t, DracoAttribute> attributes;  ///< By unique id.
};

/// Refuses data that claims more than `max_count` triangles or vertices, before it allocates for them.
DracoMesh decode_draco(std::string_view bytes, std::uint64_t max_count);

enum class MeshoptMode : std::uint8_t { attributes, triangles, indices };
enum class MeshoptFilter : std::uint8_t { none, octahedral, quaternion, exponential, color };

/// The caller checks that the stride is valid for the mode and the filter.
struct MeshoptLayout {
  MeshoptMode mode = MeshoptMode::attributes;
  MeshoptFilter filter = MeshoptFilter::none;
  std::uint32_t count = 0;
  std::uint32_t stride = 0;
};

/// Returns `count` times `stride` bytes.
std::string decode_meshopt(std::string_view bytes, const MeshoptLayout& layout);

inline const std::uint8_t* unsigned_bytes(std::string_view bytes) {
  return reinterpret_cast<const std::uint8_t*>(bytes.data());
}

}  // namespace farol::io
