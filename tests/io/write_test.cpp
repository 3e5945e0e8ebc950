#include <ImfChannelList.h>
#include <ImfFrameBuffer.h>
#include <ImfHeader.h>
#include <ImfInputFile.h>
#include <fcntl.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

#include <csignal>
#include <iterator>

#include "io/gltf_builder.hpp"

namespace farol::test {
namespace {

namespace fs = std::filesystem;
using testing::HasSubstr;

class Write : public testing::Test {
 protected:
  [[nodiscard]] std::ptrdiff_t file_count() const { return std::distance(fs::directory_iterator(folder / ""), {}); }

  TemporaryFolder folder;
};

TEST_F(Write, PngKeepsItsPixelsAndDropsAnUnusedAlpha) {
  constexpr std::size_t color_type_offset = 25;
  for (const std::uint8_t alpha : {255, 7}) {
    const Image image{2, 2, {1, 2, 3, 255, 4, 5, 6, 255, 7, 8, 9, 255, 250, 0, 128, alpha}};
    ASSERT_EQ(error_of(write_png(folder / "out.png", image)), "");
    const std::string bytes = contents_of(folder / "out.png");
    EXPECT_EQ(decoded_image(bytes).rgba, image.rgba);
    EXPECT_EQ(bytes.at(color_type_offset), alpha == 255 ? 2 : 6);
  }
}

TEST_F(Write, ExrKeepsEveryBitAndDropsAnUnusedAlpha) {
  for (const float alpha : {1.0F, 0.25F}) {
    const HdrImage image{2, 2, {1e-7, 1e7, 0.1, 1, 4, 5, 6, 1, 7, 8, 9, 1, 1.0000001, 0, 3e30, alpha}};
    ASSERT_EQ(error_of(write_exr(folder / "out.exr", image)), "");

    Imf::InputFile file((folder / "out.exr").c_str());
    std::vector<float> rgba(image.rgba.size());
    Imf::FrameBuffer pixels;
    float* first = rgba.data();
    for (const char* name : {"R", "G", "B", "A"}) {
      pixels.insert(name, Imf::Slice::Make(Imf::FLOAT, first++, file.header().dataWindow(), 16, 32, 1, 1, 1.0));
    }
    file.setFrameBuffer(pixels);
    file.readPixels(0, 1);
    EXPECT_EQ(rgba, image.rgba);
    EXPECT_EQ(file.header().channels().findChannel("A") == nullptr, alpha == 1);
  }
}

TEST_F(Write, FailureLeavesTheOldFileAndNoOther) {
  const fs::path path = folder.write("out.png", "old");
  EXPECT_THAT(error_of(write_png(path, {})), HasSubstr("out.png: size 0x0 has no pixels"));
  EXPECT_THAT(error_of(write_exr(path, {.width = 1, .height = 1})), HasSubstr("0 values are not 4"));

  // A cap on the size of files stands in for a full disk.
  rlimit usual{};
  getrlimit(RLIMIT_FSIZE, &usual);
  const rlimit tight{100, usual.rlim_max};
  const auto usual_handler = std::signal(SIGXFSZ, SIG_IGN);
  setrlimit(RLIMIT_FSIZE, &tight);
  const Status written = write_file(path, std::string(200, 'x'));
  setrlimit(RLIMIT_FSIZE, &usual);
  std::signal(SIGXFSZ, usual_handler);

  EXPECT_THAT(error_of(written), HasSubstr("out.png: cannot be written: File too large"));
  EXPECT_EQ(contents_of(path), "old");
  EXPECT_EQ(file_count(), 1);
}

TEST_F(Write, BeingKilledWhileWritingLeavesTheOldFileAndNoOther) {
  const fs::path path = folder.write("out.png", "old");
  const int unnamed = open((folder / ".").c_str(), O_TMPFILE | O_WRONLY, 0600);
  if (unnamed < 0) GTEST_SKIP() << "this file system has no unnamed files";
  close(unnamed);

  const auto write_until_killed = [&] {
    const rlimit tight{100, 100};
    std::signal(SIGXFSZ, [](int) { std::raise(SIGKILL); });
    setrlimit(RLIMIT_FSIZE, &tight);
    return write_file(path, std::string(200, 'x'));
  };
  EXPECT_EXIT(error_of(write_until_killed()), testing::KilledBySignal(SIGKILL), "");
  EXPECT_EQ(contents_of(path), "old");
  EXPECT_EQ(file_count(), 1);
}

TEST_F(Write, ANewFileHasThePermissionsOfTheUmask) {
  const mode_t usual = umask(027);
  EXPECT_EQ(error_of(write_file(folder / "new", "x")), "");
  umask(usual);
  EXPECT_EQ(fs::status(folder / "new").permissions(), fs::perms(0640));
}

TEST_F(Write, GoesThroughALinkAndKeepsPermissions) {
  fs::create_symlink("real", folder / "link");
  ASSERT_EQ(error_of(write_file(folder / "link", "first")), "");
  const fs::perms private_file = fs::perms::owner_read | fs::perms::owner_write;
  fs::permissions(folder / "real", private_file);
  ASSERT_EQ(error_of(write_file(folder / "link", "second")), "");
  EXPECT_TRUE(fs::is_symlink(folder / "link"));
  EXPECT_EQ(contents_of(folder / "real"), "second");
  EXPECT_EQ(fs::status(folder / "real").permissions(), private_file);
}

TEST_F(Write, PipeIsWrittenAndNotReplaced) {
  const fs::path pipe = folder / "pipe";
  ASSERT_EQ(mkfifo(pipe.c_str(), 0600), 0);
  EXPECT_EQ(error_of(check_writable(pipe)), "");
  const int reader = open(pipe.c_str(), O_RDONLY | O_NONBLOCK);
  EXPECT_EQ(error_of(write_file(pipe, "abc")), "");
  std::string received(3, '\0');
  EXPECT_EQ(read(reader, received.data(), received.size()), 3);
  close(reader);
  EXPECT_EQ(received, "abc");
  EXPECT_TRUE(fs::is_fifo(pipe));
}

TEST_F(Write, OpenDescriptorKeepsItsFile) {
  const fs::path log = folder.write("log", "before ");
  const int descriptor = open(log.c_str(), O_WRONLY | O_APPEND);
  EXPECT_EQ(error_of(write_file("/dev/fd/" + std::to_string(descriptor), "after")), "");
  close(descriptor);
  EXPECT_EQ(contents_of(log), "before after");
}

TEST_F(Write, CheckChangesNothingAndFailsAsWritingWould) {
  const fs::path old = folder.write("old", "kept");
  EXPECT_EQ(error_of(check_writable(old)), "");
  EXPECT_EQ(error_of(check_writable(folder / "new")), "");
  EXPECT_EQ(contents_of(old), "kept");
  EXPECT_EQ(file_count(), 1);
  for (const fs::path& path : {folder / "missing/out.png", folder / "old/out.png", folder / "", fs::path()}) {
    EXPECT_THAT(error_of(check_writable(path)), HasSubstr("cannot be written")) << path;
    EXPECT_EQ(error_of(check_writable(path)), error_of(write_file(path, "x")));
  }
}

}  // namespace
}  // namespace farol::test
