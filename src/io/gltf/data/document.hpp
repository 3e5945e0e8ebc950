#pragma once

#include <cstdint>
#include <filesystem>
#include <limits>
#include <string>
#include <string_view>
#include <vector>

#include "io/failure.hpp"
#include "io/gltf/data/container.hpp"
#include "io/json.hpp"
#include "io/limits.hpp"
#include "io/uri.hpp"

namespace farol::io::gltf {

inline constexpr std::uint32_t no_index = std::numeric_limits<std::uint32_t>::max();

inline Json extension(Json object, std::string_view name) { return object["extensions"][name]; }

/// An object's name, safe to print; "" if it has none.
std::string name_of(Json object);

/// One of a file's arrays of objects, which refer to one another by index.
class Table {
 public:
  Table(Json items, std::string_view noun) : items_(items), noun_(noun), size_(items.size()) {}

  [[nodiscard]] std::uint32_t size() const { return size_; }
  Json operator[](std::uint32_t index) const { return items_.at(index); }

  /// The index that `reference` holds. Fails if it is past the table's end.
  [[nodiscard]] std::uint32_t index(Json reference) const;

  /// Names an object for a message, as in `mesh "roof"`, or `mesh 3` if it has no name.
  [[nodiscard]] std::string describe(std::uint32_t index) const;

  /// Calls `read` with an object, and names the object in its failure.
  template <class Read>
  decltype(auto) read(std::uint32_t index, const Read& read) const {
    return within([&] { return describe(index); }, [&] { return read((*this)[index]); });
  }
  template <class Read>
  decltype(auto) follow(Json reference, const Read& read_object) const {
    return read(index(reference), read_object);
  }

 private:
  Json items_;
  std::string_view noun_;
  std::uint32_t size_;
};

/// A parsed file whose version and required extensions are supported. Its objects are validated only when they are
/// used, so a fault in one that is not shown does no harm.
class Document {
  std::string bytes_;
  Container container_;
  JsonDocument json_;
  UriReader uris_;
  Budget* budget_;
  std::vector<std::string> ignored_;

 public:
  Document(const std::filesystem::path& path, const std::vector<std::filesystem::path>& roots, Budget& budget);

  [[nodiscard]] std::optional<std::string_view> binary_chunk() const { return container_.binary; }
  [[nodiscard]] std::string read_uri(Json uri) const { return uris_.read(uri.text(), *budget_); }
  void spend(std::uint64_t bytes) const { budget_->spend(bytes); }

  /// Notes something that the scene leaves out. Unlike the other methods, this is not thread-safe.
  void ignore(std::string phrase);
  [[nodiscard]] const std::vector<std::string>& ignored() const { return ignored_; }

  const Json root;
  const Table accessors{root["accessors"], "accessor"};
  const Table animations{root["animations"], "animation"};
  const Table buffers{root["buffers"], "buffer"};
  const Table buffer_views{root["bufferViews"], "bufferView"};
  const Table cameras{root["cameras"], "camera"};
  const Table images{root["images"], "image"};
  const Table lights{extension(root, "KHR_lights_punctual")["lights"], "light"};
  const Table materials{root["materials"], "material"};
  const Table meshes{root["meshes"], "mesh"};
  const Table nodes{root["nodes"], "node"};
  const Table samplers{root["samplers"], "sampler"};
  const Table scenes{root["scenes"], "scene"};
  const Table skins{root["skins"], "skin"};
  const Table textures{root["textures"], "texture"};
};

}  // namespace farol::io::gltf
