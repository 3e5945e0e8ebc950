// The BVH and the maps are kept between frames, and a frame must not show it.

#include <glm/gtc/matrix_transform.hpp>

#include "scene/bent_mesh.hpp"
#include "shadows/yard.hpp"

namespace farol::test {
namespace {

/// The yard with one of everything that a shadow depends on, and random edits to it.
class Editor {
 public:
  explicit Editor(std::uint32_t seed) : random_(seed) {
    add_lamps(scene, 24);
    ok(scene.lights.add(DirectionalLight{.direction = {1, -2, 1}, .lux = 0.3F}));
    image_ = ok(scene.images.add(mask_image()));
    pose_ = ok(scene.poses.add(bent(0)));
    mesh_ = ok(scene.meshes.add(grid_of_slats()));
    material_ = ok(scene.materials.add(some_material()));
    ok(scene.objects.add({mesh_, material_}));
    ok(scene.objects.add(
        {ok(scene.meshes.add(ribbon(8))), {}, glm::scale(anywhere(), glm::vec3(2)), all_layers, pose_}));
  }

  void edit() {
    const ObjectHandle handle = scene.objects.handle_at(1 + random_.below(scene.objects.slot_count() - 1));
    const LightHandle lamp = scene.lights.handle_at(random_.below(scene.lights.slot_count()));
    const auto change_object = [&](const auto& change) {
      if (!handle) return;
      Object object = *scene.objects.find(handle);
      change(object);
      ok(scene.objects.set(handle, object));
    };
    const std::vector<std::function<void()>> edits{
        [&] { change_object([&](Object& object) { object.world_from_mesh = anywhere(); }); },
        [&] { change_object([&](Object& object) { object.casts_shadow = !object.casts_shadow; }); },
        [&] { change_object([&](Object& object) { object.layers = 1 + random_.below(3); }); },
        [&] { change_object([&](Object& object) { object.material = material_; }); },
        [&] { change_object([&](Object& object) { object.mesh = {}; }); },
        [&] { ok(scene.objects.add({scene.meshes.handle_at(2), material_, anywhere()})); },
        [&] { ok(handle ? scene.objects.remove(handle) : Status()); },
        [&] { ok(scene.poses.set(pose_, bent(random_.between(-1, 1)))); },
        [&] { ok(scene.meshes.set(mesh_, grid_of_slats())); },
        [&] { ok(scene.images.set(image_, mask_image())); },
        [&] { ok(scene.materials.set(material_, some_material())); },
        [&] { ok(scene.lights.add(some_lamp())); },
        [&] { ok(lamp ? scene.lights.set(lamp, some_lamp()) : Status()); },
        [&] { ok(lamp ? scene.lights.remove(lamp) : Status()); },
        [&] { camera = look_at(random_.within({{-9, 4, 5}, {9, 9, 13}}), random_.direction()); }};
    edits[random_.below(static_cast<std::uint32_t>(edits.size()))]();
  }

  Scene scene = yard();
  Camera camera = over_yard();

 private:
  glm::mat4 anywhere() { return glm::translate(glm::mat4(1), random_.within({{-6, 1, -6}, {6, 2, 6}})); }

  AnyLight some_lamp() {
    return SpotLight{.position = random_.within({{-8, 2, -8}, {8, 5, 8}}),
                     .candela = 40,
                     .range = random_.between(4, 12),
                     .outer_angle = random_.between(0.5F, 3),
                     .layers = static_cast<LayerMask>(1 + random_.below(3)),
                     .casts_shadow = random_.below(5) > 0};
  }

  Image mask_image() {
    Image image{4, 1, std::vector<std::uint8_t>(16, 255)};
    for (std::size_t texel = 0; texel < 4; ++texel) image.rgba[4 * texel + 3] = random_.below(256);
    return image;
  }

  Material some_material() {
    constexpr std::array modes{AlphaMode::mask, AlphaMode::mask, AlphaMode::opaque, AlphaMode::blend};
    const Shader stripes{R"(fn material_surface(point: SurfacePoint, given: Surface) -> Surface {
      var surface = given;
      surface.alpha *= 0.7 + 0.3 * sin(3.0 * point.position.x);
      return surface;
    })"};
    return {.base_color_texture = {image_},
            .alpha_mode = modes[random_.below(4)],
            .alpha_cutoff = random_.between(0.2F, 0.8F),
            .shader = random_.below(3) == 0 ? stripes : Shader()};
  }

  /// Large enough to be drawn in parts.
  Mesh grid_of_slats() {
    Mesh mesh;
    for (int i = 0; i < 200; ++i) {
      const Mesh slat = quad(random_.within({{-7, 1, -7}, {7, 2, 7}}), {0.4F, 0, 0}, {0, 0, -0.2F});
      for (const std::uint32_t index : slat.indices) {
        mesh.positions.push_back(slat.positions[index]);
        mesh.uv0.push_back(slat.uv0[index]);
      }
    }
    return mesh;
  }

