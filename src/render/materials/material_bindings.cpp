#include "render/materials/material_bindings.hpp"

#include <format>
#include <span>

#include "gpu/shaders.hpp"

namespace farol::render {

namespace binding = gpu::binding;

gpu::BindingList material_bindings(bool with_shader) {
  gpu::BindingList list{binding::uniform("materials", "array<Material, MATERIAL_PAGE_SIZE>"),
                        binding::uniform("texture_locations", "TextureLocations")};
  for (const auto [texture, sampler] : std::span(slot_names).first(slot_layout(with_shader).count)) {
    list.add(binding::array_texture(texture));
    list.add(binding::sampler(sampler));
  }
  if (!with_shader) return list;
  list.add(binding::uniform("uniforms", "Uniforms", Shader::max_uniform_bytes));
  for (const auto [texture, sampler] : shader_texture_names) {
    list.add(binding::texture(texture));
    list.add(binding::sampler(sampler));
  }
  return list;
}

std::string material_wgsl(bool with_shader) {
  const SlotLayout layout = slot_layout(with_shader);
  std::string source =
      gpu::join({gpu::wgsl_constant("MATERIAL_PAGE_SIZE", material_page_size),
                 gpu::wgsl_constant("FIXED_TEXTURE_SLOTS", layout.fixed_count),
                 gpu::wgsl_constant("NO_TEXTURE_SLOT", TextureLocation::no_slot), wgsl::material_uniform});
  for (std::uint32_t i = 0; i < material_texture_count; ++i) {
    source += gpu::wgsl_constant(texture_overrides[i].substr(std::string_view("HAS_").size()), i);
  }
  // WGSL has no arrays of bindings. A texture without a slot is white.
  source += "fn sample_slot(slot: u32, layer: u32, uv: vec2f) -> vec4f {\nvar texel = vec4f(1.0);\n";
  for (std::uint32_t slot = 0; slot < layout.count; ++slot) {
    source += std::format("if (slot == {}u) {{ texel = textureSample({}, {}, uv, layer); }}\n", slot,
                          slot_names[slot].texture, slot_names[slot].sampler);
  }
  return source + "return texel;\n}\n";
}

}  // namespace farol::render
