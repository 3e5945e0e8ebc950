#include "render/materials/texture_slots.hpp"

#include <algorithm>
#include <optional>
#include <utility>

#include "render/common/features.hpp"

namespace farol::render {
namespace {

constexpr MaterialTextures srgb_textures{MaterialTexture::base_color, MaterialTexture::emissive,
                                         MaterialTexture::specular_color, MaterialTexture::sheen_color};

/// Some textures that will share a slot.
struct Group {
  TextureSlot slot;
  std::vector<std::size_t> textures;  ///< The first is the lowest.
};

Group merged(Group group, const Group& other) {
  for (const ImageHandle image : other.slot.images) {
    if (std::ranges::count(group.slot.images, image) == 0) group.slot.images.push_back(image);
  }
  group.textures.insert(group.textures.end(), other.textures.begin(), other.textures.end());
  return group;
}

/// A single image is not copied.
std::uint64_t copied_texels(const Group& group, const Collection<Image>& images) {
  const std::vector<ImageHandle>& layers = group.slot.images;
  const glm::uvec2 size = array_size(layers, images);
  return layers.size() > 1 ? std::uint64_t{size.x} * size.y * layers.size() : 0;
}

/// A group for each texture, except that one which reads an image as an earlier one does joins it.
std::vector<Group> distinct_textures(const Material& material, SlotLayout layout) {
  std::vector<Group> groups;
  const auto textures = textures_of(material);
  for (std::size_t i = 0; i < textures.size(); ++i) {
    const Texture& texture = *textures[i].texture;
    if (!texture.image) continue;
    const Encoding encoding = srgb_textures.has(static_cast<MaterialTexture>(i)) ? Encoding::srgb : Encoding::linear;
    const auto twin = std::ranges::find_if(groups, [&](const Group& group) {
      return group.slot.images[0] == texture.image && group.slot.encoding == encoding &&
             group.slot.sampler == texture.sampler;
    });
    if (i >= layout.fixed_count && twin != groups.end()) {
      twin->textures.push_back(i);
    } else {
      groups.push_back({{{texture.image}, encoding, texture.sampler}, {i}});
    }
  }
  return groups;
}

/// There is always a pair to merge, since a layout has more slots that are not fixed than there are encodings.
void merge_cheapest_pair(std::vector<Group>& groups, const Collection<Image>& images, SlotLayout layout) {
  std::optional<std::pair<bool, std::uint64_t>> least_cost;
  std::pair<std::size_t, std::size_t> cheapest;
  for (std::size_t second = 1; second < groups.size(); ++second) {
    const Group& later = groups[second];
    for (std::size_t first = 0; first < second && later.textures[0] >= layout.fixed_count; ++first) {
      const Group& earlier = groups[first];
      if (earlier.slot.encoding != later.slot.encoding) continue;
      const std::pair cost(earlier.slot.sampler != later.slot.sampler, copied_texels(merged(earlier, later), images));
      if (least_cost && *least_cost <= cost) continue;
      least_cost = cost;
      cheapest = {first, second};
    }
  }
  groups[cheapest.first] = merged(groups[cheapest.first], groups[cheapest.second]);
  groups.erase(groups.begin() + static_cast<std::ptrdiff_t>(cheapest.second));
}

}  // namespace

SlotAssignment assign_slots(const Material& material, const Collection<Image>& images, SlotLayout layout) {
  std::vector<Group> groups = distinct_textures(material, layout);
  while (groups.size() > layout.count) merge_cheapest_pair(groups, images, layout);

  // The groups with a fixed slot come first, so no other can have taken it.
  SlotAssignment assignment{std::vector<TextureSlot>(layout.count)};
  const auto textures = textures_of(material);
  for (Group& group : groups) {
    const auto slot =
        group.textures[0] < layout.fixed_count
            ? assignment.slots.begin() + static_cast<std::ptrdiff_t>(group.textures[0])
            : std::ranges::find_if(assignment.slots, [](const auto& free) { return free.images.empty(); });
    *slot = std::move(group.slot);
    for (const std::size_t texture : group.textures) {
      const auto layer = std::ranges::find(slot->images, textures[texture].texture->image);
      assignment.locations[texture] = {static_cast<std::uint8_t>(slot - assignment.slots.begin()),
                                       static_cast<std::uint8_t>(layer - slot->images.begin())};
    }
  }
  return assignment;
}

glm::uvec2 array_size(const std::vector<ImageHandle>& layers, const Collection<Image>& images) {
  glm::uvec2 size(1);
  for (const ImageHandle layer : layers) size = glm::max(size, {images.find(layer)->width, images.find(layer)->height});
  return size;
}

}  // namespace farol::render
