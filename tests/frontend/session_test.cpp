#include "frontend/session.hpp"

#include <algorithm>

#include "io/wall.hpp"
#include "support/pictures.hpp"

namespace farol::test {
namespace {

using frontend::Control;
using frontend::Seconds;
using testing::HasSubstr;

frontend::Request small_request() {
  frontend::Request request{.size = {48, 32}};
  request.renderer.samples = 1;
  return request;
}

class Session : public testing::Test {
 protected:
  Session() { open(wall()); }

  void open(const GltfBuilder& file, std::string_view name = "wall.glb") {
    session.show(try_load_subject(session.request_for(folder.write(name, file.glb()))));
  }

  /// A tick of a tenth of a second, in which the GPU takes `step_time` for a step. Returns whether there was one.
  bool tick() {
    now += Seconds(0.1);
    if (!session.update(now)) return false;
    run([&](WGPUCommandEncoder encoder) { session.record(encoder, now); });
    session.submitted();
    ok(device().wait());
    session.finished(now += step_time);
    return true;
  }

  Picture settle() {
    for (int i = 0; i < 100 && !session.is_settled(); ++i) tick();
    EXPECT_TRUE(session.is_settled()) << session.message();
    return read_picture(session.texture());
  }

  Control control(std::string_view key) {
    const std::vector<Control> all = session.controls();
    return all.at(std::ranges::find(all, key, &Control::key) - all.begin());
  }

  void choose(std::string_view key, std::string_view name) {
    const std::vector<std::string> names = control(key).names;
    session.set(key, std::ranges::find(names, name) - names.begin());
    EXPECT_EQ(names.at(control(key).stop), name);
  }

  void add_lights(std::string_view count) {
    for (std::uint32_t stop = 0; stop < 99 && control("scatter-lights").text != count; ++stop)
      session.set("scatter-lights", stop);
    EXPECT_EQ(control("scatter-lights").text, count);
  }

