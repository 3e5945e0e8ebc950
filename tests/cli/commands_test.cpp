#include <rapidjson/document.h>

#include <format>
#include <numbers>
#include <sstream>

#include "cli/program.hpp"
#include "io/wall.hpp"

namespace farol::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

float middle_of(const HdrImage& image) {
  return image.rgba[4 * (std::size_t{image.height} / 2 * image.width + image.width / 2)];
}

rapidjson::Document parse(const std::string& json) {
  rapidjson::Document document;
  EXPECT_FALSE(document.Parse(json.c_str()).HasParseError()) << json;
  return document;
}

void expect_statistics_keys(const rapidjson::Document& json) {
  for (const char* key :
       {"lights", "visible_lights", "listed_per_pixel", "reaching_per_pixel", "longest_list", "fallback_share",
        "overdraw", "list_bytes", "gpu_bytes", "pipelines", "shadowed_lights", "unshadowed_lights"}) {
    EXPECT_TRUE(json.HasMember(key) && json[key].IsNumber()) << key;
  }
}

TEST_F(Program, RendersADemoToAPng) {
  must("render demo:atrium --size 160x90 -o 'a b.PNG'");
  EXPECT_TRUE(contents("a b.PNG").starts_with("\x89PNG"));
  EXPECT_GT(contents("a b.PNG").size(), 20'000) << "a picture with detail does not compress well";
}

TEST_F(Program, AnExrHoldsLuminanceFromTheDimmestToTheBrightestWhateverTheDisplayOptions) {
  const double nits_per_candela = (0.96 + 0.04 / 4) / std::numbers::pi / 4;
  for (const double candela : {2e-6, 4.0, 1e8}) {
    folder.write("wall.glb", wall(std::format(R"("type":"point","intensity":{})", candela)).glb());
    must("render wall.glb --size 33x33 --msaa 1 --exposure 50 --tonemap aces --bloom 0.5 -o wall.exr");
    EXPECT_NEAR(middle_of(exr("wall.exr")) / (candela * nits_per_candela), 1, 1.5e-3) << candela;
  }
}

TEST_F(Program, AutomaticExposureIsReported) {
  folder.write("wall.glb", wall().glb());
  const std::string messages = must("render wall.glb --size 33x33 --msaa 1 -o wall.png").messages;
  const std::size_t at = messages.find("exposure ");
  ASSERT_NE(at, std::string::npos) << messages;
  // The wall has between 0.15 and 0.31 cd/m², and the key is shown as 0.18.
  EXPECT_NEAR(std::stod(messages.substr(at + 9)), 0.8, 0.2);
  EXPECT_THAT(must("render wall.glb --size 33x33 --msaa 1 --exposure 0.8 -o wall.png").messages,
              Not(HasSubstr("exposure")));
}

TEST_F(Program, ChoosesCamerasByIndexNameOrPosition) {
  folder.write("wall.glb", wall().glb());
  const auto depth_from = [&](const std::string& camera) {
    must("render wall.glb --size 33x33 --msaa 1 --show depth -o depth.exr " + camera);
    return middle_of(exr("depth.exr"));
  };
  EXPECT_NEAR(depth_from(""), 2, 0.01);
  EXPECT_EQ(depth_from("--camera 1"), 0);
  EXPECT_EQ(depth_from("--camera away"), 0);
  EXPECT_NEAR(depth_from("--eye=0,0,5 --target=0,0,-1 --fov 30"), 7, 0.01);
}

TEST_F(Program, LightsMoveAlikeOnTheGpuAndOnTheCpu) {
  folder.write("wall.glb", wall().glb());
  const auto picture = [&](const std::string& options) {
    must("render wall.glb --size 33x33 --msaa 1 --scatter-lights 300 -o wall.exr " + options);
    return exr("wall.exr").rgba;
  };
  const std::vector<float> moved = picture("--moving --time 0.4");
  const std::vector<float> on_cpu = picture("--moving --time 0.4 --culling object");
  for (std::size_t i = 0; i < moved.size(); ++i) ASSERT_NEAR(moved[i], on_cpu[i], 3e-3 * moved[i]);
  EXPECT_NE(moved, picture(""));
}

TEST_F(Program, StatisticsHaveEveryKey) {
  folder.write("wall.glb", wall().glb());
  must("render wall.glb --size 64x64 --msaa 1 --scatter-lights 300 --show heatmap --stats stats.json -o heat.png");
  const rapidjson::Document json = parse(contents("stats.json"));
  expect_statistics_keys(json);
  EXPECT_EQ(json["lights"].GetInt(), 301);
  EXPECT_GT(json["reaching_per_pixel"].GetDouble(), 2);
  EXPECT_LT(json["listed_per_pixel"].GetDouble(), 60);
}

TEST_F(Program, BenchPrintsALineForEachStrategy) {
  folder.write("wall.glb", wall().glb());
  std::istringstream lines(
      must("bench wall.glb --size 33x33 --msaa 1 --scatter-lights 300 --culling object,clustered --frames 3 --json")
          .out);
  for (const char* strategy : {"object", "clustered"}) {
    std::string line;
    std::getline(lines, line);
    const rapidjson::Document json = parse(line);
    expect_statistics_keys(json);
    EXPECT_STREQ(json["culling"].GetString(), strategy);
    EXPECT_EQ(json["frames"].GetInt(), 3);
    EXPECT_TRUE(json["adapter"].IsString() && json["frame_ms"].IsNumber() && json["cpu_ms"].IsNumber() &&
                json["passes"].IsObject() && json.HasMember("assign_ms"));
  }
  EXPECT_EQ(lines.peek(), EOF);
}

TEST_F(Program, BenchReportsAStrategyThatIsTooSlow) {
  folder.write("wall.glb", wall().glb());
  EXPECT_THAT(must("bench wall.glb --scatter-lights 500000 --culling grid --grid 128x128x128").out,
              HasSubstr("grid        too slow"));
}

TEST_F(Program, InfoNamesTheCostliestLightAndCountsThoseWithoutARange) {
  folder.write("wall.glb", wall().glb());
  EXPECT_THAT(must("info wall.glb --scatter-lights 50").out,
              AllOf(HasSubstr("all               51\n"), HasSubstr("without a range   1\n"),
                    HasSubstr("reach\n  100.0%  point light 0 \"Desk"), HasSubstr("\"away\"")));
}

TEST_F(Program, RenderAndInfoNameALampThatIsWalledIn) {
  GltfBuilder file;
  file.floats("VEC3", {1, 1, 1, 1, -1, -1, -1, 1, -1, -1, -1, 1})
      .indices({0, 1, 2, 0, 3, 1, 0, 2, 3, 1, 3, 2})
      .add("meshes", R"("primitives":[{"attributes":{"POSITION":0},"indices":1}])")
      .add("nodes", R"("mesh":0,"scale":[0.5,0.5,0.5])")
      .add("nodes", R"("mesh":0,"translation":[20,0,0])")
      .add("nodes", R"("name":"Shut","extensions":{"KHR_lights_punctual":{"light":0}})")
      .add("nodes", R"("name":"Free","translation":[0,3,0],"extensions":{"KHR_lights_punctual":{"light":0}})")
      .set("extensions", R"({"KHR_lights_punctual":{"lights":[{"type":"point"}]}})");
  folder.write("lamps.glb", file.glb());
  const auto names_only_the_shut_one =
      AllOf(HasSubstr("\"Shut\" at 0,0,0 is walled in"), Not(HasSubstr("0,3,0 is walled in")));
  EXPECT_THAT(must("info lamps.glb").out, names_only_the_shut_one);
  const std::string render = "render lamps.glb --size 8x8 --msaa 1 --exposure 1 -o lamps.png";
  EXPECT_THAT(must(render).messages, names_only_the_shut_one);
  EXPECT_THAT(must(render + " --shadows off").messages, Not(HasSubstr("walled")));
}

TEST_F(Program, BadUsageIsStatus2AndNamesTheValue) {
  folder.write("wall.glb", wall().glb());
  for (const auto& [options, message] :
       std::vector<std::pair<std::string, std::string>>{{"--size 0x10", "\"0\" is not a whole number from 1 to 16384"},
                                                        {"--size 10", "is not 2 numbers"},
                                                        {"--msaa 2", "none of 1|4"},
                                                        {"--shadows soft", "none of on|off"},
                                                        {"--culling fast", "\"fast\" is none of clustered|"},
                                                        {"--exposure nan", "\"nan\" is not a number"},
                                                        {"--scatter-lights 2097153", "to 2097152"},
                                                        {"--scatter-lights 2097152", "past the limit of 2097152"},
                                                        {"--eye=1,2,3 --target=1,2,3", "same point"},
                                                        {"--grid 4096x4096x2", "2097152 in all"},
                                                        {"--camera 7", "away"},
                                                        {"-o wall.jpg", "neither .png nor .exr"},
                                                        {"--no-such-option", "--no-such-option"}}) {
    const Outcome outcome = farol("render wall.glb -o wall.png " + options);
    EXPECT_EQ(outcome.status, 2) << options;
    EXPECT_THAT(outcome.messages, HasSubstr(message));
  }
  EXPECT_EQ(farol("").status, 2);
  EXPECT_THAT(farol("render demo:moon -o moon.png").messages, HasSubstr("atrium"));
}

TEST_F(Program, ABadFileIsStatus1AndLeavesTheOutputAlone) {
  folder.write("bad.glb", with_triangle().indices({0, 1, 7}).show(R"("attributes":{"POSITION":0},"indices":1)").glb());
  folder.write("out.png", "precious");
  const Outcome outcome = farol("render bad.glb -o out.png");
  EXPECT_EQ(outcome.status, 1);
  EXPECT_THAT(outcome.messages, AllOf(HasSubstr("bad.glb: "), HasSubstr("index 7 is past its 3 vertices")));
  EXPECT_EQ(contents("out.png"), "precious");
  EXPECT_EQ(farol("render demo:city -o missing/out.png").status, 1);
}

}  // namespace
}  // namespace farol::test
