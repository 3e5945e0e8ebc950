#include "render/draw/batches.hpp"

#include <optional>

namespace farol::render {
namespace {

struct PassCalls {
  static constexpr auto set_bind_group = wgpuRenderPassEncoderSetBindGroup;
  static constexpr auto set_pipeline = wgpuRenderPassEncoderSetPipeline;
  static constexpr auto set_vertex_buffer = wgpuRenderPassEncoderSetVertexBuffer;
  static constexpr auto set_index_buffer = wgpuRenderPassEncoderSetIndexBuffer;
  static constexpr auto draw = wgpuRenderPassEncoderDraw;
  static constexpr auto draw_indexed = wgpuRenderPassEncoderDrawIndexed;
};

struct BundleCalls {
  static constexpr auto set_bind_group = wgpuRenderBundleEncoderSetBindGroup;
  static constexpr auto set_pipeline = wgpuRenderBundleEncoderSetPipeline;
  static constexpr auto set_vertex_buffer = wgpuRenderBundleEncoderSetVertexBuffer;
  static constexpr auto set_index_buffer = wgpuRenderBundleEncoderSetIndexBuffer;
  static constexpr auto draw = wgpuRenderBundleEncoderDraw;
  static constexpr auto draw_indexed = wgpuRenderBundleEncoderDrawIndexed;
};

template <class Calls>
void bind_page(auto encoder, const MeshPage& page, Streams streams) {
  std::uint32_t slot = 1;
  for (std::size_t stream = 0; stream < vertex_streams.size(); ++stream) {
    const gpu::Buffer& buffer = page.vertices[stream];
    if (has_stream(streams, stream)) Calls::set_vertex_buffer(encoder, slot++, buffer.get(), 0, buffer.size);
  }
}

template <class Calls>
std::uint32_t draw(auto encoder, const BatchSource& source, std::span<const Batch> batches, Stage stage) {
  if (batches.empty()) return 0;
  Calls::set_vertex_buffer(encoder, 0, source.instances.get(), 0, source.instances.size);
  std::optional<SurfaceFeatures> features;
  SurfaceSetup setup;
  WGPURenderPipeline bound_pipeline = nullptr;
  std::pair<const MeshPage*, Streams> bound_streams;
  WGPUBuffer bound_indices = nullptr;
  WGPUBindGroup bound_material = nullptr;
  std::uint32_t draw_calls = 0;

  for (const Batch& batch : batches) {
    const DrawGroup& group = *batch.group;
    if (features != group.features) setup = source.pipelines.setup(stage, features.emplace(group.features));
    if (!setup.pipeline) continue;
    const GpuMesh& mesh = source.scene.meshes()[group.mesh];
    if (bound_streams.first != mesh.page || bound_streams.second != setup.streams) {
      bound_streams = {mesh.page, setup.streams};
      bind_page<Calls>(encoder, *mesh.page, setup.streams);
    }
    const MeshPart part =
        batch.part.indices ? batch.part : MeshPart{mesh.page->indices.get(), mesh.first_index, mesh.index_count};
    if (part.indices != bound_indices) {
      bound_indices = part.indices;
      Calls::set_index_buffer(encoder, part.indices, WGPUIndexFormat_Uint32, 0, WGPU_WHOLE_SIZE);
    }
    if (setup.reads_material) {
      WGPUBindGroup material = source.scene.materials().group(group.material);
      if (material != bound_material)
        Calls::set_bind_group(encoder, SurfaceShader::material_group, material, 0, nullptr);
      bound_material = material;
    }
    if (setup.pipeline != bound_pipeline) Calls::set_pipeline(encoder, setup.pipeline);
    bound_pipeline = setup.pipeline;
    if (part.index_count > 0) {
      Calls::draw_indexed(encoder, part.index_count, batch.instance_count, part.first_index,
                          static_cast<std::int32_t>(mesh.first_vertex), batch.first_instance);
    } else {
      Calls::draw(encoder, mesh.vertex_count, batch.instance_count, mesh.first_vertex, batch.first_instance);
    }
    ++draw_calls;
  }
  return draw_calls;
}

}  // namespace

std::uint32_t draw_batches(WGPURenderPassEncoder encoder, const BatchSource& source, std::span<const Batch> batches,
                           Stage stage) {
  return draw<PassCalls>(encoder, source, batches, stage);
}

std::uint32_t draw_batches(WGPURenderBundleEncoder encoder, const BatchSource& source, std::span<const Batch> batches,
                           Stage stage) {
  return draw<BundleCalls>(encoder, source, batches, stage);
}

}  // namespace farol::render
