#pragma once

#include <cstddef>
#include <cstdint>
#include <set>
#include <vector>

#include "render/common/features.hpp"

namespace farol::render {

struct FeatureSetUse {
  SurfaceFeatures features;
  std::uint32_t object_count = 0;
};

/// Bounds the number of pipelines that a scene's materials need. The sets of features that most objects have keep their
/// specialised shaders. The rest share general shaders, which find out at run time which textures and extensions a
/// material has, and draw the same picture within rounding.
class ShaderSharing {
 public:
  /// Ordinary scenes have far fewer. On the software adapter each takes megabytes, and about 0.3 s to compile.
  static constexpr std::size_t max_specialised = 48;

  /// Takes each of the scene's sets of features once.
  explicit ShaderSharing(std::vector<FeatureSetUse> uses);

  /// The features to draw a surface with. `mesh_streams` are all that its mesh has.
  [[nodiscard]] SurfaceFeatures features_for(const SurfaceFeatures& surface, Streams mesh_streams) const;

 private:
  std::set<SurfaceFeatures> specialised_;
  Streams shared_streams_;  ///< Those that any surface with a general shader reads.
};

}  // namespace farol::render
