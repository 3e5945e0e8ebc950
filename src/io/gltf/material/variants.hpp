#pragma once

#include <optional>
#include <string>
#include <vector>

#include "io/gltf/data/document.hpp"

namespace farol::io::gltf {

/// The file's material variants (KHR_materials_variants), and the one that was chosen.
class Variants {
 public:
  /// Fails if the file has no variant of that name.
  Variants(const Document& document, const std::optional<std::string>& chosen);

  [[nodiscard]] const std::vector<std::string>& names() const { return names_; }

  /// The reference to a primitive's material, which may be absent.
  [[nodiscard]] Json material_of(Json primitive) const;

 private:
  std::vector<std::string> names_;
  std::uint32_t chosen_ = no_index;
};

}  // namespace farol::io::gltf
