#pragma once

#include <optional>
#include <utility>
#include <vector>

#include "demos/demos.hpp"
#include "demos/placement.hpp"
#include "farol/scene.hpp"

namespace farol::demos {

/// A thing in its own space: one mesh for each of its materials, and its lights. A transform moves and aims the lights,
/// but does not scale their range.
class Prop {
 public:
  void add(MaterialHandle material, const Mesh& mesh, const glm::mat4& prop_from_mesh = in_place);
  void add(const Prop& part, const glm::mat4& prop_from_part = in_place);
  void add(const Prop& part, const Placements& places);
  void add(const AnyLight& light) { lights_.push_back(light); }

 private:
  friend class Stage;

  std::vector<std::pair<MaterialHandle, Mesh>> meshes_;
  std::vector<AnyLight> lights_;
};

/// Builds a scene. It keeps the first error for `finish`, so that the demos need no error handling of their own.
class Stage {
 public:
  ImageHandle add(Image image) { return kept(scene_.images.add(std::move(image))); }
  MaterialHandle add(Material material) { return kept(scene_.materials.add(std::move(material))); }
  void add(const AnyLight& light) { kept(scene_.lights.add(light)); }

  /// Stores the prop's meshes once, and makes an instance at each place.
  void place(const Prop& prop, const Placements& places = {in_place});

  /// Returns the finished demo, or the first error.
  Result<Demo> finish(Camera camera, const DrawOptions& options) &&;

 private:
  template <class T>
  Handle<T> kept(const Result<Handle<T>>& added) {
    if (added) return *added;
    if (!error_) error_ = added.error();
    return {};
  }

  Scene scene_;
  std::optional<Error> error_;
};

}  // namespace farol::demos
