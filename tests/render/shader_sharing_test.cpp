// Scenes with very many kinds of material need a bounded number of pipelines.

#include "render/mirror/shader_sharing.hpp"

#include <glm/gtc/matrix_transform.hpp>
#include <set>

#include "render/materials/material_uniform.hpp"
#include "support/pictures.hpp"
#include "support/shapes.hpp"

namespace farol::test {
namespace {

using render::ShaderSharing;

std::vector<ImageHandle> add_images(Scene& scene, Random& random) {
  std::vector<ImageHandle> images;
  for (int i = 0; i < 9; ++i) {
    Image image{2, 2, std::vector<std::uint8_t>(16)};
    for (std::uint8_t& channel : image.rgba) channel = static_cast<std::uint8_t>(80 + random.below(176));
    images.push_back(ok(scene.images.add(image)));
  }
  return images;
}

/// Has each texture and each extension by chance. It is opaque and one-sided.
Material varied_material(Random& random, std::span<const ImageHandle> images, bool extended) {
  const auto maybe = [&](float value) { return random.below(2) == 0 ? value : 0; };
  Material material{.base_color = {random.color(), 1},
                    .metallic = maybe(0.7F),
                    .roughness = random.between(0.2F, 0.9F),
                    .emissive = maybe(0.1F) * random.color(),
                    .glossiness_in_alpha = random.below(2) == 0};
  const auto textures = textures_of(material);
  for (const NamedTexture& named : std::span(textures).first(extended ? textures.size() : core_texture_count)) {
    if (random.below(2) == 0) continue;
    // NOLINTNEXTLINE(cppcoreguidelines-pro-type-const-cast): the material itself is not const.
    const_cast<Texture&>(*named.texture) = {.image = images[random.below(9)],
                                            .uv_set = static_cast<std::uint8_t>(random.below(2))};
  }
  if (!extended) return material;
  material.specular.strength = 0.8F;
  material.clearcoat.strength = maybe(0.9F);
  material.clearcoat.roughness = 0.4F;
  material.sheen.color = maybe(1) * random.color();
  material.sheen.roughness = 0.5F;
  material.anisotropy.strength = maybe(0.8F);
  material.iridescence.strength = maybe(1);
  material.iridescence.thickness_nm = maybe(400);
  return material;
}

TEST(ShaderSharing, TheMostUsedSetsStaySpecialised) {
  std::vector<render::FeatureSetUse> uses;
  for (std::uint16_t i = 0; i <= ShaderSharing::max_specialised; ++i) uses.push_back({{.shader = i}, i + 1U});
  const ShaderSharing sharing(uses);
  EXPECT_TRUE(sharing.features_for(uses[0].features, {}).has(render::MaterialFeature::any_textures));
  for (const auto& use : std::span(uses).subspan(1)) EXPECT_EQ(sharing.features_for(use.features, {}), use.features);
}

TEST(ShaderSharing, TenThousandVariedMaterialsNeedFewPipelines) {
  Scene scene;
  Random random(1);
  const std::vector<ImageHandle> images = add_images(scene, random);
  const MeshHandle mesh = ok(scene.meshes.add(floor(1)));
  for (int i = 0; i < 10'000; ++i) {
    Material material = varied_material(random, images, i % 2 == 0);
    material.alpha_mode = i % 3 == 0 ? AlphaMode::mask : AlphaMode::opaque;
    material.double_sided = i % 5 == 0;
    ok(scene.objects.add({mesh, ok(scene.materials.add(material))}));
  }
  Renderer renderer = ok(Renderer::create(device().get(), {.samples = 1, .specialisation = Specialisation::blocking}));
  run([&](WGPUCommandEncoder encoder) { ok(renderer.warm(encoder, scene, {.exposure = 1.0F})); });
  // Eight general pipelines shade, and at most eight draw depth.
  EXPECT_LE(renderer.resource_use().pipelines, ShaderSharing::max_specialised + 16);
}

TEST(ShaderSharing, GeneralShadersDrawWhatSpecialisedOnesDo) {
  Scene scene;
  Random random(2);
  const std::vector<ImageHandle> images = add_images(scene, random);
  ok(scene.lights.add(DirectionalLight{.direction = {0.5F, -0.2F, -1}}));
  scene.environment = std::make_shared<HdrImage>(HdrImage{2, 1, {1, 0.2F, 0.1F, 1, 0.1F, 0.4F, 1, 1}});
  constexpr int count = 16;
  for (int i = 0; i < count; ++i) {
    Material material = varied_material(random, images, i >= 4);
    if (i < 4) {
      material.alpha_mode = AlphaMode::mask;
      material.alpha_cutoff = 0.7F;
      material.base_color_texture.image = i % 2 == 0 ? images[0] : ImageHandle();
      // Without a base colour texture, this one takes its slot, and its alpha must not cut the mask.
      material.emissive_texture.image = images[1];
    }
    if (i >= 13) material.transmission = {.strength = 0.8F, .thickness = i == 13 ? 0 : 0.2F};
    Mesh mesh = quad({glm::vec2(glm::ivec2(i % 4, i / 4)) - 1.5F, 0}, {0.45F, 0, 0}, {0, 0.45F, 0});
    for (const glm::vec2 uv : mesh.uv0) mesh.uv1.emplace_back(uv.y, 1 - uv.x);
    add(scene, mesh, material);
  }
  const Camera camera = look_at({1, 0.5F, 4.5F}, glm::vec3(0));
  const Picture specialised = draw(scene, camera, {96, 96});
  EXPECT_GT(specialised.lit_share(), 0.3);

  // Behind the camera, more objects with other features take all the specialised shaders.
  const MeshHandle unseen = ok(scene.meshes.add(quad({0, 0, 50}, {1, 0, 0}, {0, 1, 0})));
  std::set<render::SurfaceFeatures> taken;
  while (taken.size() < ShaderSharing::max_specialised) {
    Material material = varied_material(random, images, false);
    material.unlit = true;
    render::SurfaceFeatures features = render::features_of(material);
    features.streams = {};
    if (!taken.insert(features).second) continue;
    const MaterialHandle handle = ok(scene.materials.add(material));
    for (int copy = 0; copy <= count; ++copy) ok(scene.objects.add({unseen, handle}));
  }
  EXPECT_TRUE(is_same(draw(scene, camera, {96, 96}), specialised));
}

}  // namespace
}  // namespace farol::test
