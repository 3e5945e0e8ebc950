#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "farol/scene.hpp"
#include "io/gltf/material/materials.hpp"
#include "io/gltf/mesh/primitive.hpp"
#include "io/gltf/scene/node_pose.hpp"
#include "io/gltf/scene/origin.hpp"

namespace farol::io::gltf {

/// The meshes of the shown nodes, and the objects that place them. They are planned, decoded and then added to a scene.
class Objects {
 public:
  /// Makes a decoding job for each primitive, requests its material, and checks counts and sizes against the limits.
  Objects(Document& document, Buffers& buffers, Materials& materials, Nodes& nodes, Animator& animator);

  [[nodiscard]] std::size_t job_count() const { return jobs_.size(); }

  /// Different jobs may run at the same time.
  void decode(std::size_t job_index);

  /// A bounding sphere for each instance of each decoded mesh.
  [[nodiscard]] std::vector<Sphere> bounding_spheres(const NodeTransforms& world_from) const;

  /// Subtracts an offset from the vertices of each mesh that stores large coordinates but is drawn near `origin`. The
  /// GPU would otherwise have to cancel the two in single precision.
  void recenter_meshes(const NodeTransforms& world_from, glm::dvec3 origin);

  void finish(Scene& scene);

 private:
  /// One of the file's meshes, shared by all the nodes that use it with the same `Deformation`.
  struct Model {
    std::uint32_t mesh = 0;
    Deformation deformation;
    std::size_t first_job = 0;
    std::size_t job_count = 0;
    std::uint64_t copy_bytes = 0;  ///< The memory that a renderer needs for each pose of it.
    glm::dvec3 vertex_offset{0};   ///< What `recenter_meshes` subtracted from its positions.
  };
  /// One primitive of a model.
  struct Job {
    std::size_t model = 0;
    std::uint32_t primitive = 0;
    MaterialUse material;
    Mesh mesh;
    Bounds bounds;
  };
  /// A node that shows a model.
  struct Placement {
    std::uint32_t node = 0;
    std::size_t model = 0;
    NodePose pose;
  };

  std::size_t plan_model(std::uint32_t mesh, Deformation deformation, Materials& materials);
  [[nodiscard]] Bounds bounds_of_model(const Model& model) const;
  [[nodiscard]] glm::dmat4 world_from_vertices(const Placement& placement, const NodeTransforms& world_from) const;
  void place(Placement& placement, const std::vector<MeshHandle>& meshes, Scene& scene);

  template <class Work>
  void work_on(const Job& job, const Work& work) const;

  Document* document_;
  Buffers* buffers_;
  Nodes* nodes_;
  Animator* animator_;
  std::vector<Model> models_;
  std::vector<Job> jobs_;
  std::vector<Placement> placements_;
};

}  // namespace farol::io::gltf
