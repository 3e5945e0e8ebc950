#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <vector>

#include "farol/material.hpp"
#include "io/gltf/animation/animator.hpp"
#include "io/gltf/material/images.hpp"
#include "io/gltf/material/variants.hpp"

namespace farol::io::gltf {

/// For each of a `Mesh`'s sets of texture coordinates, the n of the file's TEXCOORD_n that fills it, or `no_index`.
using UvSources = std::array<std::uint32_t, 4>;
inline constexpr UvSources no_uv_sources{no_index, no_index, no_index, no_index};

struct MaterialUse {
  MaterialHandle handle;
  UvSources uv_sources = no_uv_sources;
  std::optional<Texture> tangent_texture;  ///< If the material needs tangents, the texture whose UVs define them.
};

/// Adds each of the file's materials to a collection when it is first asked for, and requests its images.
class Materials {
 public:
  Materials(Document& document, Images& images, const Variants& variants, const Animator& animator,
            Collection<Material>& collection)
      : document_(&document),
        images_(&images),
        variants_(&variants),
        animator_(&animator),
        collection_(&collection),
        uses_(document.materials.size() + 1) {}

  /// The material of a primitive, which is glTF's default material if the primitive names none.
  MaterialUse request(Json primitive);

  /// A null handle if no primitive has requested the material.
  [[nodiscard]] MaterialHandle handle_of(std::uint32_t index) const { return uses_[index].handle; }

 private:
  Document* document_;
  Images* images_;
  const Variants* variants_;
  const Animator* animator_;
  Collection<Material>* collection_;
  std::vector<MaterialUse> uses_;  // The default material's is last.
};

}  // namespace farol::io::gltf
