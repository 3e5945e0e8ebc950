#include "io/gltf/material/materials.hpp"

#include <algorithm>
#include <utility>

#include "io/gltf/material/uv_transform.hpp"

namespace farol::io::gltf {
namespace {

Wrap read_wrap(Json wrap) {
  if (!wrap) return Wrap::repeat;
  return wrap.by_code<Wrap>({{10497, Wrap::repeat}, {33648, Wrap::mirror}, {33071, Wrap::clamp}});
}

std::pair<Filter, MipFilter> read_filter(Json filter) {
  if (!filter) return {Filter::linear, MipFilter::linear};
  return filter.by_code<std::pair<Filter, MipFilter>>({{9728, {Filter::nearest, MipFilter::none}},
                                                       {9729, {Filter::linear, MipFilter::none}},
                                                       {9984, {Filter::nearest, MipFilter::nearest}},
                                                       {9985, {Filter::linear, MipFilter::nearest}},
                                                       {9986, {Filter::nearest, MipFilter::linear}},
                                                       {9987, {Filter::linear, MipFilter::linear}}});
}

Sampler read_sampler(Json sampler) {
  const auto [minify, mip] = read_filter(sampler["minFilter"]);
  return {.wrap_u = read_wrap(sampler["wrapS"]),
          .wrap_v = read_wrap(sampler["wrapT"]),
          .magnify = read_filter(sampler["magFilter"]).first,
          .minify = minify,
          .mip = mip};
}

/// The index of the texture's image, which is absent if it has none.
Json image_reference(Json texture) {
  if (const Json webp = extension(texture, "EXT_texture_webp")["source"]) return webp;
  const Json source = texture["source"];
  if (const std::vector<Json> others = texture["extensions"].members(); !source && !others.empty()) {
    fail("its only image needs {}, which is not supported; export PNG, JPEG or WebP textures",
         printable(others.front().key()));
  }
  return source;
}

std::optional<Texture> tangent_texture_of(const Material& material, bool anisotropy_is_animated) {
  if (material.normal_texture.image) return material.normal_texture;
  if (material.anisotropy.strength > 0 || anisotropy_is_animated) return material.anisotropy.texture;
  if (material.clearcoat.normal_texture.image) return material.clearcoat.normal_texture;
  return {};
}

/// Reads one material.
class MaterialReader {
 public:
  MaterialReader(Document& document, Images& images, std::uint32_t index)
      : document_(&document), images_(&images), index_(index) {}

  [[nodiscard]] const UvSources& uv_sources() const { return uv_sources_; }

  Material read(Json object) {
    const Json pbr = object["pbrMetallicRoughness"];
    Material material{.name = name_of(object)};
    const Json glossy = extension(object, "KHR_materials_pbrSpecularGlossiness");
    material.base_color = color(glossy ? glossy["diffuseFactor"] : pbr["baseColorFactor"], glm::dvec4(1));
    material.base_color_texture = texture(glossy ? glossy["diffuseTexture"] : pbr["baseColorTexture"]);
    if (const Json mode = object["alphaMode"]) {
      material.alpha_mode = mode.by_word<AlphaMode>(
          {{"OPAQUE", AlphaMode::opaque}, {"MASK", AlphaMode::mask}, {"BLEND", AlphaMode::blend}});
    }
    material.alpha_cutoff = object["alphaCutoff"].real(0.5F);
    material.double_sided = object["doubleSided"].boolean(false);
    material.unlit = static_cast<bool>(extension(object, "KHR_materials_unlit"));
    material.glossiness_in_alpha = static_cast<bool>(glossy);
    if (material.unlit) return material;

    if (glossy) {
      read_glossiness(glossy, material);
    } else {
      material.metallic = factor(pbr["metallicFactor"]);
      material.roughness = factor(pbr["roughnessFactor"]);
      material.metallic_roughness_texture = texture(pbr["metallicRoughnessTexture"]);
    }
    material.normal_texture = texture(object["normalTexture"]);
    material.normal_scale = object["normalTexture"]["scale"].real(1);
    material.emissive = glm::vec3(object["emissiveFactor"].numbers(glm::dvec3(0))) *
                        extension(object, "KHR_materials_emissive_strength")["emissiveStrength"].real(1);
    material.emissive_texture = texture(object["emissiveTexture"]);
    material.occlusion_texture = texture(object["occlusionTexture"]);
    material.occlusion_strength = factor(object["occlusionTexture"]["strength"]);
    if (!glossy) read_extensions(object, material);
    return material;
  }

 private:
  /// The specular-glossiness model maps to a dielectric whose reflectance (F0) is given directly.
  void read_glossiness(Json glossy, Material& material) {
    material.roughness = 1 - factor(glossy["glossinessFactor"]);
    material.metallic_roughness_texture = texture(glossy["specularGlossinessTexture"]);
    material.specular = {.ior = 0,
                         .color = color(glossy["specularFactor"], glm::dvec3(1)),
                         .color_texture = material.metallic_roughness_texture};
  }

