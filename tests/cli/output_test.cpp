// The program never overwrites what it reads or has written, and never reports lost output as success.

#include <format>

#include "cli/program.hpp"
#include "io/wall.hpp"

namespace farol::test {
namespace {

namespace fs = std::filesystem;
using testing::AllOf;
using testing::HasSubstr;
using testing::StartsWith;

class Output : public Program {
 protected:
  Output() { folder.write("wall.glb", wall().glb()); }

  /// Expects the command to be refused because an output is `other`, and every file to stay as it was.
  void expect_refusal(const std::string& arguments, const std::string& other) {
    const auto before = files();
    const Outcome outcome = farol(arguments);
    EXPECT_EQ(outcome.status, 2) << arguments;
    EXPECT_THAT(outcome.messages, HasSubstr("is the same file as " + other)) << arguments;
    EXPECT_TRUE(files() == before) << arguments;
  }

  [[nodiscard]] std::map<fs::path, std::string> files() const {
    std::map<fs::path, std::string> all;
    for (const fs::path& path : fs::recursive_directory_iterator(folder / ".")) {
      if (fs::is_regular_file(path) && path.filename() != "stdout" && path.filename() != "stderr")
        all[path] = contents_of(path);
    }
    return all;
  }

  const std::string render = "render wall.glb --size 8x8 --msaa 1 ";
};

TEST_F(Output, NeverReplacesTheSceneByAnyName) {
  fs::create_symlink("wall.glb", folder / "soft.png");
  fs::create_hard_link(folder / "wall.glb", folder / "hard.png");
  fs::create_directory_symlink(".", folder / "here");
  for (const std::string name : {"wall.glb", "./wall.glb", "here/wall.glb", "soft.png", "hard.png"}) {
    for (const std::string command : {"render wall.glb -o out.png", "bench wall.glb", "view wall.glb"})
      expect_refusal(std::format("{} --stats {}", command, name), "the scene");
    expect_refusal(std::format("{} --format png -o {}", render, name), "the scene");
  }
  expect_refusal(render + "-o /dev/stdout >>wall.glb", "the scene");
}

TEST_F(Output, NeverReplacesABufferAnImageOrTheEnvironment) {
  folder.write("model/a b.bin", "buffer");
  folder.write("unused.png", "image");
  folder.write("model/scene.gltf",
               "\xEF\xBB\xBF"
               R"({"asset":{"version":"2.0"},"buffers":[{"uri":"a%20b.bin","byteLength":6}]})");
  folder.write("model/scene.glb", wall().add("images", R"("uri":"..\\unused.png")").glb());
  folder.write("sky.exr", "environment");
  expect_refusal("render model/scene.gltf -o out.png --stats 'model/a b.bin'", "a buffer or image");
  expect_refusal("render model/scene.glb -o unused.png", "a buffer or image");
  expect_refusal(render + "--environment sky.exr -o sky.exr", "the environment");
}

TEST_F(Output, TheStatisticsNeverReplaceThePictureOrWhatIsPrinted) {
  fs::create_symlink("out.png", folder / "dangling");
  expect_refusal(render + "-o out.png --stats ./out.png", "the picture");
  expect_refusal(render + "-o out.png --stats dangling", "the picture");
  expect_refusal(render + "-o /dev/stdout --stats /dev/stdout", "the picture");
  expect_refusal("bench wall.glb --stats stdout", "standard output");
  fs::create_hard_link(folder.write("out.png", "old"), folder / "hard");
  expect_refusal(render + "-o out.png --stats hard", "the picture");
}

TEST_F(Output, EveryFrameOfASequenceIsChecked) {
  const std::string sequence = render + "--sequence 5:99999999 -o 'f##1.png' ";
  expect_refusal(sequence + "--stats f1234561.png", "a frame");
  folder.write("f071.png", "environment");
  expect_refusal(sequence + "--environment f071.png", "the environment");
  fs::create_symlink("f091.png", folder / "f081.png");
  expect_refusal(sequence, "a frame");
  fs::remove(folder / "f081.png");
  fs::create_symlink("wall.glb", folder / "f4001.png");
  expect_refusal(sequence, "the scene");
  must(render + "--sequence 5:7 -o 'f##1.png' --stats f041.png");
  EXPECT_THAT(contents("f041.png"), StartsWith("{"));
  EXPECT_THAT(contents("f071.png"), StartsWith("\x89PNG"));
}

TEST_F(Output, GoesToAStreamInEitherFormat) {
  must(render + "-o out.png");
  EXPECT_TRUE(must(render + "-o /dev/stdout").out == contents("out.png"));
  EXPECT_THAT(must(render + "-o /dev/stdout --format exr").out, StartsWith("\x76\x2F\x31\x01"));
  EXPECT_THAT(must(render + "-o /dev/null --stats /dev/stdout").out, StartsWith("{\"lights\":1,"));
  must(render + "-o /dev/null --stats /dev/null");
  EXPECT_EQ(farol(render + "-o out.png --format exr").status, 2);
}

TEST_F(Output, AFailedWriteToStdoutIsStatus1) {
  const std::string bench = "bench wall.glb --size 8x8 --msaa 1 --frames 1";
  for (const std::string& command :
       std::vector<std::string>{"info", "info wall.glb", "--help", "--version", "render --help", bench,
                                bench + " --json", render + "-o /dev/stdout"}) {
    const Outcome outcome = farol(command + " >/dev/full");
    EXPECT_EQ(outcome.status, 1) << command;
    EXPECT_THAT(outcome.messages, AllOf(HasSubstr("cannot be written"), HasSubstr("No space left"))) << command;
  }
  EXPECT_EQ(farol("info >&-").status, 1);
  EXPECT_EQ(farol(render + "-o /dev/stdout >&-").status, 1);
}

TEST_F(Output, APictureTooLargeForTheDeviceIsStatus1InEitherFormat) {
  if (must("info").messages.find("software adapter") == std::string::npos) GTEST_SKIP() << "a GPU may have the memory";
  for (const std::string name : {"out.png", "out.exr"}) {
    EXPECT_EQ(farol("render wall.glb --size 16384x16384 -o " + name).status, 1) << name;
    EXPECT_FALSE(fs::exists(folder / name));
  }
}

TEST_F(Output, BenchKeepsTheOldStatisticsIfItHasNone) {
  folder.write("stats.json", "old");
  EXPECT_EQ(farol("bench wall.glb --size 8x8 --msaa 1 --slowest 1e-6 --stats stats.json").status, 1);
  EXPECT_EQ(contents("stats.json"), "old");
}

}  // namespace
}  // namespace farol::test
