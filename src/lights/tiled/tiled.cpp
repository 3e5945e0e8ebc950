// Forward+: see tiled.wgsl.

#include "lights/tiled/tiled.hpp"

#include "gpu/shaders.hpp"
#include "lights/exhaustive/exhaustive.hpp"
#include "lights/lists/depth_input.wgsl.hpp"
#include "lights/tiled/tiled.wgsl.hpp"
#include "lights/tiled/tiled_layout.wgsl.hpp"
#include "lights/tiled/tiled_lookup.wgsl.hpp"

namespace farol::lights {
namespace {

constexpr std::uint32_t tile_px = 16;
constexpr std::uint32_t tile_words = wgsl::FAROL_TILE_WORDS;

class Tiled final : public Strategy {
 public:
  explicit Tiled(const StrategySetup& setup)
      : use_depth_(setup.options.tile_depth),
        no_depth_(setup.context.make_texture(
            "no depth", {.format = WGPUTextureFormat_Depth32Float, .samples = setup.depth_samples})),
        bindings_(setup.context.device(), WGPUShaderStage_Compute,
                  {gpu::binding::depth_texture("depth_texture", setup.depth_samples)}),
        culling_(
            setup, "tiled",
            gpu::join({gpu::wgsl_constant("TILE_PX", tile_px), wgsl::depth_input, wgsl::tiled_layout, wgsl::tiled}),
            bindings_),
        assign_lights_(culling_.make_kernel("assign_lights")) {}

  void plan(const gpu::Recorder& /*recorder*/, Job& job) override {
    ViewUniform& uniform = job.uniform;
    uniform.has_depth = uniform.has_depth && use_depth_;
    uniform.tiles = square_tiles(job.view.viewport, tile_px);
    uniform.slices.near_depth =
        job.geometry.is_perspective() ? 0 : static_cast<float>(job.geometry.clip_depths({}).nearest);
    const std::uint32_t spans = uniform.has_depth && uniform.shades_off_depth ? 2 : 1;
    culling_.plan(uniform, tile_count(uniform.tiles) * tile_words, tile_count(uniform.tiles) * spans);
  }

  void assign(const gpu::Recorder& recorder, const Job& job, const ListTarget& target) override {
    WGPUTextureView depth = job.uniform.has_depth ? job.view.depth : no_depth_.view.get();
    gpu::ComputePass pass(recorder, "lists");
    culling_.begin(pass, job, target, bindings_.bind({{"depth_texture", depth}}));
    pass.run(assign_lights_, job.uniform.tiles.count.x, job.uniform.tiles.count.y);
  }

 private:
  bool use_depth_;
  gpu::Texture no_depth_;
  gpu::Bindings bindings_;
  ExhaustiveCulling culling_;
  gpu::Kernel assign_lights_;
};

}  // namespace

StrategyDefinition tiled_strategy() {
  return {.lookup_wgsl = ExhaustiveCulling::lookup_wgsl(gpu::join({wgsl::tiled_layout, wgsl::tiled_lookup})),
          .make = make_strategy<Tiled>};
}

}  // namespace farol::lights
