#pragma once

#include <array>
#include <cstdint>
#include <list>
#include <vector>

#include "farol/mesh.hpp"
#include "gpu/context.hpp"
#include "render/features.hpp"
#include "render/range_allocator.hpp"

namespace farol::render {

/// Positions, and then the streams of `stream_features`: each in a buffer of its own, as `Mesh` holds it.
struct VertexStream {
  WGPUVertexFormat format;
  std::uint32_t stride;
};
inline constexpr std::array<VertexStream, 6> vertex_streams{{{WGPUVertexFormat_Float32x3, 12},
                                                             {WGPUVertexFormat_Float32x3, 12},
                                                             {WGPUVertexFormat_Float32x4, 16},
                                                             {WGPUVertexFormat_Float32x2, 8},
                                                             {WGPUVertexFormat_Float32x2, 8},
                                                             {WGPUVertexFormat_Float32x4, 16}}};

inline bool has_stream(Features features, std::size_t stream) {
  return stream == 0 || features.has(static_cast<Feature>(stream - 1));
}

/// Buffers shared by meshes with the same streams, so that drawing one after another binds nothing.
struct MeshPage {
  Features streams;
  std::array<gpu::Buffer, vertex_streams.size()> vertices;
  gpu::Buffer indices;
  RangeAllocator vertex_room;
  RangeAllocator index_room;
  std::uint32_t mesh_count = 0;
};

struct GpuMesh {
  MeshPage* page = nullptr;  ///< Null if there is nothing to draw.
  Features features;
  std::uint32_t first_vertex = 0;
  std::uint32_t vertex_count = 0;
  std::uint32_t first_index = 0;
  std::uint32_t index_count = 0;
  Bounds bounds;
};

/// A mirror of a scene's meshes on the GPU.
class MeshStore {
 public:
  explicit MeshStore(gpu::Context& context) : context_(context) {}

  /// Uploads what changed, and returns whether anything did.
  Result<bool> sync(const Collection<Mesh>& meshes);

  const GpuMesh& operator[](std::uint32_t slot) const { return meshes_[slot]; }

 private:
  struct Counts {
    std::uint64_t vertices = 0;
    std::uint64_t indices = 0;
  };

  [[nodiscard]] Counts page_limit() const;
  void release(GpuMesh& mesh);
  void allocate(GpuMesh& mesh, Counts waiting);
  void upload(const Mesh& source, const GpuMesh& mesh) const;

  gpu::Context& context_;
  std::list<MeshPage> pages_;
  std::vector<GpuMesh> meshes_;
  Revision seen_;
};

}  // namespace farol::render
