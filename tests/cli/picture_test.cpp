#include "cli/program.hpp"

namespace farol::test {
namespace {

using testing::HasSubstr;
using testing::Not;

/// A white triangle without lights, which covers the picture's middle and not its first pixel.
class Picture : public Program {
 protected:
  Picture() { folder.write("model.glb", with_material("").glb()); }

  const std::string render = "render model.glb --size 9x9 --eye=0.3,0.3,2 --target=0.3,0.3,0 -o out.exr ";

  [[nodiscard]] glm::vec4 pixel(std::size_t x, std::size_t y) const {
    const HdrImage image = exr("out.exr");
    const std::size_t first = 4 * (y * image.width + x);
    return {image.rgba.at(first), image.rgba.at(first + 1), image.rgba.at(first + 2), image.rgba.at(first + 3)};
  }
};

TEST_F(Picture, TheStudioLightsASceneWithoutLightsAndSaysSo) {
  EXPECT_THAT(must(render).messages, HasSubstr("the studio is lighting it"));
  EXPECT_GT(pixel(4, 4).g, 0.5);
  EXPECT_EQ(pixel(0, 0), glm::vec4(0, 0, 0, 1));
  EXPECT_THAT(must(render + "--environment none").messages, Not(HasSubstr("studio")));
  EXPECT_EQ(pixel(4, 4), glm::vec4(0, 0, 0, 1));
}

TEST_F(Picture, AnEnvironmentFileLightsItBeforeAnyBackground) {
  ASSERT_TRUE(write_exr(folder / "sky.exr", {1, 1, {2e6F, 1e6F, 5e5F, 1}}));
  must(render + "--environment sky.exr --background environment");
  EXPECT_TRUE(is_near(pixel(0, 0), {2e6F, 1e6F, 5e5F, 1}, 6e3));
  must(render + "--environment sky.exr --background transparent");
  EXPECT_EQ(pixel(0, 0), glm::vec4(0));
  EXPECT_TRUE(is_near(pixel(4, 4), {2e6F, 1e6F, 5e5F, 1}, 6e3));
  EXPECT_EQ(pixel(4, 4).a, 1);
}

TEST_F(Picture, AMissingFileIsStatus1AndAnUnknownChoiceStatus2) {
  for (const std::string option : {"--environment", "--variant", "--scene", "--animation"}) {
    const Outcome outcome = farol(render + option + " dusk");
    EXPECT_EQ(outcome.status, option == "--environment" ? 1 : 2) << option;
    EXPECT_THAT(outcome.messages, HasSubstr("dusk"));
  }
}

}  // namespace
}  // namespace farol::test
