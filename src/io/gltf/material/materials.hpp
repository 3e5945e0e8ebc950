#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <vector>

#include "farol/material.hpp"
#include "io/gltf/material/images.hpp"
#include "io/gltf/material/variants.hpp"

namespace farol::io::gltf {

/// For each of a `Mesh`'s sets of texture coordinates, the n of the file's TEXCOORD_n that fills it, or `no_index`.
using UvSources = std::array<std::uint32_t, 4>;
inline constexpr UvSources no_uv_sources{no_index, no_index, no_index, no_index};

struct MaterialUse {
  MaterialHandle handle;
  UvSources uv_sources = no_uv_sources;
  std::optional<Texture> tangent_texture;  ///< Whose axes tangents follow, if the material needs any.
};

/// Adds each of the file's materials to a collection when it is first asked for, and requests its images.
class Materials {
 public:
  Materials(Document& document, Images& images, const Variants& variants, Collection<Material>& collection)
      : document_(&document),
        images_(&images),
        variants_(&variants),
        collection_(&collection),
        uses_(document.materials.size() + 1) {}

  /// A primitive that names none has glTF's default material.
  MaterialUse request(Json primitive);

  /// None if the material has not been asked for.
  [[nodiscard]] MaterialHandle handle_of(std::uint32_t index) const { return uses_[index].handle; }

 private:
  Document* document_;
  Images* images_;
  const Variants* variants_;
  Collection<Material>* collection_;
  std::vector<MaterialUse> uses_;  // The default material's is last.
};

}  // namespace farol::io::gltf