  Random random_;
  ImageHandle image_;
  PoseHandle pose_;
  MeshHandle mesh_;
  MaterialHandle material_;
};

/// A copy is another scene to a renderer, which so draws every map anew.
Picture draw_afresh(const Scene& scene, const Camera& camera, const DrawOptions& options = {}) {
  RendererOptions other = small_maps;
  ++other.shadow_bytes;
  return draw_with_shadows(shared_renderer(other), Scene(scene), camera, usual_size, options);
}

TEST(ShadowCache, GivesTheFreshPictureAfterAnyEdits) {
  for (const std::uint32_t seed : {1, 2}) {
    Editor editor(seed);
    for (int step = 0; step < 40; ++step) {
      editor.edit();
      // A frame without shadows must not hide an edit from the next.
      if (step % 7 == 3) {
        draw(shared_renderer(small_maps), editor.scene, editor.camera);
        editor.edit();
      }
      // The lamps that an edit touches go without maps for some frames, which a fresh renderer cannot know.
      for (int frame = 0; frame < 8; ++frame) draw_shadowed(editor.scene, editor.camera);
      ASSERT_TRUE(is_nearly_same(draw_shadowed(editor.scene, editor.camera), draw_afresh(editor.scene, editor.camera)))
          << "seed " << seed << ", step " << step;
    }
  }
}

TEST(ShadowCache, LeavesTheBvhGivingWhatAFreshOneGivesAfterAnyEdits) {
  Editor editor(4);
  RendererOptions other = small_maps;
  ++other.shadow_bytes;
  for (int step = 0; step < 40; ++step) {
    for (int i = 0; i <= step % 3; ++i) editor.edit();
    Scene copy = editor.scene;
    ASSERT_TRUE(is_same(draw_by_rays(editor.scene, editor.camera), draw_by_rays(copy, editor.camera, other)))
        << "step " << step;
  }
}

TEST(ShadowCache, GivesTheSameBitsWhenAskedToBeRepeatable) {
  const DrawOptions options{.repeatable = true};
  Editor editor(3);
  for (int step = 0; step < 15; ++step) {
    editor.edit();
    ASSERT_TRUE(draw_with_shadows(shared_renderer(small_maps), editor.scene, editor.camera, usual_size, options) ==
                draw_afresh(editor.scene, editor.camera, options))
        << "step " << step;
  }
}

TEST(ShadowCache, RedrawsOnlyWhatAnEditTouches) {
  Scene scene = yard();
  add_lamps(scene, 300);
  const ObjectHandle pebble = add(scene, box({glm::vec3(0), glm::vec3(0.1F)}));
  Camera camera = over_yard();
  const auto faces_drawn = [&] {
    draw_shadowed(scene, camera);
    return shared_renderer(small_maps).resource_use().shadow_faces_drawn;
  };
  const std::uint32_t all = faces_drawn();
  EXPECT_GT(all, 500);
  EXPECT_EQ(faces_drawn(), 0);

  Object object = *scene.objects.find(pebble);
  ok(scene.objects.set(pebble, object));
  ok(scene.materials.set(object.material, plain({1, 0, 0})));
  Light light = scene.lights.slots()[0];
  light.intensity *= 2;
  ok(scene.lights.set(scene.lights.handle_at(0), light));
  EXPECT_EQ(faces_drawn(), 0) << "no shadow has changed";

  object.world_from_mesh[3].x = 0.2F;
  ok(scene.objects.set(pebble, object));
  // The lamps near it use rays until it has come to rest.
  std::uint32_t after_moving = 0;
  for (int frame = 0; frame < 10; ++frame) after_moving += faces_drawn();
  EXPECT_GT(after_moving, 0);
  EXPECT_LT(after_moving, all / 20);

  camera.world_from_view[3].x += 0.02F;
  EXPECT_LT(faces_drawn(), all / 20);
}

TEST(ShadowCache, ServesSeveralViewsInOneSubmit) {
  Scene scene = yard();
  add_lamps(scene, 64);
  const std::array cameras{over_yard(), look_at({-8, 3, 0}, {0, 0, -4})};
  const Owned<WGPUTexture> target =
      ok(device().make_target(2 * usual_size.x, usual_size.y, WGPUTextureFormat_RGBA32Float));
  const auto area_of = [](std::uint32_t view) { return Viewport{view * usual_size.x, 0, usual_size.x, usual_size.y}; };
  const DrawOptions options{.exposure = 1, .linear_output = true};
  ok(device().submit([&](WGPUCommandEncoder encoder) {
    ok(shared_renderer(small_maps).draw(encoder, scene, cameras[0], {target.get(), area_of(0)}, options));
    return shared_renderer(small_maps).draw(encoder, scene, cameras[1], {target.get(), area_of(1)}, options);
  }));
  const Picture both = read_picture(target.get());
  for (const std::uint32_t view : {0, 1}) {
    EXPECT_TRUE(is_nearly_same(both.cropped(area_of(view)), draw_afresh(scene, cameras[view])));
  }
}

}  // namespace
}  // namespace farol::test
