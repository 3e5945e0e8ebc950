#include "io/gltf_builder.hpp"

#include <format>
#include <fstream>
#include <iterator>
#include <random>
#include <stdexcept>

namespace farol::test {

namespace fs = std::filesystem;

TemporaryFolder::TemporaryFolder()
    : path_(fs::canonical(fs::temp_directory_path()) / ("farol-test-" + std::to_string(std::random_device()()))) {
  fs::create_directory(path_);
}

TemporaryFolder::~TemporaryFolder() {
  std::error_code ignored;
  fs::remove_all(path_, ignored);
}

fs::path TemporaryFolder::write(std::string_view name, std::string_view bytes) {
  fs::path path = path_ / name;
  fs::create_directories(path.parent_path());
  std::ofstream(path, std::ios::binary) << bytes;
  return path;
}

std::string contents_of(const fs::path& path) {
  std::ifstream file(path, std::ios::binary);
  return {std::istreambuf_iterator<char>(file), {}};
}

std::string load_error(std::string_view file) {
  TemporaryFolder folder;
  const fs::path path = folder.write("scene.glb", file);
  const std::string message = error_of(load_gltf(path));
  const std::string prefix = path.string() + ": ";
  if (message.empty()) return "";
  EXPECT_THAT(message, testing::StartsWith(prefix));
  return message.substr(prefix.size());
}

GltfBuilder& GltfBuilder::add(const std::string& array, const std::string& members) {
  arrays_[array].push_back("{" + members + "}");
  return *this;
}

GltfBuilder& GltfBuilder::set(const std::string& key, const std::string& value) {
  members_[key] = value;
  return *this;
}

GltfBuilder& GltfBuilder::view(std::string_view bytes, const std::string& more_members) {
  add("bufferViews", std::format(R"("buffer":0,"byteOffset":{},"byteLength":{}{}{})", binary_.size(), bytes.size(),
                                 more_members.empty() ? "" : ",", more_members));
  binary_.append(bytes).append(-bytes.size() % 4, '\0');
  arrays_["buffers"] = {std::format(R"({{"byteLength":{}}})", binary_.size())};
  return *this;
}

GltfBuilder& GltfBuilder::accessor(std::string_view bytes, std::string_view type, int component_type,
                                   std::size_t count) {
  view(bytes);
  return add("accessors", std::format(R"("bufferView":{},"type":"{}","componentType":{},"count":{})",
                                      arrays_["bufferViews"].size() - 1, type, component_type, count));
}

GltfBuilder& GltfBuilder::floats(std::string_view type, const std::vector<float>& values) {
  const std::size_t components = type == "SCALAR" ? 1 : type == "MAT4" ? 16 : type.back() - '0';
  return accessor(bytes_of(values), type, 5126, values.size() / components);
}

GltfBuilder& GltfBuilder::indices(const std::vector<std::uint16_t>& values) {
  return accessor(bytes_of(values), "SCALAR", 5123, values.size());
}

GltfBuilder& GltfBuilder::show(const std::string& primitive_members) {
  add("nodes", std::format(R"("mesh":{})", arrays_["meshes"].size()));
  return add("meshes", R"("primitives":[{)" + primitive_members + "}]");
}

std::string GltfBuilder::glb() const {
  std::string json = "{";
  for (const auto& [key, value] : members_) json += std::format(R"("{}":{},)", key, value);
  for (const auto& [key, objects] : arrays_) {
    json += std::format(R"("{}":[)", key);
    for (const std::string& object : objects) json.append(object).append(",");
    json.back() = ']';
    json += ',';
  }
  json.back() = '}';
  json.append(-json.size() % 4, ' ');

  const auto word = [](std::size_t value) { return bytes_of<std::uint32_t>({static_cast<std::uint32_t>(value)}); };
  const std::string chunks = word(json.size()) + "JSON" + json + word(binary_.size()) + "BIN" + '\0' + binary_;
  return "glTF" + word(2) + word(12 + chunks.size()) + chunks;
}

Scene GltfBuilder::load(LoadReport* report) const {
  TemporaryFolder folder;
  Result<Scene> scene = load_gltf(folder.write("scene.glb", glb()), {}, report);
  if (!scene) throw std::runtime_error(scene.error().message);
  return *std::move(scene);
}

GltfBuilder with_triangle() { return GltfBuilder().floats("VEC3", {0, 0, 0, 1, 0, 0, 0, 1, 0}); }

GltfBuilder with_material(const std::string& members) {
  return with_triangle().show(R"("attributes":{"POSITION":0},"material":0)").add("materials", members);
}

GltfBuilder with_image(const std::string& members) {
  return with_material(R"("emissiveTexture":{"index":0})").add("textures", R"("source":0)").add("images", members);
}

Image decoded_image(std::string_view bytes) {
  return with_image(R"("bufferView":1)").view(bytes).load().images.slots().front();
}

}  // namespace farol::test
