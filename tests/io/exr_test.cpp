// OpenEXR files as other programs write them: with windows, layers, parts, primaries and cube faces.

#include <ImfChannelList.h>
#include <ImfEnvmap.h>
#include <ImfFrameBuffer.h>
#include <ImfMultiPartOutputFile.h>
#include <ImfOutputPart.h>
#include <ImfPartType.h>
#include <ImfStandardAttributes.h>
#include <ImfStdIO.h>

#include <functional>
#include <glm/gtc/type_ptr.hpp>
#include <numbers>

#include "io/gltf_builder.hpp"

namespace farol::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using Paint = std::function<float(int x, int y)>;

struct Part {
  std::map<std::string, Paint> channels;
  Imf::Header header{1, 1};
};

Paint flat(float value) {
  return [value](int, int) { return value; };
}

Part colored(glm::vec3 color, const std::string& prefix = "", const std::string& part_name = "") {
  Part part{{{prefix + "R", flat(color.r)}, {prefix + "G", flat(color.g)}, {prefix + "B", flat(color.b)}}};
  if (!part_name.empty()) part.header.setName(part_name);
  return part;
}

std::string encode(const std::vector<Part>& parts) {
  std::vector<Imf::Header> headers;
  for (const Part& part : parts) {
    headers.emplace_back(part.header).setType(Imf::SCANLINEIMAGE);
    for (const auto& [name, paint] : part.channels) headers.back().channels().insert(name, Imf::Channel(Imf::FLOAT));
  }
  Imf::StdOSStream stream;
  {
    Imf::MultiPartOutputFile file(stream, headers.data(), static_cast<int>(headers.size()));
    for (int index = 0; index < file.parts(); ++index) {
      const Imath::Box2i data = headers[index].dataWindow();
      std::map<std::string, std::vector<float>> planes;
      Imf::FrameBuffer pixels;
      for (const auto& [name, paint] : parts[index].channels) {
        for (int y = data.min.y; y <= data.max.y; ++y) {
          for (int x = data.min.x; x <= data.max.x; ++x) planes[name].push_back(paint(x, y));
        }
        pixels.insert(name, Imf::Slice::Make(Imf::FLOAT, planes[name].data(), data));
      }
      Imf::OutputPart output(file, index);
      output.setFrameBuffer(pixels);
      output.writePixels(data.size().y + 1);
    }
  }
  return stream.str();
}

Result<HdrImage> load(const std::vector<Part>& parts) {
  TemporaryFolder folder;
  return load_hdr_image(folder.write("sky.exr", encode(parts)));
}

glm::vec3 first_color(const std::vector<Part>& parts) { return glm::make_vec3(load(parts).value().rgba.data()); }

/// Each pixel's red is 1000 y + x + 5000.
Part numbered(const Imath::Box2i& display, const Imath::Box2i& data) {
  return {{{"R", [](int x, int y) { return static_cast<float>(1000 * y + x + 5000); }}}, Imf::Header(display, data)};
}

TEST(Exr, DisplayWindowPlacesPadsAndCropsTheData) {
  const Imath::Box2i display({-1, 2}, {4, 400});
  for (const Imath::Box2i& data : {Imath::Box2i({-1, 2}, {4, 200}), Imath::Box2i({1, 5}, {2, 6}),
                                   Imath::Box2i({-3, -4}, {9, 600}), Imath::Box2i({3, -2}, {7, 300})}) {
    const HdrImage image = load({numbered(display, data)}).value();
    ASSERT_EQ(glm::uvec2(image.width, image.height), glm::uvec2(6, 399));
    for (std::size_t pixel = 0; pixel < image.rgba.size() / 4; ++pixel) {
      const Imath::V2i at = display.min + Imath::V2i(static_cast<int>(pixel % 6), static_cast<int>(pixel / 6));
      ASSERT_EQ(image.rgba[4 * pixel], data.intersects(at) ? 1000 * at.y + at.x + 5000 : 0) << at << " of " << data.min;
    }
  }
}

TEST(Exr, RefusesADisplayWindowThatIsEmptyOfDataOrTooLarge) {
  const Imath::Box2i corner({0, 0}, {0, 0});
  EXPECT_THAT(error_of(load({numbered({{1, 1}, {2, 2}}, corner)})), HasSubstr("wholly outside its display window"));
  EXPECT_THAT(error_of(load({numbered({{0, 0}, {16383, 8192}}, corner)})), HasSubstr("pixel count 134234112 is past"));
}

const Imf::Chromaticities ap0({0.7347F, 0.2653F}, {0, 1}, {0.0001F, -0.077F}, {0.32168F, 0.33767F});

glm::vec3 converted(glm::vec3 color, const Imf::Chromaticities& chromaticities) {
  Part part = colored(color);
  Imf::addChromaticities(part.header, chromaticities);
  return first_color({part});
}

TEST(Exr, ConvertsPrimariesAndAdaptsTheWhitePoint) {
  EXPECT_TRUE(is_near(converted({0.4397F, 0.0898F, 0.0175F}, ap0), {1, 0, 0}, 1e-3));
  EXPECT_TRUE(is_near(converted({2, 2, 2}, ap0), {2, 2, 2}, 1e-4));
  EXPECT_TRUE(is_near(converted({1, 0, 0}, ap0), {2.5217F, 0, 0}, 1e-3));  // Clipped to the gamut.
  EXPECT_EQ(converted({0.1F, 0.2F, 0.3F}, {}), glm::vec3(0.1F, 0.2F, 0.3F));
  EXPECT_TRUE(is_near(converted({1, 1, 1}, {{1, 0}, {0, 1}, {0, 0}, {1 / 3.0F, 1 / 3.0F}}), {1, 1, 1}, 1e-4));
}

