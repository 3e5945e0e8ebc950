#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <string>
#include <vector>

#include "farol/scene.hpp"
#include "render/materials/material_bindings.hpp"
#include "render/materials/texture_store.hpp"

namespace farol::render {

struct MaterialBinding {
  std::vector<gpu::Resource> resources;
  Owned<WGPUBindGroup> group;
};

struct GpuMaterial {
  MaterialHandle handle;
  SurfaceFeatures features;  ///< With the vertex streams that it reads if a mesh has them.
  Brightness brightness;
  gpu::Buffer shader_uniform;
  std::shared_ptr<const MaterialBinding> binding;
  std::uint32_t first_alike = 0;  ///< The lowest index among the materials that share its binding.
};

/// The source of a custom shader that a material has, or once had.
struct ShaderText {
  std::string wgsl;
  std::string material;  ///< Names the last material that had it, for error messages.
};

/// A mirror of a scene's materials on the GPU. The materials of a page that have the same textures share a bind group.
class MaterialStore {
 public:
  explicit MaterialStore(gpu::Context& context);

  /// Uploads what changed. Returns whether a material came or went, or its features or bind group changed.
  Result<bool> sync(const gpu::Recorder& recorder, const Scene& scene);

  /// Index 0 is the default material, and a scene's follow.
  static std::uint32_t index_of(MaterialHandle handle) { return handle ? handle.index + 1 : 0; }
  const GpuMaterial& operator[](std::uint32_t index) const { return materials_[index]; }
  [[nodiscard]] WGPUBindGroup group(std::uint32_t index) const { return materials_[index].binding->group.get(); }

  /// By `SurfaceFeatures::shader`, which is not 0.
  [[nodiscard]] const ShaderText& shader(std::uint32_t number) const { return shaders_[number - 1]; }

  [[nodiscard]] WGPUBindGroupLayout layout(bool with_shader) const { return bindings(with_shader).layout(); }

 private:
  [[nodiscard]] const gpu::Bindings& bindings(bool with_shader) const {
    return with_shader ? shader_bindings_ : bindings_;
  }
  void resize(std::uint32_t count);
  /// Brings a material up to date, except that `upload` must still write its uniform.
  Status prepare(const gpu::Recorder& recorder, const Collection<Image>& images, const Material& source,
                 std::uint32_t index);
  std::span<GpuMaterial> page_of(std::uint32_t index);
  std::shared_ptr<const MaterialBinding> binding_for(std::uint32_t index, const gpu::Resources& resources,
                                                     bool with_shader);
  /// Writes the uniforms of the materials from `first` up to `end`, and updates `first_alike` in their pages.
  void upload(std::uint32_t first, std::uint32_t end);
  Result<gpu::Resources> slot_resources(const gpu::Recorder& recorder, const Collection<Image>& images,
                                        const Material& source, bool with_shader);
  Result<gpu::Resources> shader_resources(const gpu::Recorder& recorder, const Collection<Image>& images,
                                          const Shader& shader, gpu::Buffer& uniform);
  const gpu::Buffer& uniform_of_locations(const TextureLocations& locations);
  /// What a material's own shader adds to its features.
  Result<SurfaceFeatures> shader_features(const std::string& wgsl, const std::string& description);

  gpu::Context& context_;
  TextureStore textures_;
  gpu::Bindings bindings_;
  gpu::Bindings shader_bindings_;
  std::map<TextureLocations, gpu::Buffer> location_uniforms_;
  std::vector<GpuMaterial> materials_;
  std::vector<MaterialUniform> uniforms_;
  std::vector<gpu::Buffer> pages_;
  std::vector<ShaderText> shaders_;
  std::map<std::string, SurfaceFeatures> features_by_wgsl_;
  Revision seen_;
  bool reshaped_ = false;
};

}  // namespace farol::render
