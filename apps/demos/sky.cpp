#include "demos/sky.hpp"

#include <algorithm>
#include <cmath>

#include "demos/shapes.hpp"
#include "demos/textures.hpp"

namespace farol::demos {

void add_sky(Stage& stage, const Sky& sky) {
  constexpr int repeats = 3;
  const glm::vec3 brightest = glm::max(sky.horizon_nits, sky.zenith_nits);
  Texture glow = paint(stage, 512, {2 * pi * sky.radius / repeats, -pi / 2 * sky.radius}, [&](glm::vec2 uv) {
    const float elevation = 1 - uv.y;
    const float cloud = glm::smoothstep(0.45F, 0.8F, noise({uv.x, std::sqrt(elevation)}, {7, 30}, 4, 8));
    const float haze = std::exp(-22 * elevation) + 0.3F * cloud * std::exp(-5 * elevation);
    return glm::vec4(glm::mix(sky.zenith_nits, sky.horizon_nits, std::min(haze, 1.0F)) / brightest, 1);
  });
  glow.sampler.wrap_v = Wrap::clamp;
  Prop dome;
  dome.add(
      stage.add(Material{.base_color = {0, 0, 0, 1}, .metallic = 1, .emissive = brightest, .emissive_texture = glow}),
      lathe(arc({0, 0}, sky.radius, 90, -10, 20), 48));
  stage.place(dome);
}

}  // namespace farol::demos
