#include "render/shadow_maps/shadow_pass.hpp"

#include <algorithm>
#include <cstring>

#include "gpu/shaders.hpp"
#include "render/common/targets.hpp"
#include "render/shadow_maps/shadow_clear.wgsl.hpp"

namespace farol::render {
namespace {

// The largest alignment of uniform offsets that a device may require.
constexpr std::uint32_t uniform_stride = 256;
static_assert(sizeof(wgsl::Frame) <= uniform_stride);

Viewport area_of(const ShadowAtlas::Tile& tile) {
  return {tile.corner.x, tile.corner.y, tile.face.size_texels, tile.face.size_texels};
}

}  // namespace

ShadingFeature ShadowPass::feature() {
  constexpr WGPUShaderStage stages = WGPUShaderStage_Vertex | WGPUShaderStage_Fragment;
  return {.bindings = {gpu::binding::dynamic_uniform("frame", "Frame").visible_to(stages)}, .stages = {Stage::shadow}};
}

gpu::TextureShape ShadowPass::texture_shape(std::uint32_t side_texels, std::uint32_t layers) {
  return {.size = glm::uvec2(side_texels),
          .format = depth_format,
          .layers = layers,
          .dimension = WGPUTextureViewDimension_2DArray};
}

ShadowPass::ShadowPass(gpu::Context& context, const SurfaceShader& shader, const ShadowAtlas& atlas)
    : context_(context),
      maps_(context_.make_texture("shadow maps", texture_shape(atlas.side_texels(), atlas.layer_count()))),
      face_bindings_(shader.make_view_bindings(context.device(), Stage::shadow)),
      parts_(context_) {
  for (std::uint32_t layer = 0; layer < atlas.layer_count(); ++layer) {
    layers_.push_back(gpu::view_of_level(maps_.handle.get(), 0, WGPUTextureAspect_All, layer));
  }
  WGPUDevice device = context.device();
  const auto module =
      gpu::make_module(device, "shadow clear", gpu::join({gpu::wgsl_screen_triangle, wgsl::shadow_clear}));
  clear_ = gpu::make_pipeline(
      device,
      {.module = module.get(), .entry_point = "clear", .group = face_bindings_.layout(), .depth_format = depth_format});
}

std::uint32_t ShadowPass::draw(const gpu::Recorder& recorder, std::span<ShadowAtlas::Tile* const> tiles,
                               const Scene& scene, const FindCasters& find_casters, const SurfaceInputs& surfaces) {
  parts_.sync(scene.meshes);
  instances_.clear();
  batches_.clear();
  std::vector<Job> jobs;
  for (ShadowAtlas::Tile* tile : tiles) {
    if (tile->content != ShadowAtlas::Content::outdated) continue;
    const std::size_t first_batch = batches_.size();
    add_batches(tile->face, scene, find_casters, surfaces.list.scene());
    tile->content = batches_.size() > first_batch ? ShadowAtlas::Content::drawn : ShadowAtlas::Content::no_casters;
    if (batches_.size() > first_batch) jobs.push_back({tile, first_batch, batches_.size() - first_batch});
  }
  if (jobs.empty()) return 0;

  const auto layer_of = [](const Job& job) { return job.tile->layer; };
  std::ranges::sort(jobs, {}, layer_of);
  const std::uint32_t first_uniform = upload(recorder, jobs);
  for (auto first = jobs.begin(); first != jobs.end();) {
    const auto end = std::ranges::upper_bound(first, jobs.end(), layer_of(*first), {}, layer_of);
    draw_layer(recorder, {first, end},
               first_uniform + static_cast<std::uint32_t>(first - jobs.begin()) * uniform_stride, surfaces);
    first = end;
  }
  return static_cast<std::uint32_t>(jobs.size());
}

void ShadowPass::add_batches(const ShadowFace& face, const Scene& scene, const FindCasters& find_casters,
                             const SceneMirror& mirror) {
  const ConvexVolume volume = face.volume();
  found_.clear();
  find_casters(face, volume, found_);
  std::ranges::sort(found_, {}, [&](std::uint32_t object) { return mirror.group_of(object); });

  const std::size_t first_batch = batches_.size();
  for (const std::uint32_t object : found_) {
    const DrawGroup* group = mirror.group_of(object);
    const GpuMesh& mesh = mirror.meshes()[group->mesh];
    const auto instance = static_cast<std::uint32_t>(instances_.size());
    instances_.push_back(object);

    const bool is_large = std::max(mesh.index_count, mesh.vertex_count) >= 3 * MeshParts::min_triangles;
    if (is_large && !MeshStore::is_copy(group->mesh) &&
        volume.overlap(mirror.world_bounds(object)) == Overlap::partial) {
      const ConvexVolume in_mesh = volume.in_space_of(scene.objects.slots()[object].world_from_mesh);
      const gpu::Buffer& indices = parts_.find(scene.meshes, group->mesh, in_mesh, runs_);
      for (const auto [first_index, index_count] : runs_) {
        batches_.push_back({group, instance, 1, {indices.get(), first_index, index_count}});
      }
    } else if (batches_.size() > first_batch && batches_.back().group == group && !batches_.back().part.indices &&
               batches_.back().first_instance + batches_.back().instance_count == instance) {
      ++batches_.back().instance_count;
    } else {
      batches_.push_back({group, instance, 1});
    }
  }
}

std::uint32_t ShadowPass::upload(const gpu::Recorder& recorder, std::span<const Job> jobs) {
  const std::span<const std::byte> instances = std::as_bytes(std::span(instances_));
  const std::size_t first_uniform = gpu::round_up<std::size_t>(instances.size(), uniform_stride);
  std::vector<std::byte> bytes(first_uniform + jobs.size() * uniform_stride);
  std::ranges::copy(instances, bytes.begin());
  for (std::size_t i = 0; i < jobs.size(); ++i) {
    const ShadowFace& face = jobs[i].tile->face;
    const wgsl::Frame uniform{.clip_from_offset = face.clip_from_offset(),
                              .toward_eye = face.is_parallel() ? glm::vec4(-face.axis, 0) : glm::vec4(0, 0, 0, 1),
                              .eye = face.origin};
    std::memcpy(&bytes[first_uniform + i * uniform_stride], &uniform, sizeof(uniform));
  }
  context_.fit(instances_and_faces_, "shadow instances", bytes.size(), WGPUBufferUsage_Vertex | gpu::uniform_usage);
  context_.write_in_order(recorder.encoder, instances_and_faces_, bytes);
  return static_cast<std::uint32_t>(first_uniform);
}

void ShadowPass::draw_layer(const gpu::Recorder& recorder, std::span<const Job> jobs, std::uint32_t first_uniform,
                            const SurfaceInputs& surfaces) {
  gpu::RenderPass pass(recorder, "shadows",
                       {.depth = layers_[jobs[0].tile->layer].get(), .depth_access = gpu::Access::keep});
  WGPUBindGroup faces = face_bindings_.bind(
      surfaces.resources + gpu::Resources{{"frame", {instances_and_faces_.get(), sizeof(wgsl::Frame)}}});
  pass.bind(0, faces, first_uniform);
  wgpuRenderPassEncoderSetPipeline(pass.get(), clear_.get());
  for (const Job& job : jobs) {
    pass.draw_within(area_of(*job.tile));
    wgpuRenderPassEncoderDraw(pass.get(), 3, 1, 0, 0);
  }
  for (std::uint32_t i = 0; i < jobs.size(); ++i) {
    pass.draw_within(area_of(*jobs[i].tile));
    pass.bind(0, faces, first_uniform + i * uniform_stride);
    draw_batches(pass.get(), {surfaces.list.scene(), instances_and_faces_, surfaces.pipelines},
                 std::span(batches_).subspan(jobs[i].first_batch, jobs[i].batch_count), Stage::shadow);
  }
}

}  // namespace farol::render
