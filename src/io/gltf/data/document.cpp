#include "io/gltf/data/document.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "io/read_file.hpp"

namespace farol::io::gltf {
namespace {

/// A longer list would bury the rest of `farol info`'s output.
constexpr std::size_t max_ignored_phrases = 100;

constexpr auto extensions_read = std::to_array<std::string_view>({
    "EXT_mesh_gpu_instancing",  "EXT_meshopt_compression",    "EXT_texture_webp",
    "KHR_animation_pointer",    "KHR_draco_mesh_compression", "KHR_lights_punctual",
    "KHR_materials_anisotropy", "KHR_materials_clearcoat",    "KHR_materials_emissive_strength",
    "KHR_materials_ior",        "KHR_materials_iridescence",  "KHR_materials_pbrSpecularGlossiness",
    "KHR_materials_sheen",      "KHR_materials_specular",     "KHR_materials_transmission",
    "KHR_materials_unlit",      "KHR_materials_variants",     "KHR_materials_volume",
    "KHR_mesh_quantization",    "KHR_meshopt_compression",    "KHR_node_visibility",
    "KHR_texture_transform",
});

bool is_read(std::string_view extension) { return std::ranges::count(extensions_read, extension) > 0; }

/// Must run before any table is read, because glTF 1.0 stores its tables as objects, not arrays.
Json checked_version(Json root) {
  const Json version = root["asset"]["version"];
  if (!version) fail("is not glTF 2.0: it has no asset.version");
  const std::string number = version.is_text() ? printable(version.text()) : std::format("{:.1f}", version.number());
  if (number != "2" && !number.starts_with("2.")) fail("is glTF {}, and only 2.0 is read; export it again", number);
  if (const std::string_view needed = root["asset"]["minVersion"].text("2.0"); needed != "2.0") {
    fail("needs glTF {}, and only 2.0 is read", printable(needed));
  }
  return root;
}

}  // namespace

std::string name_of(Json object) {
  const Json name = object["name"];
  return name.is_text() ? printable(name.text()) : "";
}

std::uint32_t Table::index(Json reference) const {
  const std::uint32_t index = reference.whole();
  if (index >= size_) fail("{} {} is past the file's {} {}", noun_, index, size_, items_.key());
  return index;
}

std::string Table::describe(std::uint32_t index) const {
  const std::string name = name_of((*this)[index]);
  return name.empty() ? std::format("{} {}", noun_, index) : std::format("{} \"{}\"", noun_, name);
}

Document::Document(const std::filesystem::path& path, const std::vector<std::filesystem::path>& roots, Budget& budget)
    : bytes_(read_file(path, budget)),
      container_(split_container(bytes_)),
      json_(container_.json),
      uris_(path, roots),
      budget_(&budget),
      root(checked_version(json_.root())) {
  const Json required = root["extensionsRequired"];
  for (std::uint32_t i = 0; i < required.size(); ++i) {
    // KTX2 is refused only by a texture that is shown and has no other image.
    if (const std::string_view name = required.at(i).text(); !is_read(name) && name != "KHR_texture_basisu") {
      fail("requires the extension {}, which is not supported", printable(name));
    }
  }
  const Json used = root["extensionsUsed"];
  for (std::uint32_t i = 0; i < used.size(); ++i) {
    if (const std::string_view name = used.at(i).text(); !is_read(name)) ignore("extension " + printable(name));
  }
}

void Document::ignore(std::string phrase) {
  if (ignored_.size() > max_ignored_phrases || std::ranges::count(ignored_, phrase) > 0) return;
  ignored_.push_back(ignored_.size() < max_ignored_phrases ? std::move(phrase) : "more that is not listed");
}

}  // namespace farol::io::gltf
