#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "farol/scene.hpp"
#include "render/material_uniform.hpp"
#include "render/texture_store.hpp"

namespace farol::render {

struct GpuMaterial {
  MaterialHandle handle;
  Features features;  ///< Its own, and the vertex streams that it would read.
  Brightness brightness;
  gpu::Buffer uniform;
  gpu::Buffer shader_uniform;
  Owned<WGPUBindGroup> group;
};

/// WGSL that some material has had as its own.
struct ShaderText {
  std::string wgsl;
  std::string material;  ///< The last to have it, for messages.
};

/// A mirror of a scene's materials on the GPU, as bind group 2.
class MaterialStore {
 public:
  explicit MaterialStore(gpu::Context& context);

  /// Uploads what changed. Returns whether a material came or went, or its features or brightness changed.
  Result<bool> sync(const gpu::Recorder& recorder, const Scene& scene);

  /// Index 0 is the default material, and a scene's follow.
  static std::uint32_t index_of(MaterialHandle handle) { return handle ? handle.index + 1 : 0; }
  const GpuMaterial& operator[](std::uint32_t index) const { return materials_[index]; }

  /// By `Features::shader`, which is not 0.
  [[nodiscard]] const ShaderText& shader(std::uint32_t number) const { return shaders_[number - 1]; }

  [[nodiscard]] WGPUBindGroupLayout layout(bool with_shader) const {
    return with_shader ? shader_layout_.get() : layout_.get();
  }
  /// Declares the bindings of that layout, and how a surface is made of them.
  static std::string wgsl(bool with_shader);
  /// The features of a material that uses every texture but those of its layers.
  static Features core_textures();

 private:
  using Resources = std::vector<gpu::Resource>;

  Status upload(const gpu::Recorder& recorder, const Collection<Image>& images, const Material& source,
                const std::string& description, GpuMaterial& material);
  void bind_image(const gpu::Recorder& recorder, const Collection<Image>& images, const SampledImage& image,
                  Encoding encoding, Resources& resources);
  void bind_layers(const gpu::Recorder& recorder, const Collection<Image>& images, const Material& source,
                   MaterialUniform& uniform, Resources& resources);
  void bind_shader(const gpu::Recorder& recorder, const Collection<Image>& images, const Shader& shader,
                   gpu::Buffer& uniform, Resources& resources);
  Result<Features> shader_features(const std::string& wgsl, const std::string& description);

  gpu::Context& context_;
  TextureStore textures_;
  Owned<WGPUBindGroupLayout> layout_;
  Owned<WGPUBindGroupLayout> shader_layout_;
  std::vector<GpuMaterial> materials_;
  std::vector<ShaderText> shaders_;
  std::map<std::string, Features> features_by_wgsl_;
  Revision seen_;
  bool reshaped_ = false;
};

}  // namespace farol::render
