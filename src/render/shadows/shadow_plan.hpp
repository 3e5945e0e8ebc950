#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "render/shadows/shadow_atlas.hpp"
#include "render/shadows/shadow_cascades.hpp"

namespace farol::render {

/// How a light's faces lie.
enum class ShadowMapping : std::uint8_t {
  cube,      ///< Those of six that are needed, all of one size.
  cone,      ///< One, which holds a spot's cone.
  aimed,     ///< One, which holds every caster. Outside it nothing is in shadow.
  cascades,  ///< One for each cascade.
};

struct ShadowedLight {
  std::uint32_t index = 0;  ///< In the `LightSet`.
  ShadowMapping mapping = ShadowMapping::cube;
  std::uint32_t first_face = 0;
  std::uint32_t face_count = 0;
};

/// The maps that one view needs.
struct ShadowPlan {
  std::vector<ShadowedLight> lights;  ///< By index.
  std::vector<ShadowFace> faces;
  std::vector<Cascade> cascades;
};

/// Gives the chosen lights faces that fit the atlas. It takes nothing from earlier frames, so neither does a picture.
ShadowPlan plan_shadows(std::span<const Light> lights, std::span<const std::uint32_t> chosen, const ShadowView& view,
                        const ShadowAtlas& atlas);

}  // namespace farol::render
