#include "render/shading_features.hpp"

#include "render/common/frame_wgsl.hpp"
#include "render/diagnostics/surface_views.wgsl.hpp"
#include "render/environment/environment.hpp"
#include "render/lighting/light_lists.hpp"
#include "render/shadows/shadow_pass.hpp"
#include "render/shadows/shadows.hpp"
#include "render/transparency/backdrop.hpp"
#include "render/transparency/fragment_lists.hpp"
#include "render/transparency/glass_peeling.hpp"

namespace farol::render {

SurfaceShader compose_surface_shader(const RendererOptions& options) {
  return {options,
          {
              direct_light_feature(options),
              LightLists::marking_feature(options),
              ShadowPass::feature(),
              Environment::feature(),
              Backdrop::feature(),
              GlassPeeling::feature(options),
              FragmentLists::feature(),
              FragmentLists::filling_feature(),
          },
          gpu::join({readings_wgsl(), wgsl::surface_views})};
}

ShadingFeature direct_light_feature(const RendererOptions& options) {
  const ShadingFeature lights = LightLists::feature(options);
  const ShadingFeature shadows = Shadows::feature();
  return {lights.wgsl + shadows.wgsl, lights.bindings + shadows.bindings};
}

}  // namespace farol::render
