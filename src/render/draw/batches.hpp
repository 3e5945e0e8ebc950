#pragma once
// Turns batches into draw calls, in a pass or a bundle.

#include <cstdint>
#include <span>

#include "render/mirror/scene_mirror.hpp"
#include "render/surface/surface_pipelines.hpp"

namespace farol::render {

/// A subset of a mesh's triangles, as a range of a separate index buffer.
struct MeshPart {
  WGPUBuffer indices = nullptr;
  std::uint32_t first_index = 0;
  std::uint32_t index_count = 0;
};

/// One draw call: some of a group's objects, which are consecutive instances.
struct Batch {
  const DrawGroup* group = nullptr;
  std::uint32_t first_instance = 0;
  std::uint32_t instance_count = 0;
  MeshPart part;  ///< If it has no index buffer, the whole mesh is drawn.
};

/// The resources that batches refer to.
struct BatchSource {
  const SceneMirror& scene;
  const gpu::Buffer& instances;  ///< The object of each instance.
  const ViewPipelines& pipelines;
};

/// Draws batches, and binds their materials. Returns the number of draw calls.
std::uint32_t draw_batches(WGPURenderPassEncoder encoder, const BatchSource& source, std::span<const Batch> batches,
                           Stage stage);
std::uint32_t draw_batches(WGPURenderBundleEncoder encoder, const BatchSource& source, std::span<const Batch> batches,
                           Stage stage);

}  // namespace farol::render
