// How the surface shader spends WebGPU's bindings.

#include <gmock/gmock.h>

#include <glm/gtc/constants.hpp>

#include "core/expectations.hpp"
#include "render/materials/texture_slots.hpp"
#include "render/shading_features.hpp"
#include "support/pictures.hpp"
#include "support/shapes.hpp"

namespace farol::test {
namespace {

Image flat_image(std::uint32_t side) { return {side, side, std::vector<std::uint8_t>(4 * side * side, 200)}; }

Texture& texture_of(Material& material, std::size_t index) {
  return const_cast<Texture&>(*textures_of(material)[index].texture);
}

TEST(Bindings, TheFullestShaderTakesWhatTheManualSays) {
  const gpu::BindingCounts counts = render::compose_surface_shader({}).most_bindings();
  EXPECT_EQ(counts, (gpu::BindingCounts{.textures = 13, .samplers = 9, .storage_buffers = 7, .uniform_buffers = 10}));

  WGPULimits limits{.maxSampledTexturesPerShaderStage = 13,
                    .maxSamplersPerShaderStage = 9,
                    .maxStorageBuffersPerShaderStage = 7,
                    .maxUniformBuffersPerShaderStage = 10};
  EXPECT_TRUE(gpu::check(counts, limits, "it"));
  --limits.maxStorageBuffersPerShaderStage;
  EXPECT_EQ(error_of(gpu::check(counts, limits, "it")),
            "it needs 7 storage buffers, past the device's limit of 6 a stage");
}

TEST(Bindings, APartOfAListKeepsItsNumbersAndANameCountsOnce) {
  using namespace gpu::binding;
  const gpu::BindingList whole =
      gpu::BindingList{sampler("a"), texture("b")} + gpu::BindingList{texture("b"), sampler("c")};
  EXPECT_EQ(gpu::BindingList{sampler("c")}.numbered_as(whole).wgsl(1), "@group(1) @binding(2) var c: sampler;\n");
}

TEST(TextureSlots, EveryTextureFindsItsImageAndNoneIsCopiedWhileThereIsRoom) {
  const render::SlotLayout layout = render::slot_layout(false);
  for (std::uint32_t seed = 0; seed < 200; ++seed) {
    Random random(seed);
    Collection<Image> images;
    Material material;
    std::uint32_t count = 0;
    for (std::size_t i = 0; i < material_texture_count; ++i) {
      if (random.below(17) > seed % 17) continue;
      texture_of(material, i) = {ok(images.add(flat_image(1 + random.below(8)))),
                                 {.wrap_u = random.below(2) == 0 ? Wrap::repeat : Wrap::clamp}};
      ++count;
    }
    const render::SlotAssignment assignment = render::assign_slots(material, images, layout);
    for (std::size_t i = 0; i < material_texture_count; ++i) {
      const Texture& texture = texture_of(material, i);
      const auto [slot, layer] = assignment.locations[i];
      ASSERT_EQ(slot != render::TextureLocation::no_slot, static_cast<bool>(texture.image)) << seed;
      if (!texture.image) continue;
      EXPECT_EQ(assignment.slots.at(slot).images.at(layer), texture.image) << seed;
      EXPECT_EQ(assignment.slots[slot].sampler, texture.sampler) << seed;
      EXPECT_TRUE(count > layout.count || assignment.slots[slot].images.size() == 1) << seed;
      EXPECT_TRUE(i >= layout.fixed_count || (slot == i && layer == 0)) << seed;
    }
  }
}

TEST(TextureSlots, AMapThatMaterialsShareIsOnTheGpuOnce) {
  Scene scene;
  const ImageHandle shared = ok(scene.images.add(flat_image(512)));
  for (int i = 0; i < 40; ++i) {
    add(scene, quad({0, 0, -3 - i}, {1, 0, 0}, {0, 1, 0}),
        {.clearcoat = {
             .strength = 1, .strength_texture = {shared}, .roughness_texture = {ok(scene.images.add(flat_image(4)))}}});
  }
  draw(Scene{}, Camera{});
  const std::uint64_t before = shared_renderer().resource_use().gpu_bytes;
  draw(scene, Camera{});
  EXPECT_LT(shared_renderer().resource_use().gpu_bytes, before + 2 * 4 * 512 * 512);
}

TEST(TextureSlots, TheTwoTexturesOfAnExtensionEachKeepTheirSampler) {
  // Both textures are read past their right edge. The first is clamped to white, and the second repeats into black.
  const auto shine_with = [](Wrap second) {
    Scene scene;
    const auto texture = [&](Wrap wrap) {
      return Texture{ok(scene.images.add({2, 1, {0, 0, 0, 0, 255, 255, 255, 255}})),
                     {.wrap_u = wrap},
                     0,
                     glm::mat3x2({0, 0}, {0, 0}, {1.25F, 0.5F})};
    };
    add(scene, quad({0, 0, -3}, {1, 0, 0}, {0, 1, 0}),
        {.base_color = {0, 0, 0, 1},
         .specular = {.strength_texture = texture(Wrap::clamp), .color_texture = texture(second)}});
    ok(scene.lights.add(DirectionalLight{.direction = {0, 0, -1}}));
    return draw(scene, Camera{}).middle().r;
  };
  EXPECT_NEAR(shine_with(Wrap::clamp), 0.04 / (4 * glm::pi<double>()), 1e-5);
  EXPECT_LT(shine_with(Wrap::repeat), 1e-6);
}

}  // namespace
}  // namespace farol::test