  void read_extensions(Json object, Material& material) {
    const Json specular = extension(object, "KHR_materials_specular");
    material.specular = {.ior = ior(extension(object, "KHR_materials_ior")["ior"], Specular{}.ior),
                         .strength = factor(specular["specularFactor"]),
                         .color = specular["specularColorFactor"].numbers(glm::dvec3(1)),
                         .strength_texture = texture(specular["specularTexture"]),
                         .color_texture = texture(specular["specularColorTexture"])};

    const Json coat = extension(object, "KHR_materials_clearcoat");
    material.clearcoat = {.strength = factor(coat["clearcoatFactor"], 0),
                          .roughness = factor(coat["clearcoatRoughnessFactor"], 0),
                          .normal_scale = coat["clearcoatNormalTexture"]["scale"].real(1),
                          .strength_texture = texture(coat["clearcoatTexture"]),
                          .roughness_texture = texture(coat["clearcoatRoughnessTexture"]),
                          .normal_texture = texture(coat["clearcoatNormalTexture"])};

    const Json sheen = extension(object, "KHR_materials_sheen");
    material.sheen = {.color = color(sheen["sheenColorFactor"], glm::dvec3(0)),
                      .roughness = factor(sheen["sheenRoughnessFactor"], 0),
                      .color_texture = texture(sheen["sheenColorTexture"]),
                      .roughness_texture = texture(sheen["sheenRoughnessTexture"])};

    const Json transmission = extension(object, "KHR_materials_transmission");
    const Json volume = extension(object, "KHR_materials_volume");
    // Some exporters write a distance of 0 for none.
    const float distance = volume["attenuationDistance"].real(0);
    material.transmission = {.strength = factor(transmission["transmissionFactor"], 0),
                             .thickness = volume["thicknessFactor"].real(0),
                             .attenuation_color = color(volume["attenuationColor"], glm::dvec3(1)),
                             .attenuation_distance = distance == 0 ? Transmission{}.attenuation_distance : distance,
                             .strength_texture = texture(transmission["transmissionTexture"]),
                             .thickness_texture = texture(volume["thicknessTexture"])};

    const Json film = extension(object, "KHR_materials_iridescence");
    material.iridescence = {
        .strength = factor(film["iridescenceFactor"], 0),
        .ior = std::max(ior(film["iridescenceIor"], Iridescence{}.ior), 1.0F),
        .thickness_nm = film["iridescenceThicknessMaximum"].real(Iridescence{}.thickness_nm),
        .least_thickness_nm = film["iridescenceThicknessMinimum"].real(Iridescence{}.least_thickness_nm),
        .strength_texture = texture(film["iridescenceTexture"]),
        .thickness_texture = texture(film["iridescenceThicknessTexture"])};

    const Json anisotropy = extension(object, "KHR_materials_anisotropy");
    material.anisotropy = {.strength = factor(anisotropy["anisotropyStrength"], 0),
                           .rotation = anisotropy["anisotropyRotation"].real(0),
                           .texture = texture(anisotropy["anisotropyTexture"])};
    // A mesh without tangents takes them from texture coordinates.
    if (anisotropy && uv_sources_[0] == no_index) uv_sources_[0] = 0;
  }

  void ignore(std::string_view what, Json where) {
    document_->ignore(std::format("{} in {} of {}", what, where.key(), document_->materials.describe(index_)));
  }

  /// Clamps to 0 to 1. Some exporters write factors above 1, which is no reason to refuse the whole file.
  template <class Value>
  Value fraction(Json where, const Value& value) {
    const Value clamped = glm::clamp(value, 0.0, 1.0);
    if (clamped != value) ignore("the excess beyond 0 to 1", where);
    return clamped;
  }

  float factor(Json number, double fallback = 1) {
    return static_cast<float>(fraction(number, number.number(fallback)));
  }

  template <class Color>
  Color color(Json numbers, const Color& fallback) {
    return fraction(numbers, numbers.numbers(fallback));
  }

  float ior(Json number, float fallback) {
    const float value = number.real(fallback);
    if (value <= 0 || value >= 1) return value;
    ignore("the shortfall below 1", number);
    return 1;
  }

  Texture texture(Json info) {
    if (!info) return {};
    return within([&] { return info.key(); }, [&] { return read_texture(info); });
  }

  Texture read_texture(Json info) {
    const std::uint32_t index = document_->textures.index(info["index"]);
    const Json transform = extension(info, "KHR_texture_transform");
    const std::uint32_t source = transform["texCoord"].whole(info["texCoord"].whole(0));
    const auto set = static_cast<std::uint8_t>(
        std::ranges::find_if(uv_sources_, [&](std::uint32_t taken) { return taken == source || taken == no_index; }) -
        uv_sources_.begin());
    if (set == uv_sources_.size()) fail("it needs a fifth set of texture coordinates, past the limit of 4 a material");
    uv_sources_[set] = source;

    Texture result{.uv_set = set, .image_from_uv = read_uv_transform(transform).image_from_uv()};
    document_->textures.read(index, [&](Json object) {
      if (const Json image = image_reference(object)) result.image = images_->request(image);
      if (const Json sampler = object["sampler"]) result.sampler = document_->samplers.follow(sampler, read_sampler);
    });
    return result;
  }

  Document* document_;
  Images* images_;
  std::uint32_t index_;
  UvSources uv_sources_ = no_uv_sources;
};

}  // namespace

MaterialUse Materials::request(Json primitive) {
  const Json reference = variants_->material_of(primitive);
  // The index past the table's end reads as an absent object, which gives glTF's default material.
  const std::uint32_t index = reference ? document_->materials.index(reference) : document_->materials.size();
  MaterialUse& use = uses_[index];
  if (use.handle) return use;
  document_->materials.read(index, [&](Json object) {
    MaterialReader reader(*document_, *images_, index);
    Material material = reader.read(object);
    require(check(material));
    const bool anisotropy_is_animated =
        animator_->targets(document_->materials, index, "extensions/KHR_materials_anisotropy/anisotropyStrength");
    use = {.uv_sources = reader.uv_sources(), .tangent_texture = tangent_texture_of(material, anisotropy_is_animated)};
    use.handle = require(collection_->add(std::move(material)));
  });
  return use;
}

}  // namespace farol::io::gltf
