#include <format>

#include "cli/program.hpp"

namespace farol::test {
namespace {

namespace fs = std::filesystem;
using testing::HasSubstr;

/// A floor under 100 lamps that turn a quarter, and dim to a tenth, within a second.
GltfBuilder carousel() {
  GltfBuilder file;
  file.floats("VEC3", {-9, 0, -9, 0, 0, 9, 9, 0, -9})
      .floats("SCALAR", {0, 1})
      .floats("VEC4", {0, 0, 0, 1, 0, 1, 0, 1})
      .floats("SCALAR", {10, 1})
      .show(R"("attributes":{"POSITION":0})")
      .set("extensions", R"({"KHR_lights_punctual":{"lights":[{"type":"point","range":20}]}})")
      .add("animations", R"("name":"turn",
          "samplers":[{"input":1,"output":2},{"input":1,"output":3}],
          "channels":[{"sampler":0,"target":{"node":101,"path":"rotation"}},
                      {"sampler":1,"target":{"path":"pointer","extensions":{"KHR_animation_pointer":
                          {"pointer":"/extensions/KHR_lights_punctual/lights/0/intensity"}}}}])");
  std::string children;
  for (int lamp = 0; lamp < 100; ++lamp) {
    file.add("nodes", std::format(R"("translation":[{},1,{}],"extensions":{{"KHR_lights_punctual":{{"light":0}}}})",
                                  lamp % 10 - 4, lamp / 10 - 5));
    children += std::format("{}{}", lamp == 0 ? "" : ",", lamp + 1);
  }
  return file.add("nodes", R"("children":[)" + children + "]");
}

/// A floor and an unlit line, under a lamp that goes from `first_candela` to 5,000 after 8 of 10 seconds.
GltfBuilder late_lamp(float first_candela) {
  GltfBuilder file;
  file.floats("VEC3", {-9, 0, -9, 0, 0, 9, 9, 0, -9})
      .floats("SCALAR", {0, 8, 10})
      .floats("SCALAR", {first_candela, 5000, 5000})
      .floats("VEC3", {-2, 1, 0, 2, 1, 0})
      .show(R"("attributes":{"POSITION":0},"material":0},{"attributes":{"POSITION":3},"mode":1)")
      .add("materials", R"("pbrMetallicRoughness":{"metallicFactor":0})")
      .set("extensions", R"({"KHR_lights_punctual":{"lights":[{"type":"point"}]}})")
      .add("animations", R"("samplers":[{"input":1,"output":2,"interpolation":"STEP"}],
          "channels":[{"sampler":0,"target":{"path":"pointer","extensions":{"KHR_animation_pointer":
                          {"pointer":"/extensions/KHR_lights_punctual/lights/0/intensity"}}}}])");
  return file.add("nodes", R"("translation":[0,4,0],"extensions":{"KHR_lights_punctual":{"light":0}})");
}

class Sequence : public Program {
 protected:
  Sequence() { folder.write("show.glb", carousel().glb()); }

  Outcome render(const std::string& arguments) { return must("render show.glb --size 192x144 --msaa 1 " + arguments); }
};

TEST_F(Sequence, ASplitRangeGivesTheSameFrames) {
  for (const std::string_view type : {"png", "exr"}) {
    const auto run = [&](std::string_view range, std::string_view name) {
      return render(std::format("--moving --eye=0,6,1 --turntable 9 --fps 30 --sequence {} -o '{}##.{}'", range, name,
                                type))
          .messages;
    };
    EXPECT_EQ(run("0:5", "whole"), run("5:5", "part")) << "the exposure";
    const auto frame = [&](std::string_view name) { return contents(std::format("{}.{}", name, type)); };
    EXPECT_FALSE(frame("whole04").empty());
    EXPECT_TRUE(frame("whole04") != frame("whole05"));
    EXPECT_TRUE(frame("whole05") == frame("part05")) << type;
  }
}

TEST_F(Sequence, OneThatStartsDarkIsExposedForItsLitFrames) {
  const auto exposure = [&](const std::string& options) {
    const std::string messages = must("render late.glb --size 320x180 --msaa 1 --eye=0,6,1 " + options).messages;
    return std::stod(messages.substr(messages.find("exposure ") + 9));
  };
  for (const float first_candela : {0.0F, 5.0F}) {
    folder.write("late.glb", late_lamp(first_candela).glb());
    EXPECT_NEAR(exposure("--fps 1 --sequence 0:0 -o 'frame#.png'") / exposure("--time 9 -o lit.png"), 1, 0.03)
        << first_candela;
  }
}

TEST_F(Sequence, AFrameIsThePictureOfItsMoment) {
  render("--exposure 0.1 --turntable 2 --time 0.25 --fps 400 --sequence 100:100 -o 'frame#.png'");
  render("--exposure 0.1 --turntable 2 --time 2.5 --loop --animation turn -o still.png");
  EXPECT_FALSE(contents("still.png").empty());
  EXPECT_TRUE(contents("frame100.png") == contents("still.png"));
}

TEST_F(Sequence, APictureOfNoMomentShowsTheRestPose) {
  // The lamps have 1 cd in the file, and 10 at the start of the animation.
  const auto brightness = [&](const std::string& options) {
    render("--eye=0,6,1 -o still.exr " + options);
    const std::vector<float> rgba = exr("still.exr").rgba;
    return rgba[rgba.size() / 2 + 4 * 96];
  };
  EXPECT_NEAR(brightness("--time 0") / brightness(""), 10, 0.02);
}

TEST_F(Sequence, StopsAtAFrameThatCannotBeWritten) {
  fs::create_directory(folder / "frame1.png");
  const Outcome outcome = farol("render show.glb --size 128x96 --msaa 1 --sequence 0:99 -o 'frame#.png'");
  EXPECT_EQ(outcome.status, 1);
  EXPECT_THAT(outcome.messages, HasSubstr("frame1.png"));
  EXPECT_FALSE(fs::exists(folder / "frame99.png"));
}

TEST_F(Sequence, BadUsageNamesTheChoices) {
  const std::vector<std::pair<std::string, std::string>> cases{
      {"--sequence 0:1", "needs #### in the output's name"},
      {"--sequence 5:4", "ends before it starts"},
      {"--sequence 0:0 --fps 0", R"("0" is not a number from 0.001)"},
      {"--fps 24", "--fps requires --sequence"},
      {"--turntable nan", R"("nan" is not a number)"},
      {"--animation run", R"(there is no animation "run"; the scene has 1 animation: 0 "turn")"}};
  for (const auto& [arguments, message] : cases) {
    const Outcome outcome = farol("render show.glb -o out.png " + arguments);
    EXPECT_EQ(outcome.status, 2) << arguments;
    EXPECT_THAT(outcome.messages, HasSubstr(message));
  }
}

}  // namespace
}  // namespace farol::test
