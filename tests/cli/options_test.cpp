// No option is ignored in silence.

#include <format>
#include <sstream>

#include "cli/arguments.hpp"
#include "cli/ineffective_options.hpp"
#include "cli/program.hpp"
#include "io/wall.hpp"

namespace farol::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::StartsWith;

class Options : public Program {
 protected:
  Options() {
    folder.write("wall.glb", wall().glb());
    folder.write("unlit.glb", with_material("").glb());
  }

  /// The warnings for a command line, without drawing anything.
  std::vector<std::string> warnings(const char* command, std::string_view scene, const std::string& options) {
    std::vector<std::string> words{"farol", command,
                                   scene.starts_with("demo:") ? std::string(scene) : (folder / scene).string()};
    if (words[1] == "render") words.insert(words.end(), {"-o", "out.png"});
    std::istringstream stream(options);
    for (std::string word; stream >> word;) words.push_back(word);
    std::vector<const char*> pointers;
    pointers.reserve(words.size());
    for (const std::string& word : words) pointers.push_back(word.c_str());
    const auto arguments = std::get<cli::Arguments>(cli::parse_arguments(pointers));
    return ineffective_options(arguments, load_subject(arguments));
  }
};

TEST_F(Options, EverySettingIsInTheHelpWithItsDefault) {
  for (const std::string command : {"render", "bench", "view"}) {
    const std::string help = must(command + " --help").out;
    for (const frontend::Setting& setting : frontend::all_settings()) {
      const frontend::SettingValue& value = setting.value;
      EXPECT_THAT(help, HasSubstr(value.syntax.empty()
                                      ? std::format("--{} ", setting.name)
                                      : std::format("--{} {} [{}]", setting.name, value.syntax, value.format({}))));
    }
  }
}

TEST_F(Options, OneThatLacksItsPartnerIsBadUsage) {
  for (const auto& [arguments, message] : std::vector<std::pair<std::string, std::string>>{
           {"render wall.glb -o out.png --seed 3", "--seed requires --scatter-lights"},
           {"bench wall.glb --seed 3", "--seed requires --scatter-lights"},
           {"info wall.glb --seed 3", "--seed requires --scatter-lights"},
           {"render wall.glb -o out.png --light-range 3", "--light-range requires --scatter-lights"},
           {"render wall.glb -o out.png --stats ''", "names no file"},
           {"info --variant red", "--variant requires a SCENE"}}) {
    const Outcome outcome = farol(arguments);
    EXPECT_EQ(outcome.status, 2) << arguments;
    EXPECT_THAT(outcome.messages, HasSubstr(message));
  }
}

TEST_F(Options, OneWithoutEffectIsNamedInAWarning) {
  for (const std::string options :
       {"--seed 3 --scatter-lights 0", "--grid 4x4x4", "--slices linear --culling tiled", "--tile-depth off",
        "--tile-depth on --culling tiled --prepass off", "--exposure 2 -o out.exr", "--bloom 0.1 -o out.exr",
        "--tonemap agx --show depth", "--dither off -o out.exr", "--background transparent --show normals",
        "--background environment", "--environment studio --show depth", "--ambient 1 --show heatmap", "--moving",
        "--turntable 4", "--loop", "--time 1"}) {
    EXPECT_THAT(warnings("render", "wall.glb", options),
                ElementsAre(StartsWith(options.substr(0, options.find(' ')) + " has no effect: ")));
  }
  EXPECT_THAT(warnings("render", "unlit.glb", "--shadows on"), ElementsAre(HasSubstr("no lights")));
  EXPECT_THAT(warnings("bench", "unlit.glb", "--moving"), ElementsAre(HasSubstr("no lights")));
  EXPECT_THAT(warnings("info", "demo:corridor", "--root ."), ElementsAre(HasSubstr("reads no files")));
  EXPECT_THAT(must("render wall.glb --size 8x8 --msaa 1 -o out.png --grid 4x4x4").messages,
              HasSubstr("--grid has no effect: it applies only to --culling grid"));
}

TEST_F(Options, OneWithAnEffectGetsNoWarning) {
  for (const std::string options :
       {"", "--seed 3 --light-range 2 --scatter-lights 5", "--grid 4x4x4 --slices linear --culling grid",
        "--tile-depth off --culling tiled", "--exposure 2 --bloom 0.1 --tonemap agx --dither off --shadows on",
        "--background environment --ambient 1", "--ambient 1 --show illuminance", "--moving --time 1",
        "--turntable 4 --sequence 0:1"}) {
    EXPECT_THAT(warnings("render", "wall.glb", options), IsEmpty()) << options;
  }
  EXPECT_THAT(warnings("bench", "wall.glb", "--culling grid,clustered --grid 4x4x4 --moving"), IsEmpty());
  EXPECT_THAT(warnings("view", "wall.glb", "--seed 3 --grid 4x4x4"), IsEmpty()) << "its panel can make them matter";
}

}  // namespace
}  // namespace farol::test
