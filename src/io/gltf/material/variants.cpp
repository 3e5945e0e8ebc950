#include "io/gltf/material/variants.hpp"

#include <algorithm>

namespace farol::io::gltf {
namespace {

Json variants_part(Json object) { return extension(object, "KHR_materials_variants"); }

}  // namespace

Variants::Variants(const Document& document, const std::optional<std::string>& chosen) {
  const Json variants = variants_part(document.root)["variants"];
  for (std::uint32_t i = 0; i < variants.size(); ++i) names_.push_back(name_of(variants.at(i)));
  if (!chosen) return;
  chosen_ = static_cast<std::uint32_t>(std::ranges::find(names_, *chosen) - names_.begin());
  if (chosen_ < names_.size()) return;
  std::string list;
  for (const std::string& name : names_) list += (list.empty() ? "\"" : ", \"") + name + "\"";
  throw UnknownChoice(
      std::format("has no variant {}; it has {}", in_quotes(*chosen), list.empty() ? "none" : printable(list)));
}

Json Variants::material_of(Json primitive) const {
  const Json mappings = chosen_ == no_index ? Json() : variants_part(primitive)["mappings"];
  for (std::uint32_t i = 0; i < mappings.size(); ++i) {
    const Json variants = mappings.at(i)["variants"];
    for (std::uint32_t j = 0; j < variants.size(); ++j) {
      if (variants.at(j).whole() == chosen_) return mappings.at(i)["material"];
    }
  }
  return primitive["material"];
}

}  // namespace farol::io::gltf
