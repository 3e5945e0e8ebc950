#pragma once
// A material has up to 17 textures, which is more textures and samplers than a shader stage can bind. So a material
// gets a few slots, each an array texture with a sampler. Nearly always each image has a slot to itself, and is shared
// with every other material that shows it. Only a material with more images than slots has some copied into one array.

#include <array>
#include <cstdint>
#include <vector>

#include "farol/material.hpp"
#include "scene/material_textures.hpp"

namespace farol::render {

enum class Encoding : std::uint8_t { linear, srgb };

/// Textures of a material, with those of its own shader, take this many of a stage's textures and samplers.
inline constexpr std::uint32_t material_texture_bindings = 7;

struct SlotLayout {
  std::uint32_t count = 0;
  /// This many of the material's first textures always have the slot of their index, and layer 0. Their shader then
  /// needs no branch to find them.
  std::uint32_t fixed_count = 0;
};

constexpr SlotLayout slot_layout(bool with_shader) {
  return with_shader ? SlotLayout{material_texture_bindings - Shader::max_textures, 0}
                     : SlotLayout{material_texture_bindings, 3};
}

struct TextureSlot {
  std::vector<ImageHandle> images;  ///< The layers of its array. It has none if it is unused.
  Encoding encoding = Encoding::linear;
  Sampler sampler;
};

struct TextureLocation {
  static constexpr std::uint8_t no_slot = 0xFF;

  std::uint8_t slot = no_slot;
  std::uint8_t layer = 0;

  auto operator<=>(const TextureLocation&) const = default;
};
/// In the order of `textures_of`.
using TextureLocations = std::array<TextureLocation, material_texture_count>;

struct SlotAssignment {
  std::vector<TextureSlot> slots;
  TextureLocations locations;
};

/// Where images must share a slot, it chooses those with the same sampler, and then those that take least to copy.
SlotAssignment assign_slots(const Material& material, const Collection<Image>& images, SlotLayout layout);

/// The size of an array of these images: the largest width and height among them.
glm::uvec2 array_size(const std::vector<ImageHandle>& layers, const Collection<Image>& images);

}  // namespace farol::render
