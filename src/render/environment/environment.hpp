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

/// Image-based and ambient light. Each of its textures is made when it is first needed.
class Environment {
 public:
  /// The WGSL and bindings with which it lights a surface.
  static ShadingFeature feature();

  explicit Environment(gpu::Context& context);

  /// Uploads and prefilters the scene's map if it is new. `materials` is the union of all surfaces' features.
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
