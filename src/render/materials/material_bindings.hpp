#pragma once
// The bind group of a material, as shaders see it. It has one layout for materials with a shader of their own, and
// one for all others.

#include <array>
#include <cstdint>
#include <string>
#include <string_view>

#include "gpu/bindings.hpp"
#include "render/materials/material_uniform.hpp"
#include "render/materials/texture_slots.hpp"

namespace farol::render {

/// A page is one uniform buffer with the factors of this many materials. An object holds its material's index in it.
inline constexpr std::uint32_t material_page_size = 64;
static_assert(material_page_size * sizeof(MaterialUniform) <= 64 << 10, "a page is one uniform binding");

struct SampledTextureNames {
  std::string_view texture;
  std::string_view sampler;
};
inline constexpr std::array<SampledTextureNames, material_texture_bindings> slot_names{{
    {"slot_images0", "slot_sampler0"},
    {"slot_images1", "slot_sampler1"},
    {"slot_images2", "slot_sampler2"},
    {"slot_images3", "slot_sampler3"},
    {"slot_images4", "slot_sampler4"},
    {"slot_images5", "slot_sampler5"},
    {"slot_images6", "slot_sampler6"},
}};
inline constexpr std::array<SampledTextureNames, Shader::max_textures> shader_texture_names{
    {{"texture0", "sampler0"}, {"texture1", "sampler1"}, {"texture2", "sampler2"}, {"texture3", "sampler3"}}};

gpu::BindingList material_bindings(bool with_shader);

/// Declares the types of those bindings, each texture's index, and `sample_slot`.
std::string material_wgsl(bool with_shader);

}  // namespace farol::render
