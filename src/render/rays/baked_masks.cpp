#include "render/rays/baked_masks.hpp"

#include <algorithm>
#include <format>
#include <functional>

#include "render/common/frame_wgsl.hpp"
#include "render/common/targets.hpp"
#include "render/rays/bake_masks.wgsl.hpp"
#include "render/rays/mask_tiles.hpp"

namespace farol::render {
namespace {

constexpr std::uint32_t largest_square_texels = 1024;
constexpr std::uint32_t largest_image_texels = 4096;
// The rows of a copy from a texture start at multiples of this.
constexpr std::uint32_t least_image_texels = 256;

std::vector<wgsl::BakedVertex> vertices_of(const Mesh& mesh, std::span<const Quad> quads) {
  std::vector<wgsl::BakedVertex> vertices;
  vertices.reserve(4 * quads.size());
  for (const Quad& quad : quads) {
    for (const std::uint32_t vertex : quad.vertices) {
      const auto from = [&]<class T>(const std::vector<T>& stream) { return stream.empty() ? T(0) : stream[vertex]; };
      vertices.push_back({{from(mesh.normals), 0},
                          from(mesh.tangents),
                          {from(mesh.uv0), from(mesh.uv1)},
                          from(mesh.colors),
                          from(mesh.uv23)});
    }
  }
  return vertices;
}

}  // namespace

ShadingFeature BakedMasks::feature() {
  return {std::string(wgsl::bake_masks),
          {frame_binding().visible_to(WGPUShaderStage_Vertex | WGPUShaderStage_Fragment),
           gpu::binding::storage("bvh", "array<vec4u>").visible_to(WGPUShaderStage_Vertex)},
          {Stage::bake_mask}};
}

Result<bool> BakedMasks::sync(const Scene& scene, std::span<const Caster> casters,
                              std::span<const CasterChange> changes, const MeshTrees& trees) {
  bool has_new_layout = false;
  for (const CasterChange& change : changes) {
    const bool is_baked = casters[change.object].has_baked_mask;
    has_new_layout |= is_baked != objects_.contains(change.object) || (is_baked && change.has_new_mesh);
    if (is_baked) outdated_.insert(change.object);
  }
  if (!has_new_layout) return false;
  if (Status laid_out = lay_out(scene, casters, trees); !laid_out) return laid_out.error();
  outdate_all();
  return true;
}

void BakedMasks::outdate_all() {
  outdated_.clear();
  for (const auto& [object, baked] : objects_) outdated_.insert(object);
}

Result<std::uint32_t> BakedMasks::choose_sides(std::span<const Caster> casters) {
  for (std::uint32_t wanted = largest_square_texels; wanted > 0; wanted /= 2) {
    for (auto& [mesh, layout] : layouts_) layout.side_texels = std::max(wanted, least_side_for(layout.quads.size()));
    std::size_t texel_count = 0;
    for (const auto& [object, baked] : objects_) {
      const std::size_t side = layouts_[casters[object].mesh.index].side_texels;
      texel_count += side * side;
    }
    const std::uint32_t side = least_side_for(texel_count);
    if (side <= largest_image_texels) return std::max(side, least_image_texels);
  }
  return Error{std::format(
      "the objects that cast shadows through the masks of custom shaders have too many triangles for a mask of {0} by "
      "{0} texels; turn off casts_shadow for some",
      largest_image_texels)};
}

Status BakedMasks::lay_out(const Scene& scene, std::span<const Caster> casters, const MeshTrees& trees) {
  objects_.clear();
  layouts_.clear();
  texels_.reset();
  std::vector<std::uint32_t> order;
  for (std::uint32_t object = 0; object < casters.size(); ++object) {
    if (!casters[object].has_baked_mask) continue;
    order.push_back(object);
    objects_[object] = {};
    const auto [layout, is_new] = layouts_.try_emplace(casters[object].mesh.index);
    if (is_new) layout->second.quads = pair_triangles(scene.meshes.slots()[layout->first]);
  }
  if (objects_.empty()) {
    image_ = {};
    return {};
  }
  const Result<std::uint32_t> side = choose_sides(casters);
  if (!side) return side.error();
  if (image_.size.x != *side) {
    image_ =
        context_.make_texture("baked masks", {.size = glm::uvec2(*side),
                                              .format = baked_mask_format,
                                              .usage = WGPUTextureUsage_RenderAttachment | WGPUTextureUsage_CopySrc});
  }
  Result<BlockPool::Lease> texels = pool_.take(std::uint64_t{*side} * *side / sizeof(Block));
  if (!texels) return texels.error();
  texels_ = *std::move(texels);

  for (auto& [slot, layout] : layouts_) {
    const Mesh& mesh = scene.meshes.slots()[slot];
    const std::vector<Quad> quads = std::exchange(layout.quads, {});
    const std::vector<glm::vec4> corners = lay_out_tiles(mesh, quads, layout.side_texels);
    const std::vector<wgsl::BakedVertex> vertices = vertices_of(mesh, quads);
    const Result<BlockPool::Lease> stored_corners = pool_.store(std::as_bytes(std::span(corners)));
    const Result<BlockPool::Lease> stored_vertices = pool_.store(std::as_bytes(std::span(vertices)));
    if (!stored_corners || !stored_vertices) return pool_.full();
    layout.tile_corners = *stored_corners;
    layout.vertices = *stored_vertices;
  }
  const auto layout_of = [&](std::uint32_t object) -> const Layout& { return layouts_[casters[object].mesh.index]; };
  std::ranges::sort(order, std::greater(),
                    [&](std::uint32_t object) { return std::pair(layout_of(object).side_texels, object); });
  std::uint32_t next_texel = 0;
  for (const std::uint32_t object : order) {
    const Layout& layout = layout_of(object);
    if (Status placed = place(object, layout, trees.of(casters[object]), z_order_place(next_texel)); !placed)
      return placed;
    next_texel += layout.side_texels * layout.side_texels;
  }
  return {};
}

Status BakedMasks::place(std::uint32_t object, const Layout& layout, const PlacedBvh& tree, glm::uvec2 corner) {
  // These may wrap around, as the shader's sums then do.
  const std::uint32_t tile_corners = layout.tile_corners->first_vector() - 2 * tree.first_quad();
  const std::uint32_t vertices = layout.vertices->first_vector() - 4 * wgsl::BAKED_VERTEX_VECTORS * tree.first_quad();
  const glm::vec3 shares = glm::vec3(corner, layout.side_texels) / static_cast<float>(image_.size.x);
  struct MaskAndJob {
    wgsl::BvhMask mask;
    wgsl::BakeJob job;
  };
  const MaskAndJob records{{.image_u_from_uv = {shares.z, 0, shares.x},
                            .alpha_factor = 1,
                            .image_v_from_uv = {0, shares.z, shares.y},
                            .cutoff = 0.5F,
                            .size = image_.size,
                            .first_vector = texels_->first_vector()},
                           {object, tile_corners, vertices, layout.side_texels}};
  Result<BlockPool::Lease> stored = pool_.store(gpu::bytes_of(records));
  if (!stored) return stored.error();
  objects_[object] = {{corner.x, corner.y, layout.side_texels, layout.side_texels},
                      *std::move(stored),
                      tree.first_quad(),
                      tree.quad_count(),
                      tile_corners};
  return {};
}

void BakedMasks::describe(std::uint32_t object, wgsl::BvhInstance& instance) const {
  const Baked& baked = objects_.at(object);
  instance.mask = baked.mask_and_job->first;
  instance.mask_corners = baked.tile_corners;
}

void BakedMasks::bake(const gpu::Recorder& recorder, const SurfaceShader& shader, const SurfaceInputs& surfaces) {
  if (outdated_.empty()) return;
  if (!bindings_) bindings_.emplace(shader.make_view_bindings(context_.device(), Stage::bake_mask));
  if (!frame_) frame_.emplace(context_, "baking frame");
  const gpu::Buffer& frame = frame_->write(recorder, {.toward_eye = {0, 1, 0, 0}, .size = image_.size});
  {
    gpu::RenderPass pass(recorder, "masks", {.color = image_.view.get(), .color_access = gpu::Access::keep});
    pass.bind(SurfaceShader::view_group,
              bindings_->bind(surfaces.resources + gpu::Resources{{"frame", frame}, {"bvh", pool_.buffer()}}));
    const SceneMirror& mirror = surfaces.list.scene();
    std::erase_if(outdated_, [&](std::uint32_t object) {
      const DrawGroup& group = *mirror.group_of(object);
      WGPURenderPipeline pipeline = surfaces.pipelines.setup(Stage::bake_mask, group.features).pipeline;
      if (!pipeline) return false;
      const Baked& baked = objects_.at(object);
      pass.draw_within(baked.square);
      pass.bind(SurfaceShader::material_group, mirror.materials().group(group.material));
      wgpuRenderPassEncoderSetPipeline(pass.get(), pipeline);
      wgpuRenderPassEncoderDraw(pass.get(), 6 * baked.quad_count, 1, 6 * baked.first_quad,
                                baked.mask_and_job->first_vector() + wgsl::BVH_BLOCK_VECTORS);
      return true;
    });
  }
  const WGPUTexelCopyTextureInfo from{.texture = image_.handle.get()};
  const WGPUTexelCopyBufferInfo to{
      .layout = {.offset = texels_->first * sizeof(Block), .bytesPerRow = image_.size.x, .rowsPerImage = image_.size.y},
      .buffer = pool_.buffer().get()};
  const WGPUExtent3D extent{image_.size.x, image_.size.y, 1};
  wgpuCommandEncoderCopyTextureToBuffer(recorder.encoder, &from, &to, &extent);
}

}  // namespace farol::render
