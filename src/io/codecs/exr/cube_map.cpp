#include "io/codecs/exr/cube_map.hpp"

#include <ImfEnvmap.h>

#include <algorithm>
#include <cstddef>
#include <glm/glm.hpp>
#include <glm/gtc/type_ptr.hpp>
#include <limits>

#include "io/parallel.hpp"

namespace farol::io::exr {
namespace {

Imath::Box2i window_of(const HdrImage& image) {
  return {{0, 0}, {static_cast<int>(image.width) - 1, static_cast<int>(image.height) - 1}};
}

/// Bilinear. The outermost pixels of a face lie on the cube's edges, so a lookup never needs a second face.
glm::vec4 look_up(const HdrImage& faces, const Imath::V3f& direction) {
  Imf::CubeMapFace face{};
  Imath::V2f in_face;
  Imf::CubeMap::faceAndPixelPosition(direction, window_of(faces), face, in_face);
  const Imath::V2f position = Imf::CubeMap::pixelPosition(face, window_of(faces), in_face);
  const Imath::Box2i box = Imf::CubeMap::dataWindowForFace(face, window_of(faces));
  const auto pixel = [&](int x, int y) {
    const auto row = static_cast<std::size_t>(std::clamp(y, box.min.y, box.max.y));
    return glm::make_vec4(&faces.rgba[4 * (row * faces.width + std::clamp(x, box.min.x, box.max.x))]);
  };
  const glm::ivec2 corner(position.x, position.y);
  const glm::vec2 share = glm::vec2(position.x, position.y) - glm::vec2(corner);
  const auto row = [&](int y) { return glm::mix(pixel(corner.x, y), pixel(corner.x + 1, y), share.x); };
  return glm::mix(row(corner.y), row(corner.y + 1), share.y);
}

}  // namespace

ImageSize equirectangular_size(ImageSize faces) {
  if (faces.height != 6 * faces.width) {
    fail("the OpenEXR cube map of {}x{} pixels is not six square faces in a column", faces.width, faces.height);
  }
  // Four faces go round the horizon.
  const ImageSize size{4 * faces.width, 2 * faces.width};
  within([] { return "the cube map as a panorama"; },
         [&] { require_image_size(size.width, size.height, max_hdr_pixels); });
  return size;
}

HdrImage equirectangular_from_cube_map(const HdrImage& faces) {
  const ImageSize size = equirectangular_size({faces.width, faces.height});
  HdrImage image{size.width, size.height, std::vector<float>(std::size_t{4} * size.width * size.height)};
  // OpenEXR puts a window's first and last pixels on the poles and the seam. With a window that is one
  // pixel larger, those positions are the edges of this image.
  const Imath::Box2i edges({0, 0}, {static_cast<int>(size.width), static_cast<int>(size.height)});
  parallel_for(size.height, [&](std::size_t y) {
    for (std::size_t x = 0; x < size.width; ++x) {
      // Four samples, since pixels near the cube's corners are smaller than the panorama's, and one may hold the sun.
      glm::vec4 mean(0);
      for (const float down : {0.25F, 0.75F}) {
        for (const float across : {0.25F, 0.75F}) {
          const Imath::V2f position(static_cast<float>(x) + across, static_cast<float>(y) + down);
          mean += 0.25F * look_up(faces, Imf::LatLongMap::direction(edges, position));
        }
      }
      mean = glm::clamp(mean, 0.0F, std::numeric_limits<float>::max());
      std::copy_n(glm::value_ptr(mean), 4, &image.rgba[4 * (y * size.width + x)]);
    }
  });
  return image;
}

}  // namespace farol::io::exr
