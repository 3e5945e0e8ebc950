#include "demos/materials.hpp"

#include <algorithm>
#include <cmath>

#include "demos/random.hpp"
#include "demos/textures.hpp"

namespace farol::demos {

using glm::vec2;
using glm::vec3;

Material plain(vec3 color, float roughness) { return colored({.roughness = roughness}, color); }

Material metal(vec3 color, float roughness) { return colored({.metallic = 1, .roughness = roughness}, color); }

Material glowing(vec3 color, float nits) { return colored({.emissive = color * nits}, vec3(0)); }

Material colored(Material material, vec3 color) {
  material.base_color = glm::vec4(color, 1);
  return material;
}

Material marble(Stage& stage) {
  return bake(stage, 512, vec2(3), [](vec2 uv) {
    const float swirl = noise(uv, {4, 4}, 6, 1);
    const float cloud = noise(uv, {7, 7}, 3, 2);
    const auto vein = [](float phase, float width) {
      return 1 - glm::smoothstep(0.0F, width, std::abs(glm::fract(phase) - 0.5F));
    };
    const float veins = std::max(cloud * vein(2 * uv.x + uv.y + 2.2F * swirl, 0.12F),
                                 0.4F * vein(uv.x - 3 * uv.y + 5 * swirl + cloud, 0.05F));
    return SurfacePoint{.color = glm::mix(vec3(0.78F + 0.2F * cloud), vec3(0.3F, 0.29F, 0.3F), veins),
                        .roughness = 0.13F + 0.12F * swirl + 0.1F * veins,
                        .height_metres = 0.003F * cloud};
  });
}

Material masonry(Stage& stage, const Masonry& style) {
  constexpr glm::ivec2 stones{4, 8};
  return bake(stage, 512, style.stone_metres * vec2(stones), [&](vec2 uv) {
    vec2 position = uv * vec2(stones);
    const int course = static_cast<int>(position.y);
    position.x += 0.5F * course + 0.25F * hash_to_unit({0, course}, 3);
    const float stone = hash_to_unit(glm::ivec2(position) % stones, 4);
    const vec2 to_joint = (0.5F - glm::abs(glm::fract(position) - 0.5F)) * style.stone_metres;
    const float face = glm::smoothstep(0.0F, style.joint_metres, std::min(to_joint.x, to_joint.y));
    const float grain = noise(uv + stone, {20, 20}, 4, 5);
    const float stain = noise(uv, {4, 4}, 3, 6);
    const float wet = face * glm::smoothstep(-0.15F, 0.15F, style.wetness - stain);
    const vec3 hue = glm::mix(vec3(1, 0.96F, 0.9F), vec3(0.97F, 0.98F, 1), glm::fract(7 * stone));
    return SurfacePoint{
        .color = hue * (1 - style.tone_spread * stone) * (0.65F + 0.2F * grain + 0.2F * stain) * (0.45F + 0.55F * face),
        .roughness = glm::mix(0.75F, 0.2F, wet) + 0.12F * grain,
        .height_metres = 0.4F * style.joint_metres * face + style.relief_metres * grain};
  });
}

Material mottled(Stage& stage, float size_metres, float relief_metres, float contrast, float roughness) {
  return bake(stage, 256, vec2(size_metres), [&](vec2 uv) {
    const float level = noise(uv, {8, 8}, 5, 7);
    return SurfacePoint{.color = vec3(1 - contrast + contrast * glm::smoothstep(0.25F, 0.75F, level)),
                        .roughness = roughness * (1.15F - 0.3F * level),
                        .height_metres = relief_metres * level};
  });
}

}  // namespace farol::demos
