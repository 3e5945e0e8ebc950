#include "render/rays/bvh_masks.hpp"

#include <algorithm>
#include <set>

namespace farol::render {
namespace {

constexpr std::uint32_t largest_image_side = 2048;
// Images are halved until they take no more than this share of the pool.
constexpr double max_share_of_pool = 0.25;

std::uint32_t reduction_for(const Image& image, std::uint32_t max_side) {
  return gpu::divide_up(std::max(image.width, image.height), max_side);
}

std::uint32_t side_that_fits(const Scene& scene, std::uint64_t pool_bytes) {
  std::set<const Image*> images;
  for (const Material& material : scene.materials.slots()) {
    if (material.alpha_mode == AlphaMode::mask) images.insert(scene.images.find(material.base_color_texture.image));
  }
  images.erase(nullptr);
  std::uint32_t side = largest_image_side;
  for (; side > 1; side /= 2) {
    double bytes = 0;
    for (const Image* image : images) {
      const double reduction = reduction_for(*image, side);
      bytes += image->width / reduction * image->height / reduction;
    }
    if (bytes <= max_share_of_pool * static_cast<double>(pool_bytes)) break;
  }
  return side;
}

/// Takes one texel of each square and not their mean, which would change the share that a cutoff keeps.
std::vector<std::uint8_t> alphas_of(const Image& image, glm::uvec2 size) {
  std::vector<std::uint8_t> alphas(std::size_t{size.x} * size.y);
  for (std::size_t y = 0; y < size.y; ++y) {
    const std::size_t row = (2 * y + 1) * image.height / (std::size_t{2} * size.y) * image.width;
    for (std::size_t x = 0; x < size.x; ++x) {
      const std::size_t column = size.x == image.width ? x : (2 * x + 1) * image.width / (std::size_t{2} * size.x);
      alphas[y * size.x + x] = image.rgba[4 * (row + column) + 3];
    }
  }
  return alphas;
}

bool morphs_mask(const Mesh& mesh) {
  return std::ranges::any_of(mesh.morph_targets, [](const MorphTarget& target) {
    return !target.uv0.empty() || !target.uv1.empty() || !target.uv23.empty() || !target.colors.empty();
  });
}

glm::vec2 uv_at(const Mesh& mesh, std::uint8_t uv_set, std::uint32_t vertex) {
  // As in the surface shader, the first set stands in for a missing one.
  if (uv_set >= 2 && !mesh.uv23.empty()) {
    const glm::vec4 both = mesh.uv23[vertex];
    return uv_set == 2 ? glm::vec2(both.x, both.y) : glm::vec2(both.z, both.w);
  }
  if (uv_set == 1 && !mesh.uv1.empty()) return mesh.uv1[vertex];
  return mesh.uv0.empty() ? glm::vec2(0) : mesh.uv0[vertex];
}

std::vector<glm::vec4> corner_vectors(const Mesh& mesh, std::span<const Quad> quads, std::uint8_t uv_set) {
  std::vector<glm::vec4> vectors;
  for (const Quad& quad : quads) {
    const auto [a, b, c, d] = quad.vertices;
    const glm::mat2x4 uvs = glm::transpose(
        glm::mat4x2(uv_at(mesh, uv_set, a), uv_at(mesh, uv_set, b), uv_at(mesh, uv_set, c), uv_at(mesh, uv_set, d)));
    vectors.insert(vectors.end(), {uvs[0], uvs[1]});
    if (mesh.colors.empty()) continue;
    vectors.emplace_back(mesh.colors[a].a, mesh.colors[b].a, mesh.colors[c].a, mesh.colors[d].a);
  }
  return vectors;
}

}  // namespace

Status BvhMasks::sync(const Scene& scene, std::span<const Caster> casters, std::span<const CasterChange> changes) {
  const auto is_remade = [](const CasterChange& change) { return change.has_new_mask || change.has_new_shape; };
  forget_edited(scene, casters, changes);
  for (const CasterChange& change : changes) {
    const Caster& caster = casters[change.object];
    const bool is_masked = caster.mask && !caster.has_baked_mask;
    if (!is_masked) by_object_.erase(change.object);
    if (!is_masked || !is_remade(change)) continue;
    Result<std::shared_ptr<const Mask>> mask = mask_for(scene, caster.mask);
    if (!mask) return mask.error();
    Result<BlockPool::Lease> corners = corners_for(scene, caster);
    if (!corners) return corners.error();
    by_object_[change.object] = {*std::move(mask), *std::move(corners),
                                 !scene.meshes.slots()[caster.mesh.index].colors.empty()};
  }
  return {};
}

void BvhMasks::forget_edited(const Scene& scene, std::span<const Caster> casters,
                             std::span<const CasterChange> changes) {
  for (const SlotRange range : scene.images.changes_since(std::exchange(seen_images_, scene.images.revision()))) {
    images_.erase(images_.lower_bound(range.first), images_.lower_bound(range.end()));
  }
  for (const SlotRange range : scene.meshes.changes_since(std::exchange(seen_meshes_, scene.meshes.revision()))) {
    corners_.erase(corners_.lower_bound({range.first, 0, {}}), corners_.lower_bound({range.end(), 0, {}}));
  }
  for (const CasterChange& change : changes) {
    const Caster& caster = casters[change.object];
    if (change.has_new_mask) max_image_side_ = 0;
    if (change.has_new_mask && caster.mask) masks_.erase(caster.mask.index);
    for (std::uint8_t uv_set = 0; change.has_new_shape && caster.pose && uv_set < 4; ++uv_set) {
      corners_.erase({caster.mesh.index, uv_set, caster.pose.index});
    }
  }
}

Result<std::shared_ptr<const BvhMasks::Mask>> BvhMasks::mask_for(const Scene& scene, MaterialHandle handle) {
  if (std::shared_ptr<const Mask> held = masks_[handle.index].lock()) return held;
  const Material& material = scene.materials.slots()[handle.index];
  const Texture& texture = material.base_color_texture;
  const glm::mat2x3 rows = glm::transpose(texture.image_from_uv);
  wgsl::BvhMask record{
      .image_u_from_uv = rows[0],
      .alpha_factor = material.base_color.a,
      .image_v_from_uv = rows[1],
      .cutoff = material.alpha_cutoff,
      .wrap = {static_cast<std::uint32_t>(texture.sampler.wrap_u), static_cast<std::uint32_t>(texture.sampler.wrap_v)},
      .is_nearest = texture.sampler.magnify == Filter::nearest};
  Mask mask;
  if (texture.image) {
    Result<std::shared_ptr<const AlphaImage>> image = image_for(scene, texture.image);
    if (!image) return image.error();
    mask.image = *std::move(image);
    record.size = mask.image->size;
    record.first_vector = mask.image->texels->first_vector();
  }
  Result<BlockPool::Lease> block = pool_.store(gpu::bytes_of(record));
  if (!block) return block.error();
  mask.record = *std::move(block);
  auto made = std::make_shared<const Mask>(std::move(mask));
  masks_[handle.index] = made;
  return made;
}

Result<std::shared_ptr<const BvhMasks::AlphaImage>> BvhMasks::image_for(const Scene& scene, ImageHandle handle) {
  if (std::shared_ptr<const AlphaImage> held = images_[handle.index].lock()) return held;
  if (max_image_side_ == 0) max_image_side_ = side_that_fits(scene, pool_.max_bytes());
  const Image& image = scene.images.slots()[handle.index];
  const glm::uvec2 size =
      gpu::divide_up(glm::uvec2(image.width, image.height), glm::uvec2(reduction_for(image, max_image_side_)));
  const std::vector<std::uint8_t> alphas = alphas_of(image, size);
  Result<BlockPool::Lease> texels = pool_.store(std::as_bytes(std::span(alphas)));
  if (!texels) return texels.error();
  auto made = std::make_shared<const AlphaImage>(AlphaImage{*std::move(texels), size});
  images_[handle.index] = made;
  return made;
}

Result<BlockPool::Lease> BvhMasks::corners_for(const Scene& scene, const Caster& caster) {
  const Mesh& mesh = scene.meshes.slots()[caster.mesh.index];
  const std::uint8_t uv_set = scene.materials.slots()[caster.mask.index].base_color_texture.uv_set;
  const bool is_morphed = caster.pose && morphs_mask(mesh);
  std::weak_ptr<const BlockPool::Range>& known =
      corners_[{caster.mesh.index, uv_set, is_morphed ? std::optional(caster.pose.index) : std::nullopt}];
  if (BlockPool::Lease held = known.lock()) return held;

  const Result<Mesh> morphed = is_morphed ? posed(mesh, scene.poses.slots()[caster.pose.index]) : Mesh();
  if (!morphed) return morphed.error();
  const std::vector<glm::vec4> vectors = corner_vectors(is_morphed ? *morphed : mesh, pair_triangles(mesh), uv_set);
  Result<BlockPool::Lease> corners = pool_.store(std::as_bytes(std::span(vectors)));
  if (corners) known = *corners;
  return corners;
}

void BvhMasks::describe(std::uint32_t object, const PlacedBvh& tree, wgsl::BvhInstance& instance) const {
  const Masked& masked = by_object_.at(object);
  instance.mask = masked.mask->record->first;
  // This may wrap around, as the shader's sum then does.
  instance.mask_corners = masked.corners->first_vector() - (masked.has_vertex_alpha ? 3 : 2) * tree.first_quad();
  if (masked.has_vertex_alpha) instance.bits |= wgsl::BVH_VERTEX_ALPHA;
}

}  // namespace farol::render
