#include "io/gltf/materials.hpp"

#include <algorithm>
#include <utility>

#include "io/gltf/uv_transform.hpp"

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

/// Absent if the texture has no image at all.
Json image_reference(Json texture) {
  if (const Json webp = extension(texture, "EXT_texture_webp")["source"]) return webp;
  const Json source = texture["source"];
  if (const std::vector<Json> others = texture["extensions"].members(); !source && !others.empty()) {
    fail("its only image needs {}, which is not supported; export PNG, JPEG or WebP textures",
         printable(others.front().key()));
  }
  return source;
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
    material.base_color = fraction(pbr["baseColorFactor"], pbr["baseColorFactor"].numbers(glm::dvec4(1)));
    material.base_color_texture = texture(pbr["baseColorTexture"]);
    if (const Json mode = object["alphaMode"]) {
      material.alpha_mode = mode.by_word<AlphaMode>(
          {{"OPAQUE", AlphaMode::opaque}, {"MASK", AlphaMode::mask}, {"BLEND", AlphaMode::blend}});
    }
    material.alpha_cutoff = object["alphaCutoff"].real(0.5F);
    material.double_sided = object["doubleSided"].boolean(false);
    material.unlit = static_cast<bool>(extension(object, "KHR_materials_unlit"));
    if (material.unlit) return material;

    material.metallic = factor(pbr["metallicFactor"]);
    material.roughness = factor(pbr["roughnessFactor"]);
    material.metallic_roughness_texture = texture(pbr["metallicRoughnessTexture"]);
    material.normal_texture = texture(object["normalTexture"]);
    material.normal_scale = object["normalTexture"]["scale"].real(1);
    material.emissive = glm::vec3(object["emissiveFactor"].numbers(glm::dvec3(0))) *
                        extension(object, "KHR_materials_emissive_strength")["emissiveStrength"].real(1);
    material.emissive_texture = texture(object["emissiveTexture"]);
    material.occlusion_texture = texture(object["occlusionTexture"]);
    material.occlusion_strength = factor(object["occlusionTexture"]["strength"]);
    return material;
  }

 private:
  void ignore(std::string_view what, Json where) {
    document_->ignore(std::format("{} in {} of {}", what, where.key(), document_->materials.describe(index_)));
  }

  /// Exporters pass on factors that their own programs allow past 1, which should not cost the whole file.
  template <class Value>
  Value fraction(Json where, const Value& value) {
    const Value clamped = glm::clamp(value, 0.0, 1.0);
    if (clamped != value) ignore("the excess beyond 0 to 1", where);
    return clamped;
  }

  float factor(Json number) { return static_cast<float>(fraction(number, number.number(1))); }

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
    if (set == uv_sources_.size()) {
      ignore("the image, which needs a third set of texture coordinates,", info);
      return {};
    }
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
  UvSources uv_sources_{no_index, no_index};
};

}  // namespace

MaterialUse Materials::request(Json reference) {
  // Past the table's end lies an absent object, whose every member has its default.
  const std::uint32_t index = reference ? document_->materials.index(reference) : document_->materials.size();
  MaterialUse& use = uses_[index];
  if (use.handle) return use;
  document_->materials.read(index, [&](Json object) {
    MaterialReader reader(*document_, *images_, index);
    Material material = reader.read(object);
    require(check(material));
    use = {require(collection_->add(std::move(material))), reader.uv_sources()};
  });
  return use;
}

}  // namespace farol::io::gltf
