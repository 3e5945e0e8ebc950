#include "render/shading_features.hpp"

#include "render/common/frame_wgsl.hpp"
#include "render/diagnostics/surface_views.wgsl.hpp"
#include "render/environment/environment.hpp"
#include "render/lighting/light_lists.hpp"
#include "render/shadows/shadows.hpp"
#include "render/transparency/backdrop.hpp"
#include "render/transparency/fragment_lists.hpp"
#include "render/transparency/glass_peeling.hpp"

namespace farol::render {

SurfaceShader compose_surface_shader(const RendererOptions& options) {
  return {options,
          {
              Shadows::feature(options),
              Shadows::recorded_feature(),
              Shadows::from_depth_feature(),
              LightLists::marking_feature(options),
              ShadowPass::feature(),
              BakedMasks::feature(),
              Environment::feature(),
              Backdrop::feature(),
              GlassPeeling::feature(options),
              FragmentLists::feature(),
              FragmentLists::filling_feature(),
          },
          gpu::join({readings_wgsl(), wgsl::surface_views})};
}

}  // namespace farol::render
