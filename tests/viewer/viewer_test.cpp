// The viewer in a real window, with real events. Its pictures are held against those of `farol render`.

#include <chrono>
#include <format>
#include <functional>
#include <iostream>
#include <thread>

#include "cli/program.hpp"
#include "io/wall.hpp"
#include "viewer/screen.hpp"

namespace farol::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;

bool eventually(const std::function<bool()>& holds) {
  const auto deadline = std::chrono::steady_clock::now() + std::chrono::minutes(2);
  for (; !holds(); std::this_thread::sleep_for(std::chrono::milliseconds(100))) {
    if (std::chrono::steady_clock::now() > deadline) return false;
  }
  return true;
}

/// The share of an area's pixels that differ by more than rounding; 1 for pictures of different sizes.
double difference(const Image& a, const Image& b, glm::uvec2 low = {0, 0}, glm::uvec2 high = glm::uvec2(9999)) {
  if (a.width != b.width || a.height != b.height) return 1;
  high = glm::min(high, {a.width, a.height});
  double differing = 0;
  for (std::uint32_t y = low.y; y < high.y; ++y) {
    for (std::uint32_t x = low.x; x < high.x; ++x) {
      const auto off = [&, at = 4 * (y * a.width + x)](int channel) {
        return std::abs(a.rgba[at + channel] - b.rgba[at + channel]) > 2;
      };
      differing += off(0) || off(1) || off(2);
    }
  }
  return differing / ((high.x - low.x) * (high.y - low.y));
}

class Viewer : public Program {
 protected:
  void SetUp() override {
    if (!VirtualScreen::is_available()) {
      std::cout << "Xvfb or xdotool is missing, so the viewer's window is not tested\n";
      GTEST_SKIP();
    }
    screen.emplace(1000, 700);
    folder.write("wall.glb", wall().glb());
  }

  Image render(const std::string& more = "", const std::string& scene = "wall.glb") {
    must(std::format("render {} {} {} -o expected.png", scene, options, more));
    return decoded_image(contents("expected.png"));
  }

  void launch(const std::string& more) {
    viewer.emplace(std::format("cd '{}' && {} '{}' view wall.glb {} {} 2>messages", (folder / ".").string(),
                               screen->environment(), FAROL_PROGRAM, options, more));
  }

  /// Returns once the window shows the picture under its panel.
  void start(const std::string& more = "") {
    picture = render();
    launch(more);
    ASSERT_TRUE(eventually([&] { return difference(screen->grab(), picture, {0, 596}) == 0; })) << contents("messages");
    screen->xdotool("mousemove 400 560");
  }

  bool comes_to_show(const Image& expected) {
    return eventually([&] { return difference(screen->grab(), expected) == 0; });
  }
  bool comes_to_differ(double share, glm::uvec2 low = {0, 0}, glm::uvec2 high = glm::uvec2(9999)) {
    return eventually([&] { return difference(screen->grab(), picture, low, high) > share; });
  }
  void hide_panel() {
    screen->xdotool("key h");
    ASSERT_TRUE(comes_to_show(picture));
  }
  int close() {
    screen->xdotool("key ctrl+q");
    return viewer->wait();
  }

  const std::string options = "--size 800x600 --msaa 1 --scatter-lights 100";
  std::optional<VirtualScreen> screen;
  std::optional<Process> viewer;
  Image picture;
};

TEST_F(Program, WithoutADisplayViewPointsToRender) {
  unsetenv("DISPLAY");
  unsetenv("WAYLAND_DISPLAY");
  const Outcome outcome = farol("view demo:atrium");
  EXPECT_EQ(outcome.status, 1);
  EXPECT_THAT(outcome.messages, AllOf(HasSubstr("needs a display"), HasSubstr("farol render")));
  EXPECT_EQ(farol("view demo:atrium --msaa 3").status, 2);
}

TEST_F(Viewer, ShowsThePictureOfRenderAtAnySizeAndSavesIt) {
  ASSERT_NO_FATAL_FAILURE(start());
  EXPECT_EQ(screen->title(), "wall.glb - farol");
  EXPECT_TRUE(comes_to_differ(0.9, {20, 20}, {270, 400})) << "the panel";
  folder.write("farol-0001.png", "precious");
  screen->xdotool("key p");
  ASSERT_TRUE(eventually([&] { return std::filesystem::exists(folder / "farol-0002.png"); }));
  EXPECT_EQ(difference(decoded_image(contents("farol-0002.png")), picture), 0);
  EXPECT_EQ(contents("farol-0001.png"), "precious");

  screen->xdotool("key h");
  screen->resize(451, 633);
  EXPECT_TRUE(comes_to_show(render("--size 451x633")));
  EXPECT_EQ(close(), 0) << contents("messages");
}

