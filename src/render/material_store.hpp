#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "farol/scene.hpp"
#include "render/brightness.hpp"
#include "render/features.hpp"
#include "render/texture_store.hpp"

namespace farol::render {

struct GpuMaterial {
  MaterialHandle handle;
  Features features;  ///< Its own, and the vertex streams that it would read.
  Brightness brightness;
  gpu::Buffer uniform;
  Owned<WGPUBindGroup> group;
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

  [[nodiscard]] WGPUBindGroupLayout layout() const { return layout_.get(); }
  /// Declares the bindings, and how a surface is made of them.
  static std::string wgsl();
  /// The features of a material that uses every texture.
  static Features all_textures();

 private:
  Status upload(const gpu::Recorder& recorder, const Collection<Image>& images, const Material& source,
                GpuMaterial& material);

  gpu::Context& context_;
  TextureStore textures_;
  Owned<WGPUBindGroupLayout> layout_;
  std::vector<GpuMaterial> materials_;
  Revision seen_;
  bool reshaped_ = false;
};

}  // namespace farol::render