  TemporaryFolder folder;
  frontend::Request request = small_request();
  frontend::Session session{device().get(), true, request};
  Seconds now{0};
  Seconds step_time{0};
};

float largest_difference(const Picture& a, const Picture& b) {
  float largest = 0;
  for (std::size_t i = 0; i < a.pixels.size(); ++i)
    largest = std::max(largest, glm::distance(a.pixels[i], b.pixels.at(i)));
  return largest;
}

TEST_F(Session, DrawsWhatTheRendererDoesAndThenRests) {
  const Picture picture = settle();
  const frontend::Subject& subject = *session.subject();
  EXPECT_EQ(picture, draw_into(WGPUTextureFormat_RGBA8Unorm, shared_renderer(request.renderer), subject.scene,
                               subject.camera, request.size, {}));
  EXPECT_GT(picture.middle().r, 50);
  EXPECT_FALSE(tick());
  session.resize({20, 30});
  EXPECT_EQ(settle().size, glm::uvec2(20, 30));
}

TEST_F(Session, TheLightsSliderIsLogarithmicUpToAMillion) {
  const std::uint32_t last = control("scatter-lights").stop_count - 1;
  for (const auto& [stop, text] : {std::pair(0U, "0"), {1U, "1"}, {last / 2, "1,000"}, {last, "1,000,000"}}) {
    session.set("scatter-lights", stop);
    EXPECT_EQ(control("scatter-lights").text, text);
  }
  session.set("scatter-lights", last + 1);
  EXPECT_EQ(control("scatter-lights").stop, last);
}

TEST_F(Session, EveryStrategyGivesThePictureAndTheScenesOwnLightsStay) {
  const Picture plain = settle();
  add_lights("300");
  const Picture lit = settle();
  EXPECT_GT(largest_difference(lit, plain), 20);
  for (const std::string& strategy : control("culling").names) {
    choose("culling", strategy);
    EXPECT_LT(largest_difference(settle(), lit), 2) << strategy;
  }
  add_lights("0");
  EXPECT_LT(largest_difference(settle(), plain), 2);
}

TEST_F(Session, EveryControlReachesTheFrame) {
  settle();
  const float measured = *session.frames().readings().exposure;
  session.set("auto-exposure", 0);
  session.set("msaa", 1);
  session.set("prepass", 0);
  session.set("shadows", 0);
  session.set("bloom", 1);
  choose("tonemap", "agx");
  choose("show", "normals");
  choose("camera", "away");
  EXPECT_EQ(settle().middle(), glm::vec3(0));
  const auto& [camera, renderer, options, size] = session.frames().picture();
  EXPECT_EQ(options.exposure, measured);
  EXPECT_TRUE(renderer.samples == 4 && !renderer.prepass && !options.shadows && options.bloom > 0 &&
              options.tone_mapper == ToneMapper::agx && options.show == Show::normals);
}

TEST_F(Session, AnotherSceneResetsOnlyTheSettingsThatScenesBring) {
  session.set("bloom", 3);
  session.set("shadows", 0);
  session.set("auto-exposure", 0);
  choose("tonemap", "agx");
  open(wall(), "other.glb");
  const DrawOptions& options = session.settings().draw;
  EXPECT_EQ(options.bloom, 0);
  EXPECT_FALSE(options.shadows);
  EXPECT_FALSE(options.exposure);
  EXPECT_EQ(options.tone_mapper, ToneMapper::agx);
}

TEST_F(Session, EveryLabelledSettingHasARowThatReachesEachOfItsStops) {
  request.give(frontend::setting_named("ambient"), "1");
  request.give(frontend::setting_named("background"), "transparent");
  request.scene = folder.write("wall.glb", wall().glb());
  session.show(try_load_subject(request));
  for (const frontend::Setting& setting : frontend::all_settings()) {
    if (setting.label.empty()) continue;
    ASSERT_EQ(control(setting.name).stop_count, setting.value.stops.size()) << setting.name;
    for (std::uint32_t stop = 0; stop < setting.value.stops.size(); ++stop) {
      session.set(setting.name, stop);
      EXPECT_EQ(control(setting.name).stop, stop) << setting.name;
      EXPECT_EQ(setting.value.format(session.settings()), setting.value.stops[stop]);
    }
  }
}

TEST_F(Session, MovingLightsAreDrawnAtEveryTickUntilPausedAndKeepTheirPlacesBetweenGpuAndCpu) {
  add_lights("300");
  const Picture at_rest = settle();
  session.set("moving", 1);
  for (int i = 0; i < 4; ++i) EXPECT_TRUE(tick());
  session.key("Space", true);
  const Picture on_gpu = settle();
  EXPECT_FALSE(tick());
  EXPECT_GT(largest_difference(on_gpu, at_rest), 5);
  choose("culling", "object");
  EXPECT_LT(largest_difference(settle(), on_gpu), 2);
  session.set("moving", 0);
  EXPECT_LT(largest_difference(settle(), at_rest), 2);
}

TEST_F(Session, PlaysAnAnimationInALoop) {
  open(wall().floats("SCALAR", {0, 1}).floats("VEC3", {0, 0, 0, 0, 0, 1}).add("animations", R"("name":"back",
      "samplers":[{"input":1,"output":2}],"channels":[{"sampler":0,"target":{"node":1,"path":"translation"}}])"));
  for (int i = 0; i < 14; ++i) tick();
  EXPECT_NEAR(session.camera().world_from_view[3].z, 0.3, 1e-3);
  choose("animation", "none");
  settle();
  EXPECT_EQ(session.camera().world_from_view[3].z, 0);
  EXPECT_FALSE(tick());
}

TEST_F(Session, AClickNamesTheLightsOfItsPixel) {
  session.pointer_down(0, {0.5, 0.5}, false);
  session.pointer_up(0);
  settle();
  const frontend::Table table = session.picked_lights();
  ASSERT_EQ(table.size(), 2);
  EXPECT_EQ(table[0].label, "1 light reaches it");
  EXPECT_EQ(table[1].label, "Desk \"lamp\"");
  EXPECT_NEAR(std::stod(table[1].value), 1, 0.01) << "4 candela from 2 m";
  session.key("Escape", true);
  settle();
  EXPECT_TRUE(session.picked_lights().empty());
}

TEST_F(Session, StatisticsComeOnlyWhenWantedAndLeaveThePicture) {
  add_lights("300");
  const Picture picture = settle();
  for (int i = 0; i < 20; ++i) EXPECT_FALSE(tick());
  session.wants_statistics = true;
  for (int i = 0; i < 20; ++i) tick();
  ASSERT_TRUE(session.frames().has_statistics());
  const Statistics& statistics = *session.frames().readings().statistics;
  EXPECT_EQ(statistics.lights, 301);
  EXPECT_GT(statistics.reaching_per_pixel, 2);
  EXPECT_EQ(statistics.overdraw, 1);
  EXPECT_EQ(read_picture(session.texture()), picture);
  EXPECT_FALSE(tick());
}

TEST_F(Session, ASceneThatCannotBeLoadedOrDrawnLeavesTheLastOne) {
  session.wheel(2);
  const Picture picture = settle();
  open(with_triangle().indices({0, 1, 7}).show(R"("attributes":{"POSITION":0},"indices":1)"), "bad.glb");
  EXPECT_THAT(session.message(), HasSubstr("index 7 is past its 3 vertices"));
  EXPECT_EQ(session.scene_name(), "wall.glb");

  frontend::Subject undrawable = load_subject(session.request_for(folder.write("dark.glb", wall().glb())));
  undrawable.options.ambient_nits = -1;
  session.show(std::move(undrawable));
  EXPECT_EQ(settle(), picture);
  EXPECT_THAT(session.message(), HasSubstr("dark.glb: ambient light"));
  EXPECT_EQ(session.scene_name(), "wall.glb");
}

TEST_F(Session, ASlowFrameGoesInStripsAndOneThatWouldHangIsRefused) {
  // The wall is out of view, so that the frame only seems slow.
  choose("camera", "away");
  choose("culling", "none");
  add_lights("1,000,000");
  session.resize({200, 16});
  step_time = Seconds(5);
  int steps = 0;
  while (tick()) ++steps;
  EXPECT_EQ(steps, 4);

  choose("culling", "grid");
  EXPECT_FALSE(tick());
  EXPECT_THAT(session.message(), HasSubstr("grid would take seconds to assign 1,000,001 lights"));
  add_lights("0");
  EXPECT_TRUE(tick());
  EXPECT_EQ(session.message(), "");
}

}  // namespace
}  // namespace farol::test
