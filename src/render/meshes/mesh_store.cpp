#include "render/meshes/mesh_store.hpp"

#include <algorithm>
#include <format>

namespace farol::render {
namespace {

std::array<std::span<const std::byte>, vertex_streams.size()> streams_of(const Mesh& mesh) {
  const auto bytes = [](const auto& values) { return std::as_bytes(std::span(values)); };
  return {bytes(mesh.positions), bytes(mesh.normals), bytes(mesh.tangents), bytes(mesh.uv0),
          bytes(mesh.uv1),       bytes(mesh.colors),  bytes(mesh.uv23)};
}

Streams present_streams(const Mesh& mesh) {
  Streams present;
  const auto streams = streams_of(mesh);
  for (std::size_t i = 1; i < streams.size(); ++i) present.set(static_cast<Stream>(i - 1), !streams[i].empty());
  return present;
}

std::string describe(std::uint32_t slot, const Mesh& mesh) { return std::format("mesh {} \"{}\"", slot, mesh.name); }

}  // namespace

Status MeshStore::Upload::write(const gpu::Buffer& buffer, std::uint64_t offset, std::span<const std::byte> bytes) {
  for (std::size_t done = 0; done < bytes.size(); done += gpu::UploadPacer::batch_bytes) {
    const auto part = bytes.subspan(done, std::min<std::size_t>(bytes.size() - done, gpu::UploadPacer::batch_bytes));
    writes.write(buffer.get(), offset + done, part);
    if (Status counted = pacer.count_write(part.size()); !counted) return counted;
  }
  return {};
}

MeshStore::Counts MeshStore::page_limit(bool writable) const {
  const std::uint64_t bytes = std::min<std::uint64_t>(context_.limits().maxBufferSize, std::uint64_t{1} << 31);
  const std::uint64_t stream_bytes = writable ? std::min(bytes, context_.max_storage_bytes()) : bytes;
  return {.vertices = stream_bytes / sizeof(glm::vec4), .indices = bytes / sizeof(std::uint32_t)};
}

Result<MeshStore::Waiting> MeshStore::count(const Collection<Mesh>& meshes, std::span<const std::uint32_t> slots,
                                            bool writable) const {
  const Counts limit = page_limit(writable);
  Waiting waiting;
  for (const std::uint32_t slot : slots) {
    const Mesh& mesh = meshes.slots()[slot];
    if (mesh.positions.size() > limit.vertices || mesh.indices.size() > limit.indices) {
      return Error{std::format("{}: {} vertices and {} indices are past the device's limits of {} and {}",
                               describe(slot, mesh), mesh.positions.size(), mesh.indices.size(), limit.vertices,
                               limit.indices)};
    }
    Counts& counts = waiting[present_streams(mesh)];
    counts = {counts.vertices + mesh.positions.size(), counts.indices + mesh.indices.size()};
  }
  return waiting;
}

Result<bool> MeshStore::sync(const Collection<Mesh>& meshes) {
  if (meshes.revision() == seen_) return false;
  std::vector<std::uint32_t> changed;
  for (const SlotRange range : meshes.changes_since(seen_)) {
    for (std::uint32_t slot = range.first; slot < range.end(); ++slot) changed.push_back(slot);
  }
  Result<Waiting> waiting = count(meshes, changed, false);
  if (!waiting) return waiting.error();

  for (std::size_t slot = meshes.slot_count(); slot < meshes_.size(); ++slot) release(meshes_[slot]);
  meshes_.resize(meshes.slot_count());
  for (const std::uint32_t slot : changed) release(meshes_[slot]);
  seen_ = {};  // If the upload fails, the meshes match no revision of any scene.
  Upload upload(context_, *std::move(waiting));
  for (const std::uint32_t slot : changed) {
    const Result<GpuMesh> stored = store(meshes, slot, false, upload);
    if (!stored) return stored.error();
    meshes_[slot] = *stored;
  }
  free_empty_pages();
  seen_ = meshes.revision();
  return true;
}

Result<std::vector<std::uint32_t>> MeshStore::add_copies(const Collection<Mesh>& meshes,
                                                         std::span<const std::uint32_t> slots) {
  Result<Waiting> waiting = count(meshes, slots, true);
  if (!waiting) return waiting.error();
  std::vector<std::uint32_t> indices;
  Upload upload(context_, *std::move(waiting));
  for (const std::uint32_t slot : slots) {
    const Result<GpuMesh> stored = store(meshes, slot, true, upload);
    if (!stored) {
      for (const std::uint32_t index : indices) remove_copy(index);
      return stored.error();
    }
    if (vacant_copies_.empty()) {
      vacant_copies_.push_back(static_cast<std::uint32_t>(copies_.size()));
      copies_.emplace_back();
    }
    copies_[vacant_copies_.back()] = *stored;
    indices.push_back(first_copy + vacant_copies_.back());
    vacant_copies_.pop_back();
  }
  free_empty_pages();
  return indices;
}

void MeshStore::remove_copy(std::uint32_t index) {
  release(copies_[index - first_copy]);
  vacant_copies_.push_back(index - first_copy);
}

Result<GpuMesh> MeshStore::store(const Collection<Mesh>& meshes, std::uint32_t slot, bool writable, Upload& upload) {
  const Mesh& source = meshes.slots()[slot];
  if (source.positions.empty()) return GpuMesh();
  GpuMesh mesh{.streams = present_streams(source),
               .topology = source.topology,
               .vertex_count = static_cast<std::uint32_t>(source.positions.size()),
               .index_count = static_cast<std::uint32_t>(source.indices.size()),
               .bounds = bounds_of(source)};
  Status stored = allocate(mesh, writable, upload);
  const auto streams = streams_of(source);
  for (std::size_t i = 0; stored && i < streams.size(); ++i) {
    stored =
        upload.write(mesh.page->vertices[i], std::uint64_t{mesh.first_vertex} * vertex_streams[i].stride, streams[i]);
  }
  if (stored) {
    stored = upload.write(mesh.page->indices, mesh.first_index * sizeof(std::uint32_t),
                          std::as_bytes(std::span(source.indices)));
  }
  if (!stored) {
    release(mesh);
    return stored.error().within(describe(slot, source));
  }
  Counts& waiting = upload.waiting[mesh.streams];
  waiting = {waiting.vertices - mesh.vertex_count, waiting.indices - mesh.index_count};
  return mesh;
}

void MeshStore::free_empty_pages() {
  pages_.remove_if([](const MeshPage& page) { return page.mesh_count == 0; });
}

void MeshStore::release(GpuMesh& mesh) {
  if (MeshPage* page = mesh.page) {
    page->vertex_room.give_back(mesh.first_vertex, mesh.vertex_count);
    page->index_room.give_back(mesh.first_index, mesh.index_count);
    --page->mesh_count;
  }
  mesh = {};
}

Status MeshStore::allocate(GpuMesh& mesh, bool writable, Upload& upload) {
  const Streams streams = mesh.streams;
  const auto take_from = [&](MeshPage& page) {
    const std::optional<std::uint32_t> first_vertex = page.vertex_room.take(mesh.vertex_count);
    if (!first_vertex) return false;
    const std::optional<std::uint32_t> first_index = page.index_room.take(mesh.index_count);
    if (!first_index) {
      page.vertex_room.give_back(*first_vertex, mesh.vertex_count);
      return false;
    }
    mesh.page = &page;
    mesh.first_vertex = *first_vertex;
    mesh.first_index = *first_index;
    ++page.mesh_count;
    return true;
  };

  // A new page is at least half as large as those before it, so meshes that come one by one make few pages.
  Counts held;
  for (MeshPage& page : pages_) {
    if (page.streams != streams || page.writable != writable) continue;
    if (take_from(page)) return {};
    held = {held.vertices + page.vertices[0].size / vertex_streams[0].stride,
            held.indices + page.indices.size / sizeof(std::uint32_t)};
  }
  const Counts waiting = upload.waiting[streams];
  const auto vertices = static_cast<std::uint32_t>(
      std::min(std::max(waiting.vertices, held.vertices / 2), page_limit(writable).vertices));
  const auto indices =
      static_cast<std::uint32_t>(std::min(std::max(waiting.indices, held.indices / 2), page_limit(writable).indices));
  std::uint64_t page_bytes = indices * sizeof(std::uint32_t);
  for (std::size_t i = 0; i < vertex_streams.size(); ++i) {
    if (has_stream(streams, i)) page_bytes += std::uint64_t{vertices} * vertex_streams[i].stride;
  }
  if (Status reserved = upload.pacer.reserve(page_bytes); !reserved) return reserved;
  MeshPage& page =
      pages_.emplace_back(MeshPage{.streams = streams,
                                   .writable = writable,
                                   .indices = context_.make_buffer("indices", indices * sizeof(std::uint32_t),
                                                                   WGPUBufferUsage_Index | WGPUBufferUsage_CopyDst),
                                   .vertex_room = RangeAllocator(vertices),
                                   .index_room = RangeAllocator(indices)});
  for (std::size_t i = 0; i < vertex_streams.size(); ++i) {
    if (!has_stream(streams, i)) continue;
    page.vertices[i] = context_.make_buffer(
        "vertices", std::uint64_t{vertices} * vertex_streams[i].stride,
        WGPUBufferUsage_Vertex | WGPUBufferUsage_CopyDst | (writable ? WGPUBufferUsage_Storage : 0));
  }
  take_from(page);
  return {};
}

}  // namespace farol::render
