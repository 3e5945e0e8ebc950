#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "render/shadow_maps/shadow_atlas.hpp"
#include "render/shadow_maps/shadow_cascades.hpp"

namespace farol::render {

/// How a light's faces are arranged.
enum class ShadowMapping : std::uint8_t {
  cube,      ///< Those faces of a cube map that are needed, all of one size.
  single,    ///< One face, which covers a spot's cone, or every caster.
  cascades,  ///< One face for each cascade.
};

struct ShadowedLight {
  std::uint32_t index = 0;  ///< In the `LightSet`.
  ShadowMapping mapping = ShadowMapping::cube;
  std::uint32_t first_face = 0;
  std::uint32_t face_count = 0;
};

/// The maps that one view needs.
struct ShadowPlan {
  std::vector<ShadowedLight> lights;  ///< Sorted by index.
  std::vector<ShadowFace> faces;
  std::vector<Cascade> cascades;
};

/// Gives the chosen lights faces that fit the atlas. It uses nothing from earlier frames, so a picture does not depend
/// on them.
ShadowPlan plan_shadows(std::span<const Light> lights, std::span<const std::uint32_t> chosen, const ShadowView& view,
                        const ShadowAtlas& atlas);

}  // namespace farol::render
