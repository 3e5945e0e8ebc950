#include <draco/compression/encode.h>
#include <draco/mesh/triangle_soup_mesh_builder.h>
#include <meshoptimizer.h>

#include <array>

#include "io/gltf_builder.hpp"

namespace farol::test {
namespace {

using testing::HasSubstr;

/// A fan of triangles around the origin, all coloured (255, 51, 0).
std::string encode_draco(int method, int triangle_count) {
  draco::TriangleSoupMeshBuilder builder;
  builder.Start(triangle_count);
  const int position = builder.AddAttribute(draco::GeometryAttribute::POSITION, 3, draco::DT_FLOAT32);
  const int color = builder.AddAttribute(draco::GeometryAttribute::COLOR, 3, draco::DT_UINT8);
  for (int i = 0; i < triangle_count; ++i) {
    const std::array<glm::vec3, 3> corners{{{0, 0, 0}, {1, i, 0}, {1, i + 1, 0}}};
    builder.SetAttributeValuesForFace(position, draco::FaceIndex(i), &corners[0], &corners[1], &corners[2]);
    builder.SetPerFaceAttributeValueForFace(color, draco::FaceIndex(i), std::array<std::uint8_t, 3>{255, 51, 0}.data());
  }
  const std::unique_ptr<draco::Mesh> mesh = builder.Finalize();
  mesh->AddMetadata(std::make_unique<draco::GeometryMetadata>());
  draco::Encoder encoder;
  encoder.SetEncodingMethod(method);
  draco::EncoderBuffer buffer;
  EXPECT_TRUE(encoder.EncodeMeshToBuffer(*mesh, &buffer).ok());
  return {buffer.data(), buffer.size()};
}

/// Declares two triangles.
GltfBuilder with_draco(std::string_view bytes, const std::string& ids = R"("POSITION":0,"COLOR_0":1)") {
  return GltfBuilder()
      .view(bytes)
      .add("accessors", R"("type":"VEC3","componentType":5126,"count":4)")
      .add("accessors", R"("type":"VEC3","componentType":5121,"normalized":true,"count":4)")
      .add("accessors", R"("type":"SCALAR","componentType":5123,"count":6)")
      .show(R"("attributes":{"POSITION":0,"COLOR_0":1},"indices":2,
               "extensions":{"KHR_draco_mesh_compression":{"bufferView":0,"attributes":{)" +
            ids + "}}}");
}

TEST(Draco, BothMethodsGiveTheTrianglesAndTheirColors) {
  for (const int method : {draco::MESH_SEQUENTIAL_ENCODING, draco::MESH_EDGEBREAKER_ENCODING}) {
    const Mesh mesh = with_draco(encode_draco(method, 2)).first_mesh();
    ASSERT_EQ(mesh.indices.size(), 6U);
    for (const std::size_t first : {0, 3}) {
      const auto corner = [&](std::size_t i) { return mesh.positions[mesh.indices[first + i]]; };
      EXPECT_EQ(glm::cross(corner(1) - corner(0), corner(2) - corner(0)), glm::vec3(0, 0, 1));
    }
    EXPECT_EQ(mesh.colors, std::vector(4, glm::vec4(1, 0.2, 0, 1)));
    EXPECT_THAT(with_draco(encode_draco(method, 50)).error(), HasSubstr("is past the 10 that its accessors allow"));
  }
}

TEST(Draco, BrokenDataIsRefused) {
  const std::string bytes = encode_draco(draco::MESH_EDGEBREAKER_ENCODING, 2);
  for (std::size_t length = 0; length < bytes.size(); ++length) {
    EXPECT_THAT(with_draco(bytes.substr(0, length)).error(), HasSubstr("mesh 0, primitive 0: broken Draco data"));
  }
  EXPECT_THAT(with_draco(bytes, R"("POSITION":7)").error(), HasSubstr("POSITION: its Draco data has no attribute 7"));
}

/// Appends compressed bytes, and a view that expands them in place of a buffer that does not exist.
void add_meshopt(GltfBuilder& file, const std::string& name, std::vector<std::uint8_t> bytes, std::size_t size,
                 std::size_t offset, const std::string& members) {
  bytes.resize(size);
  file.view(bytes_of(bytes))
      .add("bufferViews", R"("buffer":1,"byteLength":36,"extensions":{")" + name + R"(":{"buffer":0,"byteOffset":)" +
                              std::to_string(offset) + R"(,"byteLength":)" + std::to_string(size) + "," + members +
                              "}}");
}

const std::vector<glm::vec3> corners{{0, 0, 0}, {1.5, 0, 0}, {0, -2.25, 0}};
const std::string valid_layout = R"("count":3,"byteStride":12,"mode":"ATTRIBUTES","filter":"EXPONENTIAL")";

GltfBuilder with_meshopt(const std::string& name, const std::string& vertex_layout) {
  GltfBuilder file;
  std::vector<std::uint8_t> bytes(1024);
  std::array<std::uint32_t, 9> filtered{};
  meshopt_encodeFilterExp(filtered.data(), 3, 12, 16, &corners[0].x, meshopt_EncodeExpSeparate);
  const std::size_t vertex_size = meshopt_encodeVertexBuffer(bytes.data(), bytes.size(), filtered.data(), 3, 12);
  add_meshopt(file, name, bytes, vertex_size, 0, vertex_layout);
  const std::size_t index_size =
      meshopt_encodeIndexBuffer(bytes.data(), bytes.size(), std::array{0U, 1U, 2U}.data(), 3);
  add_meshopt(file, name, bytes, index_size, (vertex_size + 3) / 4 * 4,
              R"("count":3,"byteStride":2,"mode":"TRIANGLES")");
  return file.add("accessors", R"("bufferView":1,"type":"VEC3","componentType":5126,"count":3)")
      .add("accessors", R"("bufferView":3,"type":"SCALAR","componentType":5123,"count":3)")
      .show(R"("attributes":{"POSITION":0},"indices":1)");
}

TEST(Meshopt, DecodesUnderEitherName) {
  for (const std::string name : {"EXT_meshopt_compression", "KHR_meshopt_compression"}) {
    const Mesh mesh = with_meshopt(name, valid_layout).first_mesh();
    EXPECT_EQ(mesh.positions, corners);
    EXPECT_THAT(mesh.indices, testing::ElementsAre(0, 1, 2));
  }
}

TEST(Meshopt, RefusesLayoutsThatDoNotSuitItsData) {
  const std::vector<std::pair<std::string, std::string>> cases{
      {R"("count":3,"byteStride":13,"mode":"ATTRIBUTES")", "byteStride 13 is not one that its meshopt mode"},
      {R"("count":3,"byteStride":12,"mode":"ATTRIBUTES","filter":"OCTAHEDRAL")", "byteStride 12 is not one"},
      {R"("count":4,"byteStride":2,"mode":"TRIANGLES")", "count 4 is not a multiple of 3"},
      {R"("count":3,"byteStride":2,"mode":"INDICES")", "broken meshopt data"},
      {R"("count":4000000000,"byteStride":4,"mode":"ATTRIBUTES")", "meshopt count 4000000000 needs 16000000000 bytes"},
  };
  for (const auto& [layout, message] : cases) {
    EXPECT_THAT(with_meshopt("EXT_meshopt_compression", layout).error(), HasSubstr("bufferView 1: " + message));
  }
}

}  // namespace
}  // namespace farol::test
