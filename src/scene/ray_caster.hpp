#pragma once

#include <cstdint>
#include <glm/glm.hpp>
#include <optional>
#include <span>
#include <vector>

#include "farol/scene.hpp"
#include "scene/box_tree.hpp"

namespace farol {

/// Casts rays against the largest triangles of a scene, which are its walls and floors. It skips deformed objects.
class RayCaster {
 public:
  struct Hit {
    float distance = 0;
    float triangle_size = 0;  ///< About the length of a side.
    bool front = true;
    bool drawn = true;  ///< False for the back of a single-sided triangle, as from inside a solid.
  };

  explicit RayCaster(const Scene& scene);

  /// The nearest triangle along a direction of unit length.
  [[nodiscard]] std::optional<Hit> cast(glm::vec3 origin, glm::vec3 direction) const;

  /// The nearest triangle that a camera would see, which leaves out culled back faces.
  [[nodiscard]] std::optional<Hit> cast_to_drawn(glm::vec3 origin, glm::vec3 direction) const;

 private:
  struct Triangle {
    glm::vec3 corner;
    glm::vec3 first_edge;
    glm::vec3 second_edge;
    float size;
    bool double_sided;
  };

  struct Ray {
    glm::vec3 origin;
    glm::vec3 direction;
    bool drawn_only;
  };

  void gather(const Scene& scene);
  void keep_largest();
  [[nodiscard]] std::optional<Hit> nearest_on(const Ray& ray) const;
  void search(std::span<const std::uint32_t> triangles, const Ray& ray, Hit& nearest) const;

  std::vector<Triangle> triangles_;
  BoxTree tree_;
};

}  // namespace farol
