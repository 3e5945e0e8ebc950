#pragma once
// What the tests of shadows share.

#include "support/pictures.hpp"
#include "support/shapes.hpp"

namespace farol::test {

/// The least budget, whose maps a software adapter fills quickly.
inline const RendererOptions small_maps{.samples = 1, .shadow_bytes = 8 << 20};

/// A floor 20 m across, with pillars, tilted blocks and a roof over one corner.
Scene yard(const glm::mat4& world_from_yard = glm::mat4(1));
Camera over_yard(const Projection& projection = Perspective{});

/// Points and spots in the air above the yard, of which some eight reach a place.
void add_lamps(Scene& scene, std::uint32_t count);

Picture draw_shadowed(const Scene& scene, const Camera& camera, const RendererOptions& options = small_maps,
                      glm::uvec2 size = usual_size);

/// The same with the scene's lights given as `gpu_lights`, which never have maps.
Picture draw_by_rays(Scene& scene, const Camera& camera, const RendererOptions& options = small_maps,
                     glm::uvec2 size = usual_size);

Statistics statistics_of(Renderer& renderer);

/// Whether every `stride`th pixel has what rays cast on the CPU give a point within a fifth of a pixel of its centre,
/// and shadows matter in some.
testing::AssertionResult matches_rays_by_pixel(const Picture& picture, const Scene& scene, const Camera& camera,
                                               std::uint32_t stride = 1);

/// Holds a picture against shadows ray-cast in `reference`, region by region. Where shadows matter, its error must be
/// under a fifth of that of a picture without any, and elsewhere slight.
testing::AssertionResult matches_ray_cast(const Picture& picture, const Scene& reference, const Camera& camera);

/// Whether all but a pixel in a thousand are the same. A rasteriser rounds a little differently in each tile.
testing::AssertionResult is_nearly_same(const Picture& actual, const Picture& expected);

}  // namespace farol::test
