#pragma once
// The JavaScript names of the public enums, and of the few structs that have no interface in web/src/types.ts. The
// field lists of all other structs are generated from that file by generate_fields.ts.

#include "convert.hpp"
#include "farol/io.hpp"
#include "farol/light_culler.hpp"
#include "farol/renderer.hpp"

namespace farol::bindings {

// The `Held` structs keep the page's WebGPU objects alive for the length of a call.

struct HeldGpuLights : GpuLights {
  Owned<WGPUBuffer> held;

  [[nodiscard]] GpuLights get() const {
    GpuLights lights = *this;
    lights.buffer = held.get();
    return lights;
  }
};

struct HeldDrawOptions : DrawOptions {
  HeldGpuLights held_lights;
  bool timed = false;
};

struct HeldTarget {
  Owned<WGPUTexture> texture;
  std::optional<Viewport> viewport;
  Owned<WGPUTexture> depth;
};

struct HeldView : CullingView {
  Owned<WGPUTexture> held_depth;
};

/// A camera that may be given by an eye and a target instead of a matrix.
struct Aim : Camera {
  std::optional<glm::vec3> eye;
  glm::vec3 target{0};
};

/// A skin's influences, as two flat arrays.
struct Skin {
  std::vector<std::uint32_t> joints;
  std::vector<float> weights;
};

template <>
inline Fields fields(Skin& in) {
  return {{"joints", in.joints}, {"weights", in.weights}};
}

template <>
struct Convert<std::vector<Influence>> {
  static void read(const val& from, std::vector<Influence>& into, const Place& place) {
    Skin skin;
    bindings::read(from, skin, place);
    if (skin.weights.size() != skin.joints.size()) refuse(from["weights"], {"weights", &place}, "one for each joint");
    into.clear();
    for (std::size_t i = 0; i < skin.joints.size(); ++i) into.push_back({skin.joints[i], skin.weights[i]});
  }
  static val write(const std::vector<Influence>& influences) {
    Skin skin;
    for (const Influence& influence : influences) {
      skin.joints.push_back(influence.joint);
      skin.weights.push_back(influence.weight);
    }
    return to_js(skin);
  }
};

template <>
inline Words words<AnyLight>() {
  return {"point", "spot", "directional"};
}

template <>
inline Words words<Culling>() {
  return {"clustered", "grid", "tiled", "object", "none"};
}

template <>
inline Words words<Slices>() {
  return {"exponential", "linear"};
}

template <>
inline Words words<Projection>() {
  return {"perspective", "orthographic", "custom"};
}

template <>
inline Words words<Wrap>() {
  return {"repeat", "mirror", "clamp"};
}

template <>
inline Words words<Filter>() {
  return {"linear", "nearest"};
}

template <>
inline Words words<MipFilter>() {
  return {"linear", "nearest", "none"};
}

template <>
inline Words words<AlphaMode>() {
  return {"opaque", "mask", "blend"};
}

template <>
inline Words words<Topology>() {
  return {"triangles", "lines", "points"};
}

template <>
inline Words words<Specialisation>() {
  return {"background", "blocking", "off"};
}

template <>
inline Words words<ToneMapper>() {
  return {"neutral", "agx", "aces", "none"};
}

template <>
inline Words words<Background>() {
  return {"black", "environment", "transparent"};
}

template <>
inline Words words<Show>() {
  return {"shaded", "heatmap", "cells", "overdraw", "illuminance", "depth", "normals"};
}

template <>
inline Fields fields(HeldTarget& in) {
  return {{"texture", in.texture}, {"viewport", in.viewport}, {"depth", in.depth}};
}

template <>
inline Fields fields(Aim& in) {
  return {{"name", in.name},
          {"worldFromView", in.world_from_view},
          {"projection", in.projection},
          {"nodeName", in.node_name},
          {"eye", in.eye},
          {"target", in.target}};
}

}  // namespace farol::bindings

// Last, since it uses the structs above.
#include "generated_fields.hpp"