TEST(Exr, NegativeValuesCountInTheConversion) {
  // With a paler red than Rec. 709's, some colours of Rec. 709 need a negative amount of it.
  const Imf::Chromaticities rec709;
  const Imf::Chromaticities narrow({0.5F, 0.33F}, rec709.green, rec709.blue, rec709.white);
  const glm::vec3 red = converted({1, 0, 0}, narrow);
  EXPECT_TRUE(is_near(converted({-0.1F, 1, 1}, narrow), glm::max(1.0F - 1.1F * red, 0.0F), 1e-4));
}

TEST(Exr, AColorInteropIdStandsForChromaticities) {
  Part part = colored({0.6274F, 0.0691F, 0.0164F});
  part.header.insert("colorInteropID", Imf::StringAttribute("lin_rec2020_scene"));
  EXPECT_TRUE(is_near(first_color({part}), {1, 0, 0}, 1e-3));
}

TEST(Exr, RefusesChromaticitiesThatSpanNothing) {
  Part part = colored({1, 1, 1});
  Imf::addChromaticities(part.header, {{0, 0}, {0, 0}, {0, 0}, {0, 0}});
  EXPECT_THAT(error_of(load({part})), HasSubstr("chromaticities do not describe a colour space"));
}

/// Each pixel's colour is its direction plus 1.
Part cube_of_directions(int side) {
  Part part{.header = Imf::Header(side, 6 * side)};
  Imf::addEnvmap(part.header, Imf::ENVMAP_CUBE);
  const Imath::Box2i window = part.header.dataWindow();
  std::map<std::pair<int, int>, Imath::V3f> directions;
  for (int i = 0; i < 6 * side * side; ++i) {
    const auto face = static_cast<Imf::CubeMapFace>(i / (side * side));
    const Imath::V2f in_face(Imath::V2i(i % side, i / side % side));
    const Imath::V2i pixel(Imf::CubeMap::pixelPosition(face, window, in_face));
    directions[{pixel.x, pixel.y}] = Imf::CubeMap::direction(face, window, in_face).normalized();
  }
  for (int axis = 0; axis < 3; ++axis) {
    part.channels[std::string(1, "RGB"[axis])] = [=](int x, int y) { return directions.at({x, y})[axis] + 1; };
  }
  return part;
}

TEST(Exr, CubeMapBecomesItsLatitudeLongitudeForm) {
  const HdrImage image = load({cube_of_directions(16)}).value();
  ASSERT_EQ(glm::uvec2(image.width, image.height), glm::uvec2(64, 32));
  for (std::size_t y = 0; y < 32; ++y) {
    for (std::size_t x = 0; x < 64; ++x) {
      // That form has +Z in its middle and +X a quarter to the left.
      const double longitude = std::numbers::pi * (31.5 - static_cast<double>(x)) / 32;
      const double latitude = std::numbers::pi * (15.5 - static_cast<double>(y)) / 32;
      const glm::vec3 direction(std::sin(longitude) * std::cos(latitude), std::sin(latitude),
                                std::cos(longitude) * std::cos(latitude));
      ASSERT_TRUE(is_near(glm::make_vec3(&image.rgba[4 * (64 * y + x)]), direction + 1.0F, 0.01)) << x << ", " << y;
    }
  }
}

TEST(Exr, RefusesACubeMapOfAnotherShape) {
  Part part{{{"R", flat(1)}}, Imf::Header(8, 4)};
  Imf::addEnvmap(part.header, Imf::ENVMAP_CUBE);
  EXPECT_THAT(error_of(load({part})), HasSubstr("cube map of 8x4 pixels is not six square faces"));
}

Part with_layers(const std::vector<std::string>& prefixes) {
  Part part;
  float red = 0;
  for (const std::string& prefix : prefixes) part.channels.merge(colored({++red, 0, 0}, prefix).channels);
  return part;
}

TEST(Exr, ChoosesTheLayerThatHoldsTheFinishedPicture) {
  EXPECT_EQ(first_color({with_layers({"ViewLayer.AO.", "ViewLayer.Combined.", "ViewLayer.DiffCol."})}).r, 2);
  EXPECT_EQ(first_color({with_layers({"Back.Combined.", "Composite.Combined."})}).r, 2);
  EXPECT_EQ(first_color({with_layers({"Composite.Combined.", ""})}).r, 2);
  EXPECT_EQ(first_color({with_layers({"View.AO.left.", "View.Combined.left.", "View.Combined.right."})}).r, 2);
  EXPECT_EQ(first_color({with_layers({"sky."})}).r, 1);
  EXPECT_THAT(load({{{{"Y", flat(3)}, {"A", flat(0.5)}}}})->rgba, ElementsAre(3, 3, 3, 0.5));
  EXPECT_THAT(error_of(load({with_layers({"day.", "night."})})),
              HasSubstr("none of the OpenEXR image's layers (day, night)"));
  EXPECT_THAT(error_of(load({{{{"View.Depth.Z", flat(1)}}}})), HasSubstr("has no R, G and B channels in any layer"));
}

TEST(Exr, ChoosesAmongParts) {
  Part depth{{{"Z", flat(9)}}};
  depth.header.setName("depth");
  const glm::vec3 color(1, 2, 3);
  EXPECT_EQ(first_color({depth, colored({}, "View.AO.", "View.AO"), colored(color, "View.Combined.", "View.Combined")}),
            color);
  EXPECT_EQ(first_color({colored({}, "", "albedo"), colored(color, "", "beauty")}), color);
  EXPECT_EQ(first_color({depth, colored(color, "", "left"), colored({}, "", "right")}), color);
}

}  // namespace
}  // namespace farol::test
