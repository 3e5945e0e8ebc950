#include <limits>

#include "io/gltf_builder.hpp"

namespace farol::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

std::string radiance(const std::string& size, const std::vector<std::uint8_t>& data) {
  return "#?RADIANCE\n# a comment\nFORMAT=32-bit_rle_rgbe\n\n" + size + "\n" + bytes_of(data);
}

Result<HdrImage> load(std::string_view bytes) {
  TemporaryFolder folder;
  return load_hdr_image(folder.write("sky", bytes));
}

std::vector<float> reds(std::string_view bytes) {
  const HdrImage image = *load(bytes);
  std::vector<float> values;
  for (std::size_t red = 0; red < image.rgba.size(); red += 4) values.push_back(image.rgba[red]);
  return values;
}

std::string exr(const HdrImage& image) {
  const TemporaryFolder folder;
  EXPECT_EQ(error_of(write_exr(folder / "sky.exr", image)), "");
  return contents_of(folder / "sky.exr");
}

TEST(Radiance, MantissasShareAnExponent) {
  EXPECT_THAT(load(radiance("-Y 1 +X 2", {128, 64, 0, 129, 9, 9, 9, 0}))->rgba, ElementsAre(1, 0.5, 0, 1, 0, 0, 0, 1));
}

TEST(Radiance, ReadsBothRunLengthEncodings) {
  EXPECT_THAT(reds(radiance("-Y 1 +X 8", {2, 2, 0, 8, 2, 3, 4, 134, 5, 136, 0, 136, 0, 136, 136})),
              ElementsAre(3, 4, 5, 5, 5, 5, 5, 5));
  EXPECT_EQ(reds(radiance("-Y 1 +X 259", {7, 0, 0, 136, 1, 1, 1, 2, 1, 1, 1, 1})), std::vector<float>(259, 7));
}

TEST(Radiance, EveryOrientationEndsTopRowFirst) {
  const std::vector<std::uint8_t> pixels{1, 0, 0, 136, 2, 0, 0, 136, 3, 0, 0, 136, 4, 0, 0, 136};
  EXPECT_THAT(reds(radiance("+Y 2 +X 2", pixels)), ElementsAre(3, 4, 1, 2));
  EXPECT_THAT(reds(radiance("-Y 2 -X 2", pixels)), ElementsAre(2, 1, 4, 3));
  EXPECT_THAT(reds(radiance("+X 2 -Y 2", pixels)), ElementsAre(1, 3, 2, 4));
}

TEST(Radiance, RefusesWhatIsBrokenOrTooLarge) {
  const auto error = [](const std::string& size, const std::vector<std::uint8_t>& data = {}) {
    return error_of(load(radiance(size, data)));
  };
  EXPECT_THAT(error("-Y 8192 +X 16384"), HasSubstr("it is truncated"));
  EXPECT_THAT(error("-Y 8193 +X 16384"), HasSubstr("pixel count 134234112 is past the limit of 134217728"));
  EXPECT_THAT(error("-Y 0 +X 4"), HasSubstr("size 4x0 has no pixels"));
  EXPECT_THAT(error("-Y 1 -Y 1"), HasSubstr("is no size"));
  EXPECT_THAT(error("-Y 1 +X 8", {2, 2, 0, 8, 137, 0}), HasSubstr("a run of 9 pixels where 8 are left"));
  EXPECT_THAT(error("-Y 1 +X 8", {2, 2, 0, 9}), HasSubstr("a scanline has 9 pixels, not 8"));
  EXPECT_THAT(error_of(load("GIF89a")), HasSubstr("is neither a Radiance .hdr nor an OpenEXR image"));
}

TEST(Exr, KeepsFloatsAndMendsThoseThatAreNoLight) {
  using Limits = std::numeric_limits<float>;
  EXPECT_THAT(load(exr({2, 1, {3e7, 0.125, 2, 1, -1, Limits::quiet_NaN(), Limits::infinity(), 1}}))->rgba,
              ElementsAre(3e7, 0.125, 2, 1, 0, 0, 65504, 1));
}

TEST(Exr, RefusesEveryTruncationInSilence) {
  const std::string whole = exr({2, 1, std::vector<float>(8, 1)});
  testing::internal::CaptureStderr();
  for (std::size_t size = 4; size < whole.size(); size += 7) {
    EXPECT_THAT(error_of(load(whole.substr(0, size))), HasSubstr("broken OpenEXR")) << size;
  }
  EXPECT_EQ(testing::internal::GetCapturedStderr(), "");
}

}  // namespace
}  // namespace farol::test
