#include "io/codecs.hpp"

#include <array>

#include "io/browser/supply.hpp"

namespace farol::io {
namespace {

using emscripten::val;

ImageSize measure(std::string_view bytes) {
  const val image = ask_supply("image", view_of(bytes));
  return {image["width"].as<std::uint32_t>(), image["height"].as<std::uint32_t>()};
}

void decode(std::string_view bytes, Image& image) { copy_into(image.rgba, ask_supply("pixels", view_of(bytes))); }

}  // namespace

ImageCodec png_codec() { return {measure, decode}; }
ImageCodec jpeg_codec() { return {measure, decode}; }
ImageCodec webp_codec() { return {measure, decode}; }

HdrImage decode_exr(std::string_view /*bytes*/, Budget& /*budget*/) {
  fail("is OpenEXR, and a browser reads only Radiance .hdr");
}

/// The decoder has its own wasm memory, which is freed after the load, so the counts can be checked afterwards.
DracoMesh decode_draco(std::string_view bytes, std::uint64_t max_count) {
  const val mesh = ask_supply("draco", view_of(bytes));
  DracoMesh decoded{.vertex_count = mesh["vertexCount"].as<std::uint32_t>()};
  for (const std::uint32_t count : {decoded.vertex_count, mesh["triangleCount"].as<std::uint32_t>()}) {
    if (count > max_count) fail("Draco element count {} is past the {} that its accessors allow", count, max_count);
  }
  copy_into(decoded.indices, mesh["indices"]);
  for (const val& from : mesh["attributes"]) {
    DracoAttribute& attribute = decoded.attributes[from["id"].as<std::uint32_t>()];
    attribute.type = static_cast<ComponentType>(from["type"].as<int>());
    attribute.component_count = from["componentCount"].as<std::uint32_t>();
    copy_into(attribute.bytes, from["bytes"]);
  }
  return decoded;
}

std::string decode_meshopt(std::string_view bytes, const MeshoptLayout& layout) {
  constexpr std::array modes{"ATTRIBUTES", "TRIANGLES", "INDICES"};
  constexpr std::array filters{"NONE", "OCTAHEDRAL", "QUATERNION", "EXPONENTIAL", "COLOR"};
  const val mode(modes[static_cast<std::size_t>(layout.mode)]);
  const val filter(filters[static_cast<std::size_t>(layout.filter)]);
  std::string decoded;
  copy_into(decoded, ask_supply("meshopt", view_of(bytes), layout.count, layout.stride, mode, filter));
  return decoded;
}

}  // namespace farol::io
