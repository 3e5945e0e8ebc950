#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "farol/renderer.hpp"
#include "render/frame_uniform.hpp"
#include "render/shadow_pass.hpp"
#include "render/shadow_table.hpp"

namespace farol::render {

/// Shadow maps, kept from view to view. Until a view asks for shadows it holds only stand-ins for their bindings.
class Shadows {
 public:
  struct Counts {
    std::uint32_t shadowed_lights = 0;
    std::uint32_t unshadowed_lights = 0;
    std::uint32_t faces_drawn = 0;
  };

  Shadows(gpu::Context& context, const RendererOptions& options, const lights::Lighting& lighting,
          const SceneMirror& mirror);
  ~Shadows();

  /// Brings the maps that a view needs up to date, and completes its uniform. `receivers` is around what it shows,
  /// and its lights have been planned.
  void draw(const gpu::Recorder& recorder, const Scene& scene, const DrawOptions& options,
            const lights::ViewGeometry& geometry, const Bounds& receivers, const CasterSource& source,
            FrameUniform& uniform);
  /// Takes the place of `draw` for a view without shadows. After some of those in a row, the maps are freed.
  void skip();

  /// Certain after `draw`. Before it, a guess from the last view.
  [[nodiscard]] ShadowVariant variant() const;

  /// The shader's part, which is in group 1 from binding 5, after the lighting's.
  static std::string wgsl();
  static std::vector<gpu::Slot> slots();
  [[nodiscard]] std::vector<gpu::Resource> resources() const;

  [[nodiscard]] Counts counts() const { return counts_; }
  [[nodiscard]] gpu::Ledger ledger() const;

 private:
  struct Maps;

  /// Among many lights each shadow is faint and each pixel has many, so points and spots then get one bilinear tap.
  [[nodiscard]] bool takes_one_tap() const { return lighting_.light_count() > 256; }

  gpu::Context& context_;
  const RendererOptions& options_;
  const lights::Lighting& lighting_;
  const SceneMirror& mirror_;
  Owned<WGPUSampler> sampler_;
  gpu::Texture no_maps_;
  gpu::Buffer no_table_;
  std::unique_ptr<Maps> maps_;
  std::uint32_t views_skipped_ = 0;
  gpu::Ledger freed_;
  Counts counts_;
};

}  // namespace farol::render
