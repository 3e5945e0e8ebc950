#pragma once

#include <format>

#include "io/gltf_builder.hpp"

namespace farol::test {

/// A white wall 2 m before a camera, with a lamp at the camera.
inline GltfBuilder wall(const std::string& lamp = R"("type":"point","intensity":4)") {
  GltfBuilder file;
  file.floats("VEC3", {-9, -9, -2, 9, -9, -2, 0, 9, -2})
      .add("materials", R"("pbrMetallicRoughness":{"metallicFactor":0})")
      .show(R"("attributes":{"POSITION":0},"material":0)")
      .add("cameras", R"("type":"perspective","perspective":{"yfov":1,"znear":0.1})")
      .add("cameras", R"("name":"away","type":"perspective","perspective":{"yfov":1,"znear":0.1})")
      .add("nodes", R"("name":"Desk \"lamp\"","camera":0,"extensions":{"KHR_lights_punctual":{"light":0}})")
      .add("nodes", R"("camera":1,"rotation":[0,1,0,0])")
      .set("extensions", std::format(R"({{"KHR_lights_punctual":{{"lights":[{{{}}}]}}}})", lamp));
  return file;
}

}  // namespace farol::test
