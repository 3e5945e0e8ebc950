#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <vector>

#include "render/draw/stage_drawer.hpp"
#include "render/shadow_maps/mesh_parts.hpp"
#include "render/shadow_maps/shadow_atlas.hpp"

namespace farol::render {

/// The shadow texture, and the passes that draw casters into its tiles: one for each layer, with a viewport for each
/// face.
class ShadowPass {
 public:
  /// Appends the objects that may cast a shadow in a face, which has that volume.
  using FindCasters = std::function<void(const ShadowFace&, const ConvexVolume&, std::vector<std::uint32_t>&)>;

  /// Each face is drawn with its own `Frame` uniform, which a dynamic offset selects.
  static ShadingFeature feature();
  static gpu::TextureShape texture_shape(std::uint32_t side_texels, std::uint32_t layers);

  ShadowPass(gpu::Context& context, const SurfaceShader& shader, const ShadowAtlas& atlas);

  /// Draws those of the tiles that are outdated. Returns how many it drew.
  std::uint32_t draw(const gpu::Recorder& recorder, std::span<ShadowAtlas::Tile* const> tiles, const Scene& scene,
                     const FindCasters& find_casters, const SurfaceInputs& surfaces);

  [[nodiscard]] const gpu::Texture& maps() const { return maps_; }

 private:
  /// One face to draw.
  struct Job {
    const ShadowAtlas::Tile* tile = nullptr;
    std::size_t first_batch = 0;
    std::size_t batch_count = 0;
  };

  void add_batches(const ShadowFace& face, const Scene& scene, const FindCasters& find_casters,
                   const SceneMirror& mirror);
  /// Uploads the instances and each job's uniform. Returns the byte offset of the first uniform.
  std::uint32_t upload(const gpu::Recorder& recorder, std::span<const Job> jobs);
  void draw_layer(const gpu::Recorder& recorder, std::span<const Job> jobs, std::uint32_t first_uniform,
                  const SurfaceInputs& surfaces);

  gpu::Context& context_;
  gpu::Texture maps_;
  std::vector<Owned<WGPUTextureView>> layers_;
  gpu::Bindings face_bindings_;
  Owned<WGPURenderPipeline> clear_;
  MeshParts parts_;
  gpu::Buffer instances_and_faces_;
  std::vector<std::uint32_t> instances_;
  std::vector<Batch> batches_;
  std::vector<std::uint32_t> found_;
  std::vector<MeshParts::Run> runs_;
};

}  // namespace farol::render
