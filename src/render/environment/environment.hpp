#pragma once

#include <memory>

#include "farol/renderer.hpp"
#include "gpu/shaders.hpp"
#include "gpu/uniform.hpp"
#include "render/common/features.hpp"
#include "render/common/shading_feature.hpp"
#include "render/environment/environment_uniform.wgsl.hpp"
#include "render/environment/panorama.hpp"

namespace farol::render {

struct EnvironmentLight {
  gpu::Resources resources;  ///< Those of `Environment::feature`, and the `panorama`.
  gpu::Overrides overrides;
  float mean_nits = 0;  ///< Over all directions, with the ambient light.
  bool exists = false;
};

/// The light from far away: a scene's environment map, and the ambient light. Each part is made when it is first used.
class Environment {
 public:
  /// How a surface is lit by it.
  static ShadingFeature feature();

  explicit Environment(gpu::Context& context);

  /// Uploads and prefilters a map that is new. `materials` are the features that any surface has.
  Result<EnvironmentLight> record(const gpu::Recorder& recorder, const Scene& scene, float ambient_nits,
                                  MaterialFeatures materials);

 private:
  gpu::Context& context_;
  gpu::Uniform<wgsl::Environment> uniform_;
  gpu::Texture black_;
  gpu::Texture no_cube_;
  Owned<WGPUSampler> trilinear_;

  std::shared_ptr<const HdrImage> source_;
  Panorama panorama_;
  gpu::Texture cube_;
  gpu::Texture albedo_table_;
};

}  // namespace farol::render
