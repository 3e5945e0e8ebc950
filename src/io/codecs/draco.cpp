#include <draco/compression/decode.h>
#include <draco/compression/point_cloud/point_cloud_decoder.h>
#include <draco/core/varint_decoding.h>
#include <draco/metadata/metadata_decoder.h>

#include <optional>

#include "io/codecs.hpp"
#include "io/failure.hpp"

namespace farol::io {
namespace {

void require_ok(const draco::Status& status) {
  if (!status.ok()) fail("broken Draco data: {}", printable(status.error_msg_string()));
}

/// The decoder allocates for whatever counts the data claims, so they are read here first.
void check_counts(draco::DecoderBuffer buffer, std::uint64_t max_count) {
  draco::DracoHeader header{};
  require_ok(draco::PointCloudDecoder::DecodeHeader(&buffer, &header));
  if (header.version_major != 2 || header.version_minor != 2 || header.encoder_type != draco::TRIANGULAR_MESH) {
    fail("Draco data of version {}.{} is not a mesh of version 2.2", header.version_major, header.version_minor);
  }
  buffer.set_bitstream_version(DRACO_BITSTREAM_VERSION(2, 2));
  if (draco::GeometryMetadata metadata; (header.flags & METADATA_FLAG_MASK) != 0 &&
                                        !draco::MetadataDecoder().DecodeGeometryMetadata(&buffer, &metadata)) {
    fail("broken Draco data: its metadata is corrupt");
  }
  if (header.encoder_method == draco::MESH_EDGEBREAKER_ENCODING) buffer.Advance(1);  // The kind of traversal.
  // Both methods go on with the counts of triangles and of vertices, though in different orders.
  for (int i = 0; i < 2; ++i) {
    std::uint32_t count = 0;
    if (!draco::DecodeVarint(&count, &buffer)) fail("broken Draco data: it is truncated");
    if (count > max_count) fail("Draco element count {} is past the {} that its accessors allow", count, max_count);
  }
}

std::optional<ComponentType> component_type_of(draco::DataType type) {
  switch (type) {
    case draco::DT_INT8:
      return ComponentType::int8;
    case draco::DT_UINT8:
      return ComponentType::uint8;
    case draco::DT_INT16:
      return ComponentType::int16;
    case draco::DT_UINT16:
      return ComponentType::uint16;
    case draco::DT_UINT32:
      return ComponentType::uint32;
    case draco::DT_FLOAT32:
      return ComponentType::float32;
    default:
      return std::nullopt;
  }
}

std::string values_by_vertex(const draco::PointAttribute& attribute, std::uint32_t vertex_count) {
  const auto stride = static_cast<std::size_t>(attribute.byte_stride());
  std::string bytes(stride * vertex_count, '\0');
  for (std::uint32_t vertex = 0; vertex < vertex_count; ++vertex) {
    const draco::AttributeValueIndex value = attribute.mapped_index(draco::PointIndex(vertex));
    if (value.value() >= attribute.size()) fail("broken Draco data: vertex {} has no value", vertex);
    attribute.GetValue(value, &bytes[vertex * stride]);
  }
  return bytes;
}

}  // namespace

DracoMesh decode_draco(std::string_view bytes, std::uint64_t max_count) {
  draco::DecoderBuffer buffer;
  buffer.Init(bytes.data(), bytes.size());
  check_counts(buffer, max_count);
  draco::Mesh mesh;
  require_ok(draco::Decoder().DecodeBufferToGeometry(&buffer, &mesh));

  DracoMesh decoded{.vertex_count = mesh.num_points()};
  decoded.indices.reserve(std::size_t{3} * mesh.num_faces());
  for (draco::FaceIndex face(0); face < mesh.num_faces(); ++face) {
    for (const draco::PointIndex corner : mesh.face(face)) decoded.indices.push_back(corner.value());
  }
  for (int i = 0; i < mesh.num_attributes(); ++i) {
    const draco::PointAttribute& attribute = *mesh.attribute(i);
    if (const std::optional<ComponentType> type = component_type_of(attribute.data_type())) {
      decoded.attributes[attribute.unique_id()] = {*type, attribute.num_components(),
                                                   values_by_vertex(attribute, decoded.vertex_count)};
    }
  }
  return decoded;
}

}  // namespace farol::io
