#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "farol/scene.hpp"
#include "io/gltf/material/materials.hpp"
#include "io/gltf/mesh/primitive.hpp"
#include "io/gltf/scene/node_pose.hpp"

namespace farol::io::gltf {

/// The meshes of the shown nodes, and their places. They are planned, then decoded, then added to a scene.
class Objects {
 public:
  /// Plans: requests the materials, and checks counts and sizes against the limits.
  Objects(Document& document, Buffers& buffers, Materials& materials, Nodes& nodes, Animator& animator);

  [[nodiscard]] std::size_t job_count() const { return jobs_.size(); }

  /// Different jobs may run at the same time.
  void decode(std::size_t job_index);

  void finish(Scene& scene);

 private:
  /// One of the file's meshes, as the nodes that bend it alike share it.
  struct Model {
    std::uint32_t mesh = 0;
    Deformation deformation;
    std::size_t first_job = 0;
    std::size_t job_count = 0;
    std::uint64_t copy_bytes = 0;  ///< What a renderer takes for each pose of it.
  };
  /// One primitive of a model.
  struct Job {
    std::size_t model = 0;
    std::uint32_t primitive = 0;
    MaterialUse material;
    Mesh mesh;
  };
  struct Placement {
    std::uint32_t node = 0;
    std::size_t model = 0;
    NodePose pose;
  };

  std::size_t plan_model(std::uint32_t mesh, Deformation deformation, Materials& materials);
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
