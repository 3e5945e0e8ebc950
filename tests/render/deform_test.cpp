#include "core/expectations.hpp"
#include "scene/bent_mesh.hpp"
#include "support/pictures.hpp"
#include "support/shapes.hpp"

namespace farol::test {
namespace {

Camera front() { return look_at({0, 0, 7}, {0, 0, 0}); }

glm::mat4 shifted(float x) { return glm::translate(glm::mat4(1), {x, 0, 0}); }

/// Two ribbons and a shorter one, each in its own pose. They show every attribute in the picture.
class Deform : public testing::Test {
 protected:
  Deform() {
    ok(scene.lights.add(PointLight{.position = {2, 1, 4}, .candela = 40}));
    const ImageHandle image = ok(scene.images.add({2, 1, {200, 128, 220, 255, 128, 40, 220, 255}}));
    const MaterialHandle material = ok(scene.materials.add({.roughness = 0.6F, .normal_texture = {image}}));
    const MeshHandle shared = ok(scene.meshes.add(ribbon()));
    float x = -2.5F;
    for (const MeshHandle mesh : {shared, shared, ok(scene.meshes.add(ribbon(7)))}) {
      poses.push_back(ok(scene.poses.add(bent(x / 4))));
      ok(scene.objects.add({mesh, material, shifted(x), all_layers, poses.back()}));
      x += 2.5F;
    }
  }

  /// The reference has a renderer of its own, so that the other sees only the edits.
  void expect_as_on_the_cpu() {
    Scene baked = scene;
    for (std::uint32_t slot = 0; slot < baked.objects.slot_count(); ++slot) {
      Object object = baked.objects.slots()[slot];
      if (!object.pose) continue;
      object.mesh = ok(baked.meshes.add(ok(posed(*scene.meshes.find(object.mesh), *scene.poses.find(object.pose)))));
      object.pose = {};
      ok(baked.objects.set(baked.objects.handle_at(slot), object));
    }
    const Picture expected = draw(shared_renderer({.samples = 1, .culling = {Culling::none}}), baked, front());
    const Picture actual = draw(scene, front());
    ASSERT_GT(expected.lit_share(), 0.03);
    // Rounding may move an edge across a pixel's centre.
    int differing = 0;
    for (std::size_t i = 0; i < actual.pixels.size(); ++i) {
      differing +=
          glm::distance(actual.pixels[i], expected.pixels[i]) > 0.01F * glm::length(expected.pixels[i]) + 1e-3F;
    }
    EXPECT_LE(differing, 2);
  }

  Scene scene;
  std::vector<PoseHandle> poses;
};

TEST_F(Deform, FollowsEveryKindOfEdit) {
  expect_as_on_the_cpu();

  SCOPED_TRACE("a pose changes, and another loses its joints");
  ok(scene.poses.set(poses[1], bent(0.8F)));
  ok(scene.poses.set(poses[0], {.morph_weights = {1}}));
  expect_as_on_the_cpu();

  SCOPED_TRACE("a mesh changes");
  ok(scene.meshes.set(scene.meshes.handle_at(0), ribbon(3)));
  expect_as_on_the_cpu();

  SCOPED_TRACE("an object goes, and another shares a pose");
  Object twin = scene.objects.slots()[1];
  twin.world_from_mesh = shifted(-2);
  ok(scene.objects.remove(scene.objects.handle_at(0)));
  ok(scene.objects.add(twin));
  expect_as_on_the_cpu();
}

TEST_F(Deform, IsCulledWhereItsPoseTakesIt) {
  const auto visible_objects = [&] {
    draw(scene, front());
    return shared_renderer().resource_use().visible_objects;
  };
  const Pose away{.mesh_from_bound = {shifted(50), shifted(50)}};
  Mesh bound = ribbon();
  bound.influences[0].weight = 1;
  ok(scene.meshes.set(scene.meshes.handle_at(0), bound));
  ok(scene.poses.set(poses[0], away));
  EXPECT_EQ(visible_objects(), 2U);

  Object object = scene.objects.slots()[0];
  object.world_from_mesh = shifted(-50);
  ok(scene.objects.set(scene.objects.handle_at(0), object));
  EXPECT_EQ(visible_objects(), 3U);
}

TEST_F(Deform, ANewPoseUploadsNoVerticesAndAllocatesNothing) {
  draw(scene, front());
  const ResourceUse before = shared_renderer().resource_use();
  ok(scene.poses.set(poses[0], bent(0.3F)));
  draw(scene, front());
  const ResourceUse after = shared_renderer().resource_use();
  EXPECT_EQ(after.allocations, before.allocations);
  EXPECT_LT(after.uploaded_bytes - before.uploaded_bytes, ribbon().positions.size() * sizeof(glm::vec4));
}

TEST_F(Deform, NamesAPoseThatDoesNotFitAndRecovers) {
  const auto error = [&] {
    return error_of(
        device().submit([&](WGPUCommandEncoder encoder) { return shared_renderer().warm(encoder, scene); }));
  };
  ok(scene.poses.set(poses[2], {.mesh_from_bound = {glm::mat4(1)}}));
  EXPECT_EQ(error(), "mesh 1 in pose 2: joint 1 is past its pose's 1 joints");
  ok(scene.poses.remove(poses[2]));
  EXPECT_EQ(error(), "object 2: its pose 2 was removed, or is another scene's");
  ok(scene.objects.remove(scene.objects.handle_at(2)));
  expect_as_on_the_cpu();
}

}  // namespace
}  // namespace farol::test
