// The renderer as a host sees it: what it uploads and allocates, and how it fails.

#include <gmock/gmock.h>

#include <glm/gtc/matrix_transform.hpp>

#include "core/expectations.hpp"
#include "gpu/context.hpp"
#include "support/reference.hpp"
#include "support/shapes.hpp"

namespace farol::test {
namespace {

using testing::HasSubstr;

Scene lit_wall(std::uint32_t light_count = 50) {
  Scene scene;
  add(scene, quad({0, 0, -3}, {3, 0, 0}, {0, 3, 0}));
  add_idle_lights(scene.lights);
  ok(scatter_lights(scene.lights, {{-3, -3, -3}, {3, 3, -2}}, {.count = light_count}));
  return scene;
}

Status try_draw(Renderer& renderer, const Scene& scene, const Target& target,
                const DrawOptions& options = {.exposure = 1.0F}, const Camera& camera = {}) {
  return device().submit(
      [&](WGPUCommandEncoder encoder) { return renderer.draw(encoder, scene, camera, target, options); });
}

Owned<WGPUTexture> float_target(glm::uvec2 size = usual_size) {
  return ok(device().make_target(size.x, size.y, WGPUTextureFormat_RGBA32Float));
}

TEST(Renderer, DrawsOnlyWhatIsInViewAndLikeObjectsInOneCall) {
  Scene scene = lit_wall();
  const Object wall = scene.objects.slots()[0];
  for (int i = 1; i < 100; ++i)
    ok(scene.objects.add({wall.mesh, wall.material, glm::translate(glm::mat4(1), {0, 0, i < 10 ? -i : i})}));
  draw(scene, Camera{});
  EXPECT_EQ(shared_renderer().resource_use().visible_objects, 10);
  EXPECT_EQ(shared_renderer().resource_use().draw_calls, 1);
}

/// Adds a wall of 30 by 20 tiles that overflows the view, each tile with a colour of its own.
void add_tiles(Scene& scene, bool one_mesh) {
  Random random(7);
  MeshHandle mesh;
  for (std::uint32_t i = 0; i < 600; ++i) {
    if (!mesh || !one_mesh) mesh = ok(scene.meshes.add(quad({0, 0, 0}, {0.09F, 0, 0}, {0, 0.09F, 0})));
    const glm::vec3 position = 0.2F * glm::vec3(glm::uvec3(i % 30, i / 30, 0)) - glm::vec3(3, 2, 2.9F);
    ok(scene.objects.add(
        {mesh, ok(scene.materials.add(plain(random.color()))), glm::translate(glm::mat4(1), position)}));
  }
}

TEST(Renderer, MaterialsThatDifferOnlyInTheirFactorsShareADrawCall) {
  Scene scene = lit_wall();
  add_tiles(scene, true);
  EXPECT_TRUE(matches_cpu(draw(scene, Camera{}), scene, Camera{}, 11));
  EXPECT_GT(shared_renderer().resource_use().visible_objects, 250);
  EXPECT_LE(shared_renderer().resource_use().draw_calls, 11);
}

TEST(Renderer, ReplayedDrawCallsFollowTheCameraAndEveryEdit) {
  for (const RendererOptions& options : {one_sample, RendererOptions{.samples = 4, .prepass = false}}) {
    Scene scene = lit_wall();
    add_tiles(scene, false);
    Renderer& renderer = shared_renderer(options);
    Random random(5);
    Camera camera;
    glm::uvec2 size = usual_size;
    for (int edit = 0; edit < 14; ++edit) {
      const ObjectHandle handle = scene.objects.handle_at(280 + 3 * edit);
      Object object = *scene.objects.find(handle);
      object.world_from_mesh[3].z += 0.5F;
      if (edit % 7 == 1) ok(scene.objects.set(handle, object));
      if (edit % 7 == 2) ok(scene.objects.remove(handle));
      if (edit % 7 == 3) ok(scene.materials.set(object.material, plain(random.color())));
      if (edit % 7 == 4) ok(scene.meshes.set(object.mesh, box({glm::vec3(0), glm::vec3(0.3F)})));
      if (edit % 7 == 5) camera.world_from_view[3].x += 0.3F;
      if (edit % 7 == 6) size += 8U;
      const Picture at_once = draw(renderer, scene, camera, size);
      draw(renderer, scene, camera, size);
      const Picture replayed = draw(renderer, scene, camera, size);
      // Only a replay draws objects that are out of view.
      ASSERT_GT(renderer.resource_use().draw_calls, renderer.resource_use().visible_objects);
      // Another scene's frame leaves nothing to replay.
      draw(renderer, lit_wall(), camera, size);
      const Picture afresh = draw(renderer, scene, camera, size);
      ASSERT_EQ(renderer.resource_use().draw_calls, renderer.resource_use().visible_objects);
      ASSERT_TRUE(is_same(at_once, afresh)) << "edit " << edit;
      ASSERT_TRUE(is_same(replayed, afresh)) << "edit " << edit;
      draw(renderer, scene, camera, size);
    }
  }
}

TEST(Renderer, ChangingOneLightUploadsOneLightAndASteadyFrameAllocatesNothing) {
  Scene scene = lit_wall(20'000);
  Renderer renderer = ok(Renderer::create(device().get(), {.samples = 1, .specialisation = Specialisation::blocking}));
  const auto frame_uploads = [&] {
    const ResourceUse before = renderer.resource_use();
    draw(renderer, scene, Camera{});
    EXPECT_EQ(renderer.resource_use().allocations, before.allocations);
    return renderer.resource_use().uploaded_bytes - before.uploaded_bytes;
  };
  draw(renderer, scene, Camera{});
  const std::uint64_t still = frame_uploads();
  EXPECT_LT(still, 1024);
  ok(scene.lights.set(scene.lights.handle_at(12'345), PointLight{.position = {0, 0, -2}, .range = 2}));
  // The light, and 64 bytes that tell the tree to refit.
  EXPECT_EQ(frame_uploads(), still + sizeof(Light) + 64);
  EXPECT_TRUE(matches_cpu(draw(renderer, scene, Camera{}), scene, Camera{}, 61));
}

TEST(Renderer, FollowsEditsToMeshesMaterialsAndObjects) {
  Scene scene = lit_wall();
  Random random(3);
  std::vector<ObjectHandle> added;
  const auto some_box = [&] {
    const glm::vec3 corner = random.within({{-1, -1, -2.9F}, {1, 1, -2.5F}});
    return box({corner, corner + 0.3F});
  };
  for (int frame = 0; frame < 30; ++frame) {
    const std::uint32_t edit = added.empty() ? 0 : random.below(6);
    Object object = added.empty() ? Object{} : *scene.objects.find(added.back());
    object.world_from_mesh[3].x += 0.2F;
    if (edit <= 1) added.push_back(add(scene, some_box(), plain(random.color())));
    if (edit == 2) ok(scene.meshes.set(object.mesh, some_box()));
    if (edit == 3) ok(scene.materials.set(object.material, plain(random.color())));
    if (edit == 4) ok(scene.objects.set(added.back(), object));
    if (edit == 5) {
      ok(scene.objects.remove(added.back()));
      ok(scene.meshes.remove(object.mesh));
      ok(scene.materials.remove(object.material));
      added.pop_back();
    }
    ASSERT_TRUE(matches_cpu(draw(scene, Camera{}), scene, Camera{}, 11)) << "frame " << frame;
  }
}

TEST(Renderer, LightsOnTheGpuJoinTheScenesAndBadOnesStayDark) {
  const Scene all = lit_wall();
  Scene scene = lit_wall(0);
  std::vector<Light> records(all.lights.slots().begin() + scene.lights.size(), all.lights.slots().end());
  const Light good = records[0];
  records.insert(records.end(), 4, good);
  records.rbegin()[0].position.x = std::numeric_limits<float>::quiet_NaN();
  records.rbegin()[1].intensity.g = std::numeric_limits<float>::infinity();
  records.rbegin()[2].intensity.g = -1;
  records.rbegin()[3].range = -good.range;

  gpu::Context context(device().get(), 256);
  const gpu::Buffer buffer = context.make_buffer("lights", records.size() * sizeof(Light));
  context.write(buffer.get(), 0, std::as_bytes(std::span(records)));
  const GpuLights lights{.buffer = buffer.get(), .count = static_cast<std::uint32_t>(records.size()), .layers = false};
  EXPECT_TRUE(matches_cpu(draw(scene, Camera{}, usual_size, {.gpu_lights = lights}), all, Camera{}));
}

TEST(Renderer, ANewKindOfLightIsRightAtOnceWhileItsPipelineCompiles) {
  Scene scene;
  add(scene, quad({0, 0, -3}, {3, 0, 0}, {0, 3, 0}));
  ok(scene.lights.add(PointLight{.position = {0, 0, -2}}));
  Renderer renderer = ok(Renderer::create(device().get(), one_sample));
  run([&](WGPUCommandEncoder encoder) { ok(renderer.warm(encoder, scene, {.exposure = 1.0F, .shadows = false})); });
  // The prepass's, the general one and the narrow one.
  EXPECT_EQ(renderer.resource_use().pipelines, 3);
  EXPECT_TRUE(matches_cpu(draw(renderer, scene, Camera{}), scene, Camera{}));
  EXPECT_EQ(renderer.resource_use().pipelines, 3);

  ok(scene.lights.add(SpotLight{.position = {1, 0, -1}, .direction = {0, 0, -1}, .outer_angle = 0.3F}));
  ok(scene.lights.add(DirectionalLight{.direction = {0, 1, -1}}));
  EXPECT_TRUE(matches_cpu(draw(renderer, scene, Camera{}), scene, Camera{}));
  EXPECT_EQ(renderer.resource_use().pipelines, 4);
}

TEST(Renderer, StripsMakeTheSamePictureAsOneSubmit) {
  const Scene scene = lit_wall();
  for (const RendererOptions& options : {one_sample, RendererOptions{.prepass = false}}) {
    Renderer& renderer = shared_renderer(options);
    const Owned<WGPUTexture> target = float_target();
    for (const Strip strip : {Strip{0, 1}, {1, 30}, {31, 36}})
      ok(try_draw(renderer, scene, {target.get()}, {.exposure = 1.0F, .linear_output = true, .strip = strip}));
    EXPECT_TRUE(is_same(read_picture(target.get()), draw(renderer, scene, Camera{})));
    EXPECT_THAT(error_of(try_draw(renderer, scene, {target.get()}, {.strip = Strip{5, 5}})),
                HasSubstr("does not continue at row 0"));
  }
}

TEST(Renderer, NoSampleKeepsTheColourOfAnEarlierFrame) {
  Scene full;
  add(full, quad({0, 0, -3}, {9, 0, 0}, {0, 9, 0}), {.emissive = {1, 1, 1}});
  Scene sparse;
  add(sparse, quad({0, 0, -3}, {1, 0.3F, 0}, {-0.3F, 1, 0}), {.emissive = {1, 0, 0}});
  add(sparse, quad({1, 0, -2}, {0.5F, 0, 0}, {0, 0.5F, 0}), glass({0, 0, 0, 0.5F}));
  for (const RendererOptions& options : {one_sample, RendererOptions{}}) {
    draw(shared_renderer(options), full, Camera{});
    const Picture picture = draw(shared_renderer(options), sparse, Camera{});
    EXPECT_GT(picture.mean().r, 0.1);
    EXPECT_EQ(picture.mean().g, 0);
  }
}

TEST(Renderer, NorDoesOneAtTheRimOfAMaskByVertexAlpha) {
  Scene full;
  add(full, quad({0, 0, -3}, {9, 0, 0}, {0, 9, 0}), {.emissive = {1, 1, 1}});
  Random random(2);
  Mesh shards;
  for (int corner = 0; corner < 600; ++corner) {
    shards.positions.push_back(random.within({{-2, -1.5F, -4}, {2, 1.5F, -3}}));
    shards.colors.emplace_back(1, 0, 0, random.between(0, 1));
  }
  Scene masked;
  add(masked, shards, {.alpha_mode = AlphaMode::mask, .double_sided = true, .unlit = true});
  draw(shared_renderer({}), full, Camera{});
  const Picture picture = draw(shared_renderer({}), masked, Camera{});
  EXPECT_GT(picture.mean().r, 0.1);
  EXPECT_EQ(picture.mean().g, 0);
}

TEST(Renderer, AMaskByVertexAlphaLeavesNoSpeckOnAWallOfItsColour) {
  Random random(2);
  Mesh shards;
  for (int corner = 0; corner < 900; ++corner) {
    shards.positions.push_back(random.within({{-2, -1.5F, -4}, {2, 1.5F, -3}}));
    shards.colors.emplace_back(1, 1, 1, random.between(0, 1));
  }
  const Shader by_position{R"(
      fn material_surface(point: SurfacePoint, given: Surface) -> Surface {
        var surface = given;
        surface.alpha = point.color.a + 0.3 * sin(20.0 * point.position.x);
        return surface;
      })"};
  for (const Shader& shader : {Shader{}, by_position}) {
    Scene scene;
    add(scene, quad({0, 0, -5}, {9, 0, 0}, {0, 9, 0}), {.unlit = true});
    add(scene, shards, {.alpha_mode = AlphaMode::mask, .double_sided = true, .unlit = true, .shader = shader});
    const Picture picture = draw(shared_renderer({}), scene, Camera{});
    EXPECT_TRUE(is_same(picture, {usual_size, std::vector(picture.pixels.size(), glm::vec3(1))})) << shader.wgsl;
  }
}

TEST(Renderer, DepthAndNormalsAtAnEdgeAreThoseOfOneSurface) {
  Scene scene;
  add(scene, quad({0, 0, -8}, {3, 1, 0}, {-1, 3, 0}));
  add(scene, quad({0, 0, -2}, {0.5F, 0.2F, 0}, {-0.2F, 0.5F, 0}));
  for (const glm::vec3 depth : draw(shared_renderer({}), scene, Camera{}, usual_size, {.show = Show::depth}).pixels) {
    ASSERT_TRUE(depth.r == 0 || std::abs(depth.r - 2) < 0.01 || std::abs(depth.r - 8) < 0.01) << depth.r;
  }
  add(scene, quad({1, 0, -4}, {0.5F, 0.2F, 0.5F}, {-0.2F, 0.5F, 0}));
  for (const glm::vec3 normal :
       draw(shared_renderer({}), scene, Camera{}, usual_size, {.show = Show::normals}).pixels) {
    ASSERT_TRUE(normal == glm::vec3(0) || std::abs(glm::length(normal) - 1) < 2e-3) << glm::length(normal);
  }
}

TEST(Renderer, HandsOverDepthInTheCamerasConvention) {
  const Scene scene = lit_wall();
  const Owned<WGPUTexture> target = float_target();
  const Owned<WGPUTexture> depth = ok(device().make_target(usual_size.x, usual_size.y, WGPUTextureFormat_Depth32Float));
  const auto middle_depth = [&](const Projection& projection) {
    ok(try_draw(shared_renderer({}), scene, {.texture = target.get(), .depth = depth.get()}, {.exposure = 1.0F},
                {.projection = projection}));
    float value = 0;
    std::memcpy(&value, &ok(device().read(depth.get()))[sizeof value * (33 * usual_size.x + 50)], sizeof value);
    return value;
  };
  EXPECT_NEAR(middle_depth(Perspective{.near_plane = 0.3F}), 0.1, 1e-6);
  EXPECT_NEAR(middle_depth(CustomProjection{glm::perspectiveRH_ZO(1.0F, 1.5F, 1.0F, 5.0F)}), 5.0 / 6, 1e-6);
}

TEST(Renderer, RefusesBadInputByNameAndStaysUsable) {
  Scene scene = lit_wall();
  Renderer& renderer = shared_renderer();
  const Owned<WGPUTexture> texture = float_target();
  const Target target{texture.get()};
  EXPECT_EQ(error_of(Renderer::create(device().get(), {.samples = 2})), "2 samples is neither 1 nor 4");
  EXPECT_THAT(error_of(Renderer::create(device().get(), {.culling = {.grid = {4096, 4096, 1}}})),
              HasSubstr("2097152 in all"));
  EXPECT_THAT(error_of(device().make_target(8193, 1, WGPUTextureFormat_RGBA8Unorm)),
              HasSubstr("8193x1 is outside the device's limit of 1 to 8192"));
  EXPECT_EQ(error_of(try_draw(renderer, scene, {})), "the target has no texture");
  EXPECT_EQ(error_of(try_draw(renderer, scene, {texture.get(), Viewport{100, 0, 2, 2}})),
            "viewport 2x2 at (100, 0) is past its texture's 101x67");
  EXPECT_THAT(error_of(try_draw(renderer, scene, {.texture = texture.get(), .depth = texture.get()})),
              HasSubstr("needs a depth format"));
  EXPECT_EQ(error_of(try_draw(renderer, scene, target, {.bloom = 2})), "bloom 2 is past the limit of 1");
  EXPECT_THAT(error_of(try_draw(renderer, scene, target, {.exposure = std::nanf("")})),
              HasSubstr("not a finite number"));
  EXPECT_FALSE(try_draw(renderer, scene, target, {}, {.world_from_view = glm::mat4(0)}));
  EXPECT_THAT(error_of(try_draw(renderer, scene, target, {.gpu_lights = {.count = 1}})), HasSubstr("need a buffer"));
  EXPECT_THAT(error_of(try_draw(renderer, scene, target, {.gpu_lights = {.count = Light::max_count}})),
              HasSubstr("past the limit of 2097152"));

  const ObjectHandle orphan = add(scene, floor(1));
  ok(try_draw(renderer, scene, target));
  ok(scene.materials.remove(scene.objects.find(orphan)->material));
  EXPECT_THAT(error_of(try_draw(renderer, scene, target)), HasSubstr("object 1: its material 1 was removed"));
  ok(scene.meshes.remove(scene.objects.find(orphan)->mesh));
  EXPECT_THAT(error_of(try_draw(renderer, scene, target)), HasSubstr("object 1: its mesh 1 was removed"));
  ok(scene.objects.remove(orphan));
  EXPECT_TRUE(matches_cpu(draw(renderer, scene, Camera{}), scene, Camera{}));
}

TEST(Renderer, DrawsThroughWhicheverViewTheHostKeeps) {
  Scene scene;
  add(scene, quad({0, 0, -2}, {9, 0, 0}, {0, 9, 0}), {.unlit = true});
  for (const float exposure : {0.25F, 0.5F}) {
    const Owned<WGPUTexture> target = ok(device().make_target(8, 8, WGPUTextureFormat_RGBA32Float));
    const Owned<WGPUTextureView> view(wgpuTextureCreateView(target.get(), nullptr));
    ok(device().submit([&](WGPUCommandEncoder encoder) {
      return shared_renderer().draw(encoder, scene, {}, {.texture = target.get(), .view = view.get()},
                                    {.exposure = exposure, .linear_output = true});
    }));
    EXPECT_EQ(read_picture(target.get()).mean(), glm::vec3(exposure));
  }
}

TEST(Renderer, AnEmptyViewportDrawsNothing) {
  const Owned<WGPUTexture> target = float_target();
  EXPECT_TRUE(try_draw(shared_renderer(), lit_wall(), {target.get(), Viewport{0, 0, 0, 9}}));
  EXPECT_EQ(read_picture(target.get()).lit_share(), 0);
}

TEST(Renderer, MemoryIsFlatOverTenThousandFramesOfEditsAndResizing) {
  Scene scene = lit_wall(0);
  Renderer renderer = ok(Renderer::create(
      device().get(), {.samples = 1, .culling = {Culling::none}, .specialisation = Specialisation::blocking}));
  const Owned<WGPUTexture> target = float_target({16, 16});
  Random random(9);
  std::array<std::uint64_t, 2> most_bytes{};
  for (std::uint32_t frame = 0; frame < 10'000; ++frame) {
    const LightHandle light = ok(scene.lights.add(PointLight{.position = random.direction(), .range = 3}));
    const ObjectHandle handle = add(scene, frame % 2 == 0 ? floor(1, -1) : box({glm::vec3(-2), glm::vec3(-1)}));
    ok(try_draw(renderer, scene, {target.get(), Viewport{0, 0, 1 + random.below(16), 1 + random.below(16)}},
                {.exposure = 1.0F, .linear_output = true}));
    ok(device().wait(2));
    const Object object = *scene.objects.find(handle);
    ok(scene.lights.remove(light));
    ok(scene.objects.remove(handle));
    ok(scene.meshes.remove(object.mesh));
    ok(scene.materials.remove(object.material));
    std::uint64_t& most = most_bytes[frame < 500 ? 0 : 1];
    most = std::max(most, renderer.resource_use().gpu_bytes);
  }
  EXPECT_LE(most_bytes[1], most_bytes[0]);
  EXPECT_EQ(scene.lights.slot_count(), 19);
  EXPECT_EQ(scene.meshes.slot_count(), 2);
}

TEST(Renderer, ALostDeviceIsReportedAndTheSceneDrawsOnAnother) {
  const Scene scene = lit_wall();
  {
    NativeDevice doomed = ok(NativeDevice::open());
    Renderer renderer = ok(Renderer::create(
        doomed.get(), {.samples = 1, .culling = {Culling::none}, .specialisation = Specialisation::blocking}));
    const Owned<WGPUTexture> target = ok(doomed.make_target(8, 8, WGPUTextureFormat_RGBA32Float));
    const auto frame = [&] {
      return doomed.submit([&](WGPUCommandEncoder encoder) {
        return renderer.draw(encoder, scene, {}, {target.get()}, {.exposure = 1.0F, .linear_output = true});
      });
    };
    ok(frame());
    ok(doomed.wait());
    wgpuDeviceDestroy(doomed.get());
    EXPECT_THAT(error_of(frame()), HasSubstr("the GPU device was lost"));
    EXPECT_FALSE(doomed.read(target.get()));
  }
  EXPECT_TRUE(matches_cpu(draw(scene, Camera{}), scene, Camera{}));
}

}  // namespace
}  // namespace farol::test
