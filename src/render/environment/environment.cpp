#include "render/environment/environment.hpp"

#include "render/environment/albedo_table.hpp"
#include "render/environment/environment.wgsl.hpp"
#include "render/environment/prefilter.hpp"

namespace farol::render {

ShadingFeature Environment::feature() {
  namespace binding = gpu::binding;
  return {gpu::join({wgsl::environment_uniform, environment_levels_wgsl(), wgsl::environment}),
          {binding::uniform("environment", "Environment"), binding::cube_texture("environment_map"),
           binding::texture("albedo_table"), binding::sampler("trilinear")}};
}

Environment::Environment(gpu::Context& context)
    : context_(context),
      uniform_(context, "environment"),
      black_(context.make_texture("black", {})),
      no_cube_(context.make_texture("no environment", cube_shape(1, 1))),
      trilinear_(gpu::make_mipmap_sampler(context.device(), WGPUAddressMode_ClampToEdge)) {}

Result<EnvironmentLight> Environment::record(const gpu::Recorder& recorder, const Scene& scene, float ambient_nits,
                                             MaterialFeatures materials) {
  if (scene.environment != source_) {
    if (Status valid = scene.environment ? check(*scene.environment) : Status(); !valid) {
      return valid.error().within("environment");
    }
    source_ = scene.environment;
    panorama_ = source_ ? upload_panorama(context_, *source_) : Panorama{};
    cube_ = source_ ? prefilter(context_, recorder, panorama_.texture) : gpu::Texture{};
  }
  const bool exists = source_ || ambient_nits > 0;
  const bool needs_table = exists || materials.has_any({MaterialFeature::sheen, MaterialFeature::transmission});
  if (needs_table && !albedo_table_.handle) albedo_table_ = make_albedo_table(context_, recorder);

  EnvironmentLight light{.resources = {{"environment", uniform_.write(recorder, {ambient_nits, panorama_.unit_nits})},
                                       {"environment_map", source_ ? cube_ : no_cube_},
                                       {"panorama", source_ ? panorama_.texture : black_},
                                       {"albedo_table", albedo_table_.handle ? albedo_table_ : black_},
                                       {"trilinear", trilinear_.get()}},
                         .mean_nits = ambient_nits + panorama_.mean_nits,
                         .exists = exists};
  if (exists) light.overrides.push_back({"HAS_ENVIRONMENT"});
  if (source_) light.overrides.push_back({"HAS_ENVIRONMENT_MAP"});
  return light;
}

}  // namespace farol::render
