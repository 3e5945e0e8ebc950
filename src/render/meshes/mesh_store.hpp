#pragma once

#include <array>
#include <cstdint>
#include <list>
#include <map>
#include <span>
#include <utility>
#include <vector>

#include "farol/mesh.hpp"
#include "gpu/joined_writes.hpp"
#include "gpu/upload_pacer.hpp"
#include "render/common/features.hpp"
#include "render/meshes/range_allocator.hpp"

namespace farol::render {

/// Each vertex attribute has its own buffer, laid out as in `Mesh`. Positions come first, and then each `Stream`.
struct VertexStream {
  WGPUVertexFormat format;
  std::uint32_t stride;
};
inline constexpr std::array<VertexStream, 7> vertex_streams{{{WGPUVertexFormat_Float32x3, 12},
                                                             {WGPUVertexFormat_Float32x3, 12},
                                                             {WGPUVertexFormat_Float32x4, 16},
                                                             {WGPUVertexFormat_Float32x2, 8},
                                                             {WGPUVertexFormat_Float32x2, 8},
                                                             {WGPUVertexFormat_Float32x4, 16},
                                                             {WGPUVertexFormat_Float32x4, 16}}};

inline bool has_stream(Streams streams, std::size_t stream) {
  return stream == 0 || streams.has(static_cast<Stream>(stream - 1));
}

/// Buffers shared by meshes with the same streams, so that drawing one after another binds nothing.
struct MeshPage {
  Streams streams;
  bool writable = false;  ///< Whether it holds copies.
  std::array<gpu::Buffer, vertex_streams.size()> vertices;
  gpu::Buffer indices;
  RangeAllocator vertex_room;
  RangeAllocator index_room;
  std::uint32_t mesh_count = 0;
};

struct GpuMesh {
  MeshPage* page = nullptr;  ///< Null if there is nothing to draw.
  Streams streams;
  Topology topology = Topology::triangles;
  std::uint32_t first_vertex = 0;
  std::uint32_t vertex_count = 0;
  std::uint32_t first_index = 0;
  std::uint32_t index_count = 0;
  Bounds bounds;
};

/// A mirror of a scene's meshes on the GPU, and copies of them whose vertices a compute pass may write.
class MeshStore {
 public:
  explicit MeshStore(gpu::Context& context) : context_(context) {}

  /// Uploads what changed, and returns whether anything did. Fails if a mesh is too large or memory runs out.
  Result<bool> sync(const Collection<Mesh>& meshes);

  /// Copies the mesh in each of `slots`, and returns the copies' indices. They do not follow changes to their meshes.
  Result<std::vector<std::uint32_t>> add_copies(const Collection<Mesh>& meshes, std::span<const std::uint32_t> slots);
  void remove_copy(std::uint32_t index);
  void set_copy_bounds(std::uint32_t index, const Bounds& bounds) { copies_[index - first_copy].bounds = bounds; }

  static bool is_copy(std::uint32_t index) { return index >= first_copy; }

  /// By a mesh's slot or a copy's index.
  const GpuMesh& operator[](std::uint32_t index) const {
    return index < first_copy ? meshes_[index] : copies_[index - first_copy];
  }

 private:
  static constexpr std::uint32_t first_copy = Mesh::max_count;

  struct Counts {
    std::uint64_t vertices = 0;
    std::uint64_t indices = 0;
  };

  /// The sizes of the meshes that are still to be stored, summed for each set of streams. New pages are sized by it.
  using Waiting = std::map<Streams, Counts>;

  /// The state of one upload of several meshes.
  struct Upload {
    Upload(gpu::Context& context, Waiting sizes)
        : waiting(std::move(sizes)), writes(context), pacer(context.device()) {}

    Status write(const gpu::Buffer& buffer, std::uint64_t offset, std::span<const std::byte> bytes);

    Waiting waiting;
    gpu::JoinedWrites writes;
    gpu::UploadPacer pacer;
  };

  [[nodiscard]] Counts page_limit(bool writable) const;
  [[nodiscard]] Result<Waiting> count(const Collection<Mesh>& meshes, std::span<const std::uint32_t> slots,
                                      bool writable) const;
  Result<GpuMesh> store(const Collection<Mesh>& meshes, std::uint32_t slot, bool writable, Upload& upload);
  void release(GpuMesh& mesh);
  void free_empty_pages();
  Status allocate(GpuMesh& mesh, bool writable, Upload& upload);

  gpu::Context& context_;
  std::list<MeshPage> pages_;
  std::vector<GpuMesh> meshes_;
  std::vector<GpuMesh> copies_;
  std::vector<std::uint32_t> vacant_copies_;
  Revision seen_;
};

}  // namespace farol::render