TEST_F(Viewer, TheMouseAndTheKeysMoveTheCameraAndRResetsIt) {
  ASSERT_NO_FATAL_FAILURE(start());
  ASSERT_NO_FATAL_FAILURE(hide_panel());
  for (const char* events : {"mousemove 400 300 mousedown 1 mousemove 480 330 mouseup 1",
                             "mousemove 400 300 mousedown 3 mousemove 600 300 mouseup 3", "click --repeat 4 4",
                             "keydown w", "key f keydown Left"}) {
    screen->xdotool(events);
    ASSERT_TRUE(comes_to_differ(0.1)) << events;
    screen->xdotool("keyup w keyup Left");
    // An event of the mouse reaches the camera a frame after a key does.
    ASSERT_TRUE(eventually([&] {
      screen->xdotool("key r sleep 0.5");
      return difference(screen->grab(), picture) == 0;
    })) << events;
  }
}

TEST_F(Viewer, ThePanelSetsTheViewAndAMillionLights) {
  ASSERT_NO_FATAL_FAILURE(start("--stats stats.json"));
  screen->xdotool("mousemove 190 280 click 1");
  ASSERT_TRUE(comes_to_differ(0.9, {20, 20}, {270, 400}));
  // The last of the menu's views.
  screen->xdotool("sleep 1 mousemove 190 414 click 1");
  const Image normals = render("--show normals");
  ASSERT_TRUE(eventually([&] { return difference(screen->grab(), normals, {0, 596}) == 0; }));

  screen->xdotool("mousemove 200 92 mousedown 1 sleep 0.3 mousemove 700 92 sleep 0.3 mouseup 1");
  // Its grip is then at the right end.
  ASSERT_TRUE(eventually([&] { return screen->grab().rgba[4 * (92 * 800 + 265)] > 128; }));
  screen->xdotool("key h");
  EXPECT_TRUE(comes_to_show(normals)) << "a drag that starts on the panel leaves the camera alone";
  ASSERT_EQ(close(), 0) << contents("messages");
  EXPECT_THAT(contents("stats.json"), HasSubstr("\"lights\":1000001,"));
}

TEST_F(Viewer, AClickMarksAPixelAndListsItsLights) {
  ASSERT_NO_FATAL_FAILURE(start());
  ASSERT_NO_FATAL_FAILURE(hide_panel());
  screen->xdotool("mousemove 300 400 click 1");
  EXPECT_TRUE(comes_to_differ(0.3, {293, 393}, {307, 407})) << "the mark";
  EXPECT_TRUE(comes_to_differ(0.9, {530, 60}, {780, 130})) << "five rows or more";
  screen->xdotool("key Escape");
  EXPECT_TRUE(comes_to_show(picture));
}

TEST_F(Viewer, OpensADroppedFileAndKeepsItsSceneIfThatFails) {
  ASSERT_NO_FATAL_FAILURE(start());
  ASSERT_NO_FATAL_FAILURE(hide_panel());
  screen->drop(folder.write("bad.glb", "glTF, but not really"));
  EXPECT_TRUE(eventually([&] { return contents("messages").find("bad.glb: ") != std::string::npos; }));
  EXPECT_TRUE(eventually([&] {
    const Image shown = screen->grab();
    const std::uint8_t* notice = &shown.rgba[4 * (582 * 800 + 400)];
    return notice[0] > 120 && notice[1] < 30 && difference(shown, picture, {0, 0}, {800, 500}) == 0;
  })) << "a red notice under the same picture";
  EXPECT_EQ(screen->title(), "wall.glb - farol");

  screen->drop(folder.write("sun.glb", wall(R"("type":"directional","color":[0,0.3,1],"intensity":40)").glb()));
  const Image sunlit = render("", "sun.glb");
  EXPECT_GT(difference(sunlit, picture), 0.5);
  EXPECT_TRUE(comes_to_show(sunlit));
  EXPECT_EQ(screen->title(), "sun.glb - farol");
}

TEST_F(Viewer, TimesFramesAndCloses) {
  launch("--frames 3 >times.json");
  ASSERT_EQ(viewer->wait(), 0) << contents("messages");
  EXPECT_THAT(contents("times.json"),
              testing::ContainsRegex(R"(^."first_picture_ms":[0-9.]+,"frame_ms":[0-9.]+,"frames":3)"));
}

TEST_F(Viewer, ThePanelGrowsWithTheScreensDensity) {
  screen->set_dpi(192);
  ASSERT_NO_FATAL_FAILURE(start());
  EXPECT_TRUE(comes_to_differ(0.9, {300, 30}, {500, 500})) << "at 96 dpi the picture shows between the panels";
}

}  // namespace
}  // namespace farol::test
