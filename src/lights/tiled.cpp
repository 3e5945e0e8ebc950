// Forward+: see tiled.wgsl.

#include "gpu/shaders.hpp"
#include "lights/depth_input.wgsl.hpp"
#include "lights/exhaustive.hpp"
#include "lights/tiled.wgsl.hpp"
#include "lights/tiled_lookup.wgsl.hpp"

namespace farol::lights {
namespace {

constexpr std::uint32_t tile_px = 16;
constexpr std::uint32_t tile_words = 8;

class Tiled final : public Strategy {
 public:
  explicit Tiled(const StrategySetup& setup)
      : use_depth_(setup.options.tile_depth),
        no_depth_(setup.context.make_texture(
            "no depth", {.format = WGPUTextureFormat_Depth32Float, .samples = setup.depth_samples})),
        bindings_(setup.context.device(), WGPUShaderStage_Compute, {gpu::depth_slot(setup.depth_samples)}),
        culling_(setup, "tiled", gpu::join({gpu::wgsl_constant("TILE_PX", tile_px), wgsl::depth_input, wgsl::tiled}),
                 bindings_.layout()),
        assign_lights_(culling_.make_kernel("assign_lights")) {}

  [[nodiscard]] std::string lookup_wgsl() const override { return ExhaustiveCulling::lookup_wgsl(wgsl::tiled_lookup); }

  void plan(const gpu::Recorder& /*recorder*/, Job& job) override {
    ViewUniform& uniform = job.uniform;
    uniform.has_depth = uniform.has_depth && use_depth_;
    uniform.tiles = Tiles::square(job.view.viewport, tile_px);
    uniform.slices.near_depth =
        job.geometry.is_perspective() ? 0 : static_cast<float>(job.geometry.clip_depths({}).nearest);
    const std::uint32_t layers = uniform.has_depth && uniform.shades_off_depth ? 2 : 1;
    culling_.plan(uniform, uniform.tiles.total() * tile_words, uniform.tiles.total() * layers);
  }

  void assign(const gpu::Recorder& recorder, const Job& job, const ListTarget& target) override {
    gpu::ComputePass pass(recorder, "lists");
    culling_.begin(pass, job, target, bindings_.bind({job.uniform.has_depth ? job.view.depth : no_depth_.view.get()}));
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

std::unique_ptr<Strategy> make_tiled_strategy(const StrategySetup& setup) { return std::make_unique<Tiled>(setup); }

}  // namespace farol::lights
