#pragma once

#include <gmock/gmock.h>

#include <cstdint>
#include <filesystem>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "core/expectations.hpp"
#include "farol/io.hpp"

namespace farol::test {

/// A new folder that is removed with its contents.
class TemporaryFolder {
 public:
  TemporaryFolder();
  TemporaryFolder(const TemporaryFolder&) = delete;
  TemporaryFolder& operator=(const TemporaryFolder&) = delete;
  ~TemporaryFolder();

  std::filesystem::path operator/(std::string_view name) const { return path_ / name; }

  /// Writes a file and any folders above it, and returns its path.
  std::filesystem::path write(std::string_view name, std::string_view bytes);

 private:
  std::filesystem::path path_;
};

std::string contents_of(const std::filesystem::path& path);

template <class T>
std::string bytes_of(const std::vector<T>& values) {
  return {reinterpret_cast<const char*>(values.data()), values.size() * sizeof(T)};
}

/// The error from loading a file of these bytes, without the file's name; "" if it loads.
std::string load_error(std::string_view file);

/// Puts a glTF file together from pieces of JSON. Objects take their indices in the order in which they are added.
class GltfBuilder {
 public:
  /// Appends an object with these members to a top-level array.
  GltfBuilder& add(const std::string& array, const std::string& members);
  /// Sets another top-level member.
  GltfBuilder& set(const std::string& key, const std::string& value);

  /// Appends bytes to the binary chunk, and a buffer view of them.
  GltfBuilder& view(std::string_view bytes, const std::string& more_members = "");
  /// Appends a view, and an accessor of all of it.
  GltfBuilder& floats(std::string_view type, const std::vector<float>& values);
  GltfBuilder& indices(const std::vector<std::uint16_t>& values);
  /// Appends a mesh of one primitive with these members, and a node that shows it.
  GltfBuilder& show(const std::string& primitive_members);

  [[nodiscard]] std::string glb() const;
  /// Throws if the file does not load.
  Scene load(LoadReport* report = nullptr) const;
  [[nodiscard]] Mesh first_mesh() const { return load().meshes.slots().front(); }
  [[nodiscard]] std::string error() const { return load_error(glb()); }

 private:
  GltfBuilder& accessor(std::string_view bytes, std::string_view type, int component_type, std::size_t count);

  std::map<std::string, std::vector<std::string>> arrays_;
  std::map<std::string, std::string> members_{{"asset", R"({"version":"2.0"})"}};
  std::string binary_;
};

/// A file whose accessor 0 holds the corners (0, 0, 0), (1, 0, 0) and (0, 1, 0).
GltfBuilder with_triangle();

/// A file that shows that triangle with material 0, which has these members.
GltfBuilder with_material(const std::string& members);

/// A file whose one material shows image 0, which has these members.
GltfBuilder with_image(const std::string& members);

/// The picture that the reader makes of an image file's bytes. Throws if it makes none.
Image decoded_image(std::string_view bytes);

}  // namespace farol::test
