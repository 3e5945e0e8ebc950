// Alpha masks cover the same share of a surface at every distance.

#include <algorithm>
#include <cmath>
#include <functional>
#include <glm/gtc/matrix_transform.hpp>

#include "support/pictures.hpp"
#include "support/shapes.hpp"

namespace farol::test {
namespace {

constexpr std::uint32_t side = 256;

/// A white image whose alpha, from 0 to 1, is a function of the texel's centre.
Image mask_image(const std::function<float(glm::vec2)>& alpha_at) {
  Image image{side, side};
  for (std::uint32_t i = 0; i < side * side; ++i) {
    const float alpha = glm::clamp(alpha_at(glm::vec2(glm::uvec2(i % side, i / side)) + 0.5F), 0.0F, 1.0F);
    image.rgba.insert(image.rgba.end(), {255, 255, 255, static_cast<std::uint8_t>(std::lround(255 * alpha))});
  }
  return image;
}

/// Texels from the nearest of some points, which lie irregularly, one in each square of 16 texels.
float distance_to_leaf(glm::vec2 texel) {
  const glm::vec2 square = glm::floor(texel / 16.0F);
  const glm::vec2 jitter = glm::sin(glm::vec2(7.3F, 3.1F) * square.x + glm::vec2(2.7F, 5.9F) * square.y);
  return glm::distance(texel, 16.0F * square + 8.0F + jitter);
}

Image leaves(float radius_texels) {
  return mask_image([=](glm::vec2 texel) { return distance_to_leaf(texel) < radius_texels ? 1.0F : 0.0F; });
}

Image soft_leaves() {
  return mask_image([](glm::vec2 texel) { return 1 - distance_to_leaf(texel) / 9; });
}

Material mask(ImageHandle image, float cutoff = 0.5F, float alpha_factor = 1) {
  return {.base_color = {1, 1, 1, alpha_factor},
          .base_color_texture = {image},
          .alpha_mode = AlphaMode::mask,
          .alpha_cutoff = cutoff,
          .unlit = true};
}

/// With `facing_camera`, this fills the picture.
Mesh card(float tiles, float z = 0) {
  Mesh mesh = quad({0, 0, z}, {1, 0, 0}, {0, 1, 0});
  for (glm::vec2& uv : mesh.uv0) uv *= tiles;
  return mesh;
}

Camera facing_camera() {
  Camera camera = look_at({0, 0, 3}, glm::vec3(0));
  camera.projection = Orthographic{};
  return camera;
}

/// A card of `side` pixels, on which a pixel is `tiles` texels wide.
Picture draw_card(Scene scene, const Material& material, float tiles) {
  add(scene, card(tiles), material);
  return draw(scene, facing_camera(), glm::uvec2(side));
}

// Texels in a pixel. Where pixels lie exactly on a level's texels nothing is interpolated, which changes the coverage
// of a hard mask with an extreme cutoff even at full resolution.
constexpr std::array distances{1.4F, 2.1F, 3.0F, 5.0F, 8.0F, 13.0F, 29.0F, 100.3F, 777.7F};

TEST(MaskCoverage, IsTheSameAtEveryDistanceForAnyMaskAndCutoff) {
  struct Case {
    const char* name;
    Image image;
    float cutoff;
    float alpha_factor = 1;
  };
  const Image gaps = mask_image([](glm::vec2 texel) { return distance_to_leaf(texel) > 3 ? 1.0F : 0.0F; });
  for (const Case& test : {Case{"sparse", leaves(2), 0.5F}, Case{"leaves", leaves(5), 0.5F}, Case{"dense", gaps, 0.5F},
                           Case{"low cutoff", leaves(5), 0.1F}, Case{"high cutoff", leaves(5), 0.9F},
                           Case{"factor", leaves(5), 0.5F, 0.6F}, Case{"soft, low", soft_leaves(), 0.15F},
                           Case{"soft, high", soft_leaves(), 0.7F}}) {
    Scene scene;
    const Material material = mask(ok(scene.images.add(test.image)), test.cutoff, test.alpha_factor);
    const double near = draw_card(scene, material, 0.25F).lit_share();
    for (const float tiles : distances) {
      EXPECT_NEAR(draw_card(scene, material, tiles).lit_share(), near, 0.005 + 0.1 * std::min(near, 1 - near))
          << test.name << ", " << tiles << " texels a pixel";
    }
  }
}

TEST(MaskCoverage, SparseAndDensePartsOfOneImageEachKeepTheirs) {
  Scene scene;
  const Image atlas =
      mask_image([](glm::vec2 texel) { return (distance_to_leaf(texel) < 4) == (texel.x < 128) ? 1.0F : 0.0F; });
  add(scene, card(1), mask(ok(scene.images.add(atlas))));
  const Picture picture = draw(scene, facing_camera(), {24, 24});
  EXPECT_NEAR(picture.cropped({1, 0, 10, 24}).lit_share(), 0.2, 0.05);
  EXPECT_NEAR(picture.cropped({13, 0, 10, 24}).lit_share(), 0.8, 0.05);
}

TEST(MaskCoverage, HoldsForManyCardsOfAboutAPixel) {
  Scene scene;
  const MaterialHandle material = ok(scene.materials.add(mask(ok(scene.images.add(leaves(5))))));
  constexpr int count = 47;
  const MeshHandle mesh = ok(scene.meshes.add(quad({0, 0, 0}, {1.0F / count, 0, 0}, {0, 1.0F / count, 0})));
  for (int i = 0; i < count * count; ++i) {
    const glm::vec2 centre = (2.0F * glm::vec2(glm::ivec2(i % count, i / count)) + 1.0F) / float{count} - 1.0F;
    ok(scene.objects.add({mesh, material, glm::translate(glm::mat4(1), glm::vec3(centre, 0))}));
  }
  EXPECT_NEAR(draw(scene, facing_camera(), {64, 64}).lit_share(), 0.307, 0.04);
}

TEST(MaskCoverage, LayersOfLeavesFillEachOthersGaps) {
  Scene scene;
  const Material material = mask(ok(scene.images.add(leaves(5))));
  add(scene, card(41, -1), material);
  EXPECT_NEAR(draw_card(scene, material, 29).lit_share(), 1 - 0.693 * 0.693, 0.03);
}

TEST(MaskCoverage, LeavesAMaskAtFullResolutionAlone) {
  Scene scene;
  const Image image = soft_leaves();
  const Picture picture = draw_card(scene, mask(ok(scene.images.add(image))), 1);
  ASSERT_GT(picture.lit_share(), 0.1);
  for (std::size_t i = 0; i < picture.pixels.size(); ++i) {
    ASSERT_EQ(picture.pixels[i].r, image.rgba[4 * i + 3] > 127 ? 1 : 0) << i;
  }
}

TEST(MaskCoverage, ALargeShapeKeepsACleanEdge) {
  Scene scene;
  const Image disc = mask_image([](glm::vec2 texel) { return 100.5F - glm::distance(texel, glm::vec2(128)); });
  add(scene, card(1), mask(ok(scene.images.add(disc))));
  const Picture picture = draw(scene, facing_camera(), {64, 64});
  for (std::uint32_t i = 0; i < picture.pixels.size(); ++i) {
    const float outside_pixels = glm::distance(glm::vec2(glm::uvec2(i % 64, i / 64)), glm::vec2(31.5F)) - 25;
    if (std::abs(outside_pixels) < 0.15F) continue;
    EXPECT_EQ(picture.pixels[i].r, outside_pixels < 0 ? 1 : 0) << i;
  }
}

TEST(MaskCoverage, LeavesOtherMaterialsWithTheImageAlone) {
  for (const AlphaMode mode : {AlphaMode::opaque, AlphaMode::blend}) {
    Scene scene;
    Material material = mask(ok(scene.images.add(leaves(5))));
    Scene with_mask = scene;
    add(with_mask, card(1, 9), material);
    material.alpha_mode = mode;
    const Picture picture = draw_card(with_mask, material, 32);
    EXPECT_EQ(picture, draw_card(scene, material, 32));
    EXPECT_EQ(picture.lit_share(), 1);
    EXPECT_NEAR(picture.mean().r, mode == AlphaMode::blend ? 0.307 : 1, 0.01);
  }
}

TEST(MaskCoverage, VertexAlphaActsAsItDoesNearby) {
  for (const auto& [vertex_alpha, share] : {std::pair(0.7F, 0.3), std::pair(0.4F, 0.0)}) {
    Scene scene;
    Mesh mesh = card(29);
    mesh.colors.assign(mesh.positions.size(), {1, 1, 1, vertex_alpha});
    add(scene, mesh, mask(ok(scene.images.add(leaves(5)))));
    EXPECT_NEAR(draw(scene, facing_camera()).cropped({20, 0, 60, 67}).lit_share(), share, 0.02);
  }
}

TEST(MaskCoverage, ThePatternMovesWithTheSurfaceAndChangesGradually) {
  Scene scene;
  add(scene, card(29), mask(ok(scene.images.add(leaves(5)))));
  const auto changed_share = [](const Picture& first, const Picture& second) {
    Picture change = first;
    std::ranges::transform(first.pixels, second.pixels, change.pixels.begin(), std::minus());
    return change.lit_share();
  };
  const Picture still = draw(scene, facing_camera(), glm::uvec2(side));
  EXPECT_EQ(draw(scene, facing_camera(), glm::uvec2(side)), still);

  Camera moved = look_at({2.0F / side, 0, 3}, {2.0F / side, 0, 0});
  moved.projection = facing_camera().projection;
  EXPECT_LT(
      changed_share(draw(scene, moved, glm::uvec2(side)).cropped({0, 0, 200, 200}), still.cropped({1, 0, 200, 200})),
      0.01);

  // Unrelated patterns would differ in 42% of the pixels. These steps span a whole mip level.
  std::optional<Picture> before;
  for (int step = 0; step <= 35; ++step) {
    moved = look_at({0.0123F, 0.0456F, 3}, {0.0123F, 0.0456F, 0});
    const float half_size = 0.06F * std::pow(1.02F, static_cast<float>(step));
    moved.projection = Orthographic{half_size, half_size};
    const Picture picture = draw(scene, moved, {16, 16});
    if (before) {
      EXPECT_LT(changed_share(picture, *before), 0.25) << step;
    }
    before = picture;
  }
}

TEST(MaskCoverage, ThePrepassAndShadingAgreeAtAGrazingAngle) {
  Scene scene;
  Mesh ground = floor(20);
  for (glm::vec2& uv : ground.uv0) uv *= 40;
  Material material = mask(ok(scene.images.add(leaves(5))));
  material.base_color = {1, 0, 0, 1};
  material.base_color_texture.image_from_uv = glm::mat3x2(0.8F, 0.6F, -0.6F, 0.8F, 0.3F, 0.1F);
  add(scene, ground, material);
  add(scene, floor(200, -0.1F), {.base_color = {0, 1, 0, 1}, .unlit = true});
  for (const RendererOptions& options : {one_sample, RendererOptions{}}) {
    const Picture picture =
        draw(shared_renderer(options), scene, look_at({0, 1, 0}, {0.3F, 0, -2}), {160, 120}).cropped({0, 16, 160, 104});
    EXPECT_NEAR(picture.mean().r, 0.307, 0.02);
    for (const glm::vec3 pixel : picture.pixels) ASSERT_NEAR(pixel.r + pixel.g, 1, 1e-3);
  }
}

TEST(MaskCoverage, HoldsInShadows) {
  Scene scene;
  add(scene, floor(2));
  ok(scene.lights.add(DirectionalLight{.direction = {0, -1, 0}}));
  const Camera camera = look_at({0, 1, 0.2F}, glm::vec3(0));
  const float unshadowed = draw(scene, camera).mean().r;
  Mesh canopy = floor(3, 2);
  for (glm::vec2& uv : canopy.uv0) uv *= 300;
  add(scene, canopy, mask(ok(scene.images.add(leaves(5)))));
  EXPECT_NEAR(draw_with_shadows(shared_renderer(), scene, camera).mean().r / unshadowed, 0.693, 0.03);
}

}  // namespace
}  // namespace farol::test
