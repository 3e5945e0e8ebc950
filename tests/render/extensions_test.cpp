// glTF's material extensions, against values worked out on the CPU.

#include <algorithm>
#include <cmath>
#include <complex>
#include <glm/gtc/constants.hpp>
#include <glm/gtc/matrix_transform.hpp>

#include "core/expectations.hpp"
#include "scene/material_textures.hpp"
#include "support/pictures.hpp"
#include "support/shapes.hpp"

namespace farol::test {
namespace {

constexpr double pi = glm::pi<double>();
constexpr glm::dvec3 base(0.8, 0.4, 0.2);

// A wall that faces +Z, with its tangent along +X, is seen from `eye` and lit by 1 lux from `light`.
const glm::dvec3 eye = glm::normalize(glm::dvec3(0.8, 0.2, 1));
const glm::dvec3 light = glm::normalize(glm::dvec3(-0.5, 0.15, 1));

Mesh wall(float z = 0, float half_size = 9) { return quad({0, 0, z}, {half_size, 0, 0}, {0, half_size, 0}); }

glm::vec3 seen(const Material& material, glm::dvec3 toward_light = light, glm::dvec3 toward_eye = eye,
               Scene scene = {}) {
  add(scene, wall(), material);
  ok(scene.lights.add(DirectionalLight{.direction = -toward_light}));
  return draw(scene, look_at(3.0 * toward_eye, glm::vec3(0))).middle();
}

/// Anisotropic GGX with its visibility, through Smith's Λ.
double specular_lobe(glm::dvec2 alphas, glm::dvec3 v = eye, glm::dvec3 l = light) {
  const auto lambda = [&](glm::dvec3 w) {
    return (std::sqrt(1 + std::pow(glm::length(alphas * glm::dvec2(w)) / w.z, 2)) - 1) / 2;
  };
  const glm::dvec3 h = glm::normalize(v + l);
  const double slope = glm::length(glm::dvec2(h) / alphas) / h.z;
  const double density = 1 / (pi * alphas.x * alphas.y * std::pow(h.z, 4) * std::pow(1 + slope * slope, 2));
  return density / (1 + lambda(v) + lambda(l)) / (4 * v.z * l.z);
}

glm::dvec3 schlick(glm::dvec3 facing, double cosine = glm::dot(eye, glm::normalize(eye + light))) {
  return facing + (1.0 - facing) * std::pow(1 - cosine, 5);
}

glm::dvec3 dielectric(glm::dvec3 fresnel, double lobe) {
  return (fresnel * lobe + (1 - std::max({fresnel.r, fresnel.g, fresnel.b})) * base / pi) * light.z;
}

TEST(Extensions, SpecularAndIorSetTheReflectance) {
  Material material = plain(base);
  material.specular = {.ior = 2.5F, .strength = 0.7F, .color = {0.2F, 1, 9}};
  const glm::dvec3 facing = glm::min(std::pow(1.5 / 3.5, 2) * glm::dvec3(0.2, 1, 9), 1.0);
  EXPECT_TRUE(
      is_near<glm::dvec3>(seen(material), dielectric(0.7 * schlick(facing), specular_lobe({0.36, 0.36})), 2e-3));
}

TEST(Extensions, SpecularGlossinessGivesTheReflectanceOutright) {
  Scene scene;
  const Texture texture{.image = ok(scene.images.add({1, 1, {255, 0, 255, 153}}))};
  const Material material{.base_color = {base, 1},
                          .roughness = 0.25F,
                          .metallic_roughness_texture = texture,
                          .glossiness_in_alpha = true,
                          .specular = {.ior = 0, .color = {0.5F, 1, 0.25F}, .color_texture = texture}};
  const glm::dvec2 alphas(std::pow(1 - 0.75 * 0.6, 2));
  EXPECT_TRUE(is_near<glm::dvec3>(seen(material, light, eye, scene),
                                  dielectric(schlick({0.5, 0, 0.25}), specular_lobe(alphas)), 2e-3));
}

TEST(Extensions, ClearcoatLiesOverBaseAndEmission) {
  Material material = plain(base);
  material.emissive = {0, 0, 1};
  material.clearcoat = {.strength = 0.8F, .roughness = 0.4F};
  const glm::dvec3 below = dielectric(schlick(glm::dvec3(0.04)), specular_lobe({0.36, 0.36})) + glm::dvec3(0, 0, 1);
  const glm::dvec3 coat(specular_lobe({0.16, 0.16}) * light.z);
  EXPECT_TRUE(is_near<glm::dvec3>(seen(material), glm::mix(below, coat, 0.8 * schlick(glm::dvec3(0.04), eye.z)), 2e-3));
}

TEST(Extensions, AnisotropyStretchesTheLobeTheWayItIsTurned) {
  const Material material{
      .base_color = {base, 1}, .metallic = 1, .roughness = 0.3F, .anisotropy = {.strength = 0.7F, .rotation = 0.6F}};
  const glm::dmat3 turned_back(glm::rotate(glm::dmat4(1), -0.6, {0, 0, 1}));
  const double lobe = specular_lobe({glm::mix(0.09, 1.0, 0.49), 0.09}, turned_back * eye, turned_back * light);
  EXPECT_TRUE(is_near<glm::dvec3>(seen(material), schlick(base) * lobe * light.z, 0.01));
}

TEST(Extensions, SheenFollowsTheCharlieLobe) {
  const glm::dvec3 low_light = glm::normalize(glm::dvec3(1, 0, 0.4));
  const auto lambda = [](double cosine) {
    // The fit's coefficients at a roughness of 1.
    const auto fit = [](double x) { return 21.5473 / (1 + 3.82987 * std::pow(x, 0.19823)) - 1.9776 * x - 4.32054; };
    return std::exp(cosine < 0.5 ? fit(cosine) : 2 * fit(0.5) - fit(1 - cosine));
  };
  const double density = 3 * std::sin(std::acos(glm::normalize(eye + low_light).z)) / (2 * pi);
  const Material material{
      .base_color = {0, 0, 0, 1}, .specular = {.strength = 0}, .sheen = {.color = base, .roughness = 1}};
  EXPECT_TRUE(is_near<glm::dvec3>(seen(material, low_light),
                                  base * density / (1 + lambda(eye.z) + lambda(low_light.z)) / (4 * eye.z), 1e-3));
}

/// The CIE's colour matching functions, as Wyman, Sloan and Shirley (2013) fit them.
glm::dvec3 xyz_of(double nm) {
  const auto bell = [&](double centre, double below, double above) {
    return std::exp(-0.5 * std::pow((nm - centre) / (nm < centre ? below : above), 2));
  };
  return {1.056 * bell(599.8, 37.9, 31.0) + 0.362 * bell(442.0, 16.0, 26.7) - 0.065 * bell(501.1, 20.4, 26.2),
          0.821 * bell(568.8, 46.9, 40.5) + 0.286 * bell(530.9, 16.3, 31.1),
          1.217 * bell(437.0, 11.8, 36.0) + 0.681 * bell(459.0, 26.0, 13.8)};
}

TEST(Extensions, IridescenceHasTheColoursOfAirysFormulaOverTheSpectrum) {
  const glm::dmat3 rgb_from_xyz(3.2406, -0.9689, 0.0557, -1.5372, 1.8758, -0.204, -0.4986, 0.0415, 1.057);
  const glm::dvec3 up(0, 0, 1);
  // Amplitudes at the top and bottom of a film of index 2 on glass, and the reflectance without interference.
  const double top = (1.0 - 2) / (1 + 2);
  const double bottom = (2 - 1.5) / (2 + 1.5);
  const double mean = 1 - (1 - top * top) * (1 - bottom * bottom) / (1 - std::pow(top * bottom, 2));
  for (const float thickness_nm : {100.0F, 160.0F, 300.0F}) {
    glm::dvec3 fringes(0);
    double white = 0;
    for (int nm = 380; nm < 780; ++nm) {
      const std::complex<double> delayed = bottom * std::polar(1.0, 4 * pi * 2 * thickness_nm / nm);
      fringes += rgb_from_xyz * xyz_of(nm) * (std::norm((top + delayed) / (1.0 + top * delayed)) - mean);
      white += xyz_of(nm).y;
    }
    const Material material{.base_color = {0, 0, 0, 1},
                            .iridescence = {.strength = 1, .ior = 2, .thickness_nm = thickness_nm}};
    EXPECT_TRUE(is_near<glm::dvec3>(glm::dvec3(seen(material, up, up)) / specular_lobe({1, 1}, up, up),
                                    mean + fringes / white, 0.015))
        << thickness_nm;
  }
}

TEST(Extensions, AllTogetherVanishInAFurnaceAndEveryTextureIsReadFromItsChannel) {
  Material factors{.metallic = 0.4F,
                   .roughness = 0.5F,
                   .specular = {.strength = 0.6F},
                   .clearcoat = {.strength = 0.6F, .roughness = 0.4F},
                   .sheen = {.color = glm::vec3(1), .roughness = 0.6F},
                   .transmission = {.strength = 0.2F, .thickness = 0.4F},
                   .anisotropy = {.strength = 0.8F, .rotation = glm::half_pi<float>()}};
  Scene furnace;
  add(furnace, wall(), factors);
  EXPECT_TRUE(is_near<glm::dvec3>(draw(furnace, look_at(eye, glm::vec3(0)), usual_size, {.ambient_nits = 1}).mean(),
                                  glm::vec3(1), 3e-3));

  factors.specular.color = factors.sheen.color = {1, 0.2159F, 0};
  factors.transmission.attenuation_color = base;
  factors.transmission.attenuation_distance = 0.1F;
  factors.iridescence = {.strength = 0.8F, .ior = 2, .thickness_nm = 300};
  Scene scene;
  const auto texture = [&](glm::u8vec4 texel, std::uint32_t width) {
    Image image{.width = width, .height = 1};
    for (std::uint32_t i = 0; i < width; ++i) image.rgba.insert(image.rgba.end(), {texel.r, texel.g, texel.b, texel.a});
    return Texture{.image = ok(scene.images.add(image))};
  };
  const Texture white = texture({255, 255, 255, 255}, 1);
  const Texture orange = texture({255, 128, 0, 0}, 2);
  const Texture flat = texture({128, 128, 255, 0}, 3);
  const Texture fifths = texture({51, 102, 0, 153}, 5);
  const Texture other_fifths = texture({204, 51, 0, 0}, 7);
  const Material textured{
      .metallic = 0.4F,
      .roughness = 0.5F,
      .normal_scale = 0,
      .base_color_texture = white,
      .metallic_roughness_texture = white,
      .normal_texture = flat,
      .occlusion_texture = white,
      .emissive_texture = white,
      .specular = {.strength_texture = fifths, .color_texture = orange},
      .clearcoat = {.strength = 0.75F,
                    .roughness = 1,
                    .normal_scale = 0,
                    .strength_texture = other_fifths,
                    .roughness_texture = fifths,
                    .normal_texture = flat},
      .sheen = {.color = glm::vec3(1), .roughness = 1, .color_texture = orange, .roughness_texture = fifths},
      .transmission = {.strength = 1,
                       .thickness = 2,
                       .attenuation_color = base,
                       .attenuation_distance = 0.1F,
                       .strength_texture = fifths,
                       .thickness_texture = other_fifths},
      .anisotropy = {.strength = 1, .texture = texture({128, 255, 204, 0}, 1)},
      .iridescence = {
          .strength = 1, .ior = 2, .thickness_nm = 600, .strength_texture = other_fifths, .thickness_texture = fifths}};
  for (const NamedTexture& named : textures_of(textured)) EXPECT_TRUE(named.texture->image) << named.name;
  add(scene, wall(-1), {.base_color = {0, 0, 0, 1}, .emissive = glm::vec3(1)});
  EXPECT_TRUE(is_near<glm::dvec3>(seen(textured, light, eye, scene), seen(factors, light, eye, scene), 3e-3));
}

Material clear_glass(float thickness = 0) {
  return {.roughness = 0, .transmission = {.strength = 1, .thickness = thickness}};
}

Material glowing(glm::vec3 nits) { return {.base_color = {0, 0, 0, 1}, .emissive = nits}; }

TEST(Glass, AbsorbsAlongItsScaledThicknessAndBendsBySnellsLaw) {
  Material glass = clear_glass(0.5F);
  glass.transmission.attenuation_color = base;
  glass.transmission.attenuation_distance = 0.5F;
  // A speck where the bent ray is after a metre of glass, which the straight one misses.
  const glm::dvec3 end = glm::refract(-eye, {0, 0, 1}, 1 / 1.5);
  Scene scene;
  add(scene, wall(), glass, glm::scale(glm::mat4(1), glm::vec3(2)));
  add(scene, quad(end, {0.1F, 0, 0}, {0, 0.1F, 0}), glowing(glm::vec3(1)));
  EXPECT_TRUE(is_near<glm::dvec3>(draw(scene, look_at(2.0 * eye, glm::vec3(0))).middle(),
                                  (1.0 - schlick(glm::dvec3(0.04), eye.z)) * base * base, 3e-3));
}

TEST(Glass, ThinWallPassesALampFromBehindAsItsMirrorImage) {
  Material glass = plain(base);
  glass.transmission.strength = 1;
  const glm::dvec3 expected = (1.0 - schlick(glm::dvec3(0.04))) * base * specular_lobe({0.36, 0.36}) * light.z;
  EXPECT_TRUE(is_near<glm::dvec3>(seen(glass, light * glm::dvec3(1, 1, -1)), expected, 3e-3));
}

Material glowing_glass(glm::vec3 nits) {
  Material glass = clear_glass();
  glass.emissive = nits;
  return glass;
}

TEST(Glass, ShowsOtherGlassAndBlendedSurfacesOnEverySide) {
  const auto veil = [](glm::vec3 color) {
    return Material{.base_color = {color, 0.5F}, .alpha_mode = AlphaMode::blend, .unlit = true};
  };
  Scene scene;
  add(scene, wall(-3), clear_glass());
  add(scene, wall(-5), glowing_glass({1, 0, 0}));
  add(scene, wall(-4), veil({0, 0, 0}));
  add(scene, wall(-6), veil({0, 1, 0}));
  add(scene, wall(-2), veil({0, 0, 1}));
  const glm::dvec3 expected(0.25 * 0.96, 0.125 * 0.96 * 0.96, 0.5);
  EXPECT_TRUE(is_near<glm::dvec3>(draw(scene, Camera{}).middle(), expected, 2e-3));
  EXPECT_TRUE(is_near<glm::dvec3>(draw(shared_renderer({.prepass = false}), scene, Camera{}).middle(), expected, 2e-3));
}

TEST(Glass, ShowsWhatItEncloses) {
  Scene scene;
  add(scene, box({{-2, -2, -7}, {2, 2, -3}}), clear_glass());
  add(scene, box({{-0.5F, -0.5F, -4}, {0.5F, 0.5F, -3.5F}}), glowing_glass({1, 0, 0}));
  EXPECT_TRUE(is_near<glm::dvec3>(draw(scene, Camera{}).middle(), {0.96, 0, 0}, 2e-3));
}

TEST(Glass, BlursAlikeWhateverTheRendererDrewBefore) {
  Scene scene;
  Random random(5);
  for (int i = 0; i < 40; ++i) {
    add(scene, quad(random.within({{-5, -3, -6}, {5, 3, -5}}), {0.5F, 0, 0}, {0, 0.5F, 0}), glowing(random.color()));
  }
  for (const float roughness : {0.1F, 0.4F, 0.7F, 1.0F}) {
    Material glass = clear_glass();
    glass.roughness = roughness;
    add(scene, quad({0, 3 * roughness - 1.65F, -3}, {9, 0, 0}, {0, 0.45F, 0}), glass);
  }
  Renderer fresh = ok(Renderer::create(device().get(), one_sample));
  // Each is at least as large as the last, so that the renderer's textures are of its size.
  for (const glm::uvec2 size : {glm::uvec2(1, 1), {2, 37}, {64, 64}, usual_size}) {
    const Picture expected = draw(fresh, scene, Camera{}, size);
    draw(scene, look_at({1, 1, 0}, {0, 0, -3}), {250, 190});
    EXPECT_TRUE(is_same(draw(scene, Camera{}, size), expected)) << size.x << "x" << size.y;
  }
}

TEST(Glass, IsLitByCulledLightsAndComesOutTheSameInStrips) {
  Material glass = plain(base);
  glass.transmission.strength = 0.7F;
  Scene scene;
  add_idle_lights(scene.lights);
  add(scene, wall(-5));
  add(scene, quad({0, 0, -3}, {1.5F, 0, 0.3F}, {0, 1, 0}), glass);
  add(scene, quad({1, 0, -4}, {1.5F, 0, 0}, {0, 1, 0}), glass);
  Random random(3);
  for (int i = 0; i < 200; ++i) {
    ok(scene.lights.add(
        PointLight{.position = random.within({{-3, -2, -5}, {3, 2, -2}}), .color = random.color(), .range = 0.8F}));
  }
  const Picture whole = draw(shared_renderer({}), scene, Camera{});
  for (const Culling strategy : {Culling::none, Culling::tiled}) {
    EXPECT_TRUE(is_same(draw(shared_renderer({.culling = {strategy}}), scene, Camera{}), whole));
  }
  EXPECT_TRUE(is_same(draw(shared_renderer({.samples = 1, .prepass = false}), scene, Camera{}), draw(scene, Camera{})));

  // Another picture first, so that rows left over from the last would show.
  draw(shared_renderer({}), scene, look_at({1, 1, 0}, {0, 0, -3}));
  Picture in_strips;
  for (const Strip strip : {Strip{0, 10}, {10, 30}, {40, 4}, {44, 23}}) {
    in_strips = draw(shared_renderer({}), scene, Camera{}, usual_size, {.strip = strip});
  }
  EXPECT_TRUE(is_same(in_strips, whole));
}

}  // namespace
}  // namespace farol::test
