#include "render/mirror/shader_sharing.hpp"

#include <algorithm>
#include <functional>

namespace farol::render {

ShaderSharing::ShaderSharing(std::vector<FeatureSetUse> uses) {
  std::ranges::stable_sort(uses, std::greater(), &FeatureSetUse::object_count);
  for (const FeatureSetUse& use : uses) {
    if (specialised_.size() < max_specialised) {
      specialised_.insert(use.features);
    } else {
      shared_streams_ = shared_streams_ | use.features.streams;
    }
  }
}

SurfaceFeatures ShaderSharing::features_for(const SurfaceFeatures& surface, Streams mesh_streams) const {
  if (specialised_.contains(surface)) return surface;
  using enum MaterialFeature;
  SurfaceFeatures general = surface;
  general.material = general.material | MaterialFeatures{any_textures, metal, glossiness};
  general.material.set(rough, false);
  // Materials without extensions share a shader of their own, which is much faster than the extended one.
  if (surface.has(extended)) {
    general.material = general.material | MaterialFeatures{clearcoat, sheen, anisotropy, iridescence};
    general.material.set(volume, is_glass(surface));
  }
  const bool has_extension_textures = surface.has(extended) && surface.shader == 0;
  general.textures = MaterialTextures::up_to(has_extension_textures ? MaterialTexture::iridescence_thickness
                                                                    : MaterialTexture::emissive);
  general.streams = mesh_streams & shared_streams_;
  if (!general.streams.has(Stream::normals)) general.streams.set(Stream::tangents, false);
  return general;
}

}  // namespace farol::render
