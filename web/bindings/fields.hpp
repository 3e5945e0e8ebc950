#pragma once
// The names that the public structs and enums have in JavaScript. web/src/types.ts gives their types.

#include "convert.hpp"
#include "farol/io.hpp"
#include "farol/light_culler.hpp"
#include "farol/renderer.hpp"

namespace farol::bindings {

// These hold the page's objects for the length of a call.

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

/// A camera that may be given by two points.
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
inline Fields fields(PointLight& in) {
  return {{"position", in.position}, {"color", in.color},        {"candela", in.candela},         {"range", in.range},
          {"layers", in.layers},     {"userData", in.user_data}, {"castsShadow", in.casts_shadow}};
}

template <>
inline Fields fields(SpotLight& in) {
  return {{"position", in.position},       {"direction", in.direction}, {"color", in.color},
          {"candela", in.candela},         {"range", in.range},         {"innerAngle", in.inner_angle},
          {"outerAngle", in.outer_angle},  {"layers", in.layers},       {"userData", in.user_data},
          {"castsShadow", in.casts_shadow}};
}

template <>
inline Fields fields(DirectionalLight& in) {
  return {{"direction", in.direction}, {"color", in.color},        {"lux", in.lux},
          {"layers", in.layers},       {"userData", in.user_data}, {"castsShadow", in.casts_shadow}};
}

template <>
inline Fields fields(SlotRange& in) {
  return {{"first", in.first}, {"count", in.count}};
}

template <>
inline Fields fields(Bounds& in) {
  return {{"low", in.low}, {"high", in.high}};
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
inline Fields fields(CullingOptions& in) {
  return {{"strategy", in.strategy},
          {"grid", in.grid},
          {"slices", in.slices},
          {"tileDepth", in.tile_depth},
          {"maxPoolBytes", in.max_pool_bytes}};
}

template <>
inline Fields fields(Viewport& in) {
  return {{"x", in.x}, {"y", in.y}, {"width", in.width}, {"height", in.height}};
}

template <>
inline Fields fields(HeldGpuLights& in) {
  return {{"buffer", in.held},     {"count", in.count}, {"changed", in.changed},
          {"overlap", in.overlap}, {"spots", in.spots}, {"directional", in.directional},
          {"layers", in.layers}};
}

template <>
inline Words words<Projection>() {
  return {"perspective", "orthographic", "custom"};
}

template <>
inline Fields fields(Perspective& in) {
  return {{"verticalFov", in.vertical_fov},
          {"aspect", in.aspect},
          {"nearPlane", in.near_plane},
          {"farPlane", in.far_plane}};
}

template <>
inline Fields fields(Orthographic& in) {
  return {{"halfWidth", in.half_width},
          {"halfHeight", in.half_height},
          {"nearPlane", in.near_plane},
          {"farPlane", in.far_plane}};
}

template <>
inline Fields fields(CustomProjection& in) {
  return {{"clipFromView", in.clip_from_view}, {"reversedDepth", in.reversed_depth}};
}

template <>
inline Fields fields(Camera& in) {
  return {{"name", in.name},
          {"worldFromView", in.world_from_view},
          {"projection", in.projection},
          {"nodeName", in.node_name}};
}

template <>
inline Fields fields(Image& in) {
  return {{"width", in.width}, {"height", in.height}, {"rgba", in.rgba}};
}

template <>
inline Fields fields(HdrImage& in) {
  return {{"width", in.width}, {"height", in.height}, {"rgba", in.rgba}};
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
inline Fields fields(Sampler& in) {
  return {{"wrapU", in.wrap_u}, {"wrapV", in.wrap_v}, {"magnify", in.magnify}, {"minify", in.minify}, {"mip", in.mip}};
}

template <>
inline Fields fields(Texture& in) {
  return {{"image", in.image}, {"sampler", in.sampler}, {"uvSet", in.uv_set}, {"imageFromUv", in.image_from_uv}};
}

template <>
inline Words words<AlphaMode>() {
  return {"opaque", "mask", "blend"};
}

template <>
inline Fields fields(Specular& in) {
  return {{"ior", in.ior},
          {"strength", in.strength},
          {"color", in.color},
          {"strengthTexture", in.strength_texture},
          {"colorTexture", in.color_texture}};
}

template <>
inline Fields fields(Clearcoat& in) {
  return {{"strength", in.strength},
          {"roughness", in.roughness},
          {"normalScale", in.normal_scale},
          {"strengthTexture", in.strength_texture},
          {"roughnessTexture", in.roughness_texture},
          {"normalTexture", in.normal_texture}};
}

template <>
inline Fields fields(Sheen& in) {
  return {{"color", in.color},
          {"roughness", in.roughness},
          {"colorTexture", in.color_texture},
          {"roughnessTexture", in.roughness_texture}};
}

template <>
inline Fields fields(Transmission& in) {
  return {{"strength", in.strength},
          {"thickness", in.thickness},
          {"attenuationColor", in.attenuation_color},
          {"attenuationDistance", in.attenuation_distance},
          {"strengthTexture", in.strength_texture},
          {"thicknessTexture", in.thickness_texture}};
}

template <>
inline Fields fields(Anisotropy& in) {
  return {{"strength", in.strength}, {"rotation", in.rotation}, {"texture", in.texture}};
}

template <>
inline Fields fields(Iridescence& in) {
  return {{"strength", in.strength},
          {"ior", in.ior},
          {"thicknessNm", in.thickness_nm},
          {"leastThicknessNm", in.least_thickness_nm},
          {"strengthTexture", in.strength_texture},
          {"thicknessTexture", in.thickness_texture}};
}

template <>
inline Fields fields(ShaderTexture& in) {
  return {{"image", in.image}, {"sampler", in.sampler}, {"srgb", in.srgb}};
}

template <>
inline Fields fields(Shader& in) {
  return {{"wgsl", in.wgsl}, {"uniforms", in.uniforms}, {"textures", in.textures}};
}

template <>
inline Fields fields(Material& in) {
  return {{"name", in.name},
          {"baseColor", in.base_color},
          {"metallic", in.metallic},
          {"roughness", in.roughness},
          {"emissive", in.emissive},
          {"normalScale", in.normal_scale},
          {"occlusionStrength", in.occlusion_strength},
          {"baseColorTexture", in.base_color_texture},
          {"metallicRoughnessTexture", in.metallic_roughness_texture},
          {"normalTexture", in.normal_texture},
          {"occlusionTexture", in.occlusion_texture},
          {"emissiveTexture", in.emissive_texture},
          {"alphaMode", in.alpha_mode},
          {"alphaCutoff", in.alpha_cutoff},
          {"doubleSided", in.double_sided},
          {"unlit", in.unlit},
          {"glossinessInAlpha", in.glossiness_in_alpha},
          {"specular", in.specular},
          {"clearcoat", in.clearcoat},
          {"sheen", in.sheen},
          {"transmission", in.transmission},
          {"anisotropy", in.anisotropy},
          {"iridescence", in.iridescence},
          {"shader", in.shader}};
}

template <>
inline Words words<Topology>() {
  return {"triangles", "lines", "points"};
}

template <>
inline Fields fields(MorphTarget& in) {
  return {
      {"positions", in.positions}, {"normals", in.normals}, {"tangents", in.tangents}, {"uv0", in.uv0}, {"uv1", in.uv1},
      {"colors", in.colors},       {"uv23", in.uv23}};
}

template <>
inline Fields fields(Mesh& in) {
  return {{"name", in.name},
          {"topology", in.topology},
          {"positions", in.positions},
          {"normals", in.normals},
          {"tangents", in.tangents},
          {"uv0", in.uv0},
          {"uv1", in.uv1},
          {"colors", in.colors},
          {"uv23", in.uv23},
          {"indices", in.indices},
          {"influences", in.influences},
          {"morphTargets", in.morph_targets},
          {"presorted", in.presorted}};
}

template <>
inline Fields fields(Pose& in) {
  return {{"meshFromBound", in.mesh_from_bound}, {"morphWeights", in.morph_weights}};
}

template <>
inline Fields fields(Object& in) {
  return {
      {"mesh", in.mesh}, {"material", in.material},        {"worldFromMesh", in.world_from_mesh}, {"layers", in.layers},
      {"pose", in.pose}, {"castsShadow", in.casts_shadow}, {"receivesShadow", in.receives_shadow}};
}

template <>
inline Fields fields(Animation& in) {
  return {{"name", in.name}, {"seconds", in.seconds}, {"playsByDefault", in.plays_by_default}};
}

template <>
inline Fields fields(Playback& in) {
  return {{"animations", in.animations}, {"loop", in.loop}};
}

template <>
inline Fields fields(ScatterOptions& in) {
  return {{"count", in.count}, {"range", in.range}, {"seed", in.seed}};
}

template <>
inline Fields fields(LoadOptions& in) {
  return {{"scene", in.scene}, {"maxBytes", in.max_bytes}, {"variant", in.variant}};
}

template <>
inline Fields fields(LoadReport& in) {
  return {{"ignored", in.ignored}, {"lightNames", in.light_names}, {"variants", in.variants}};
}

template <>
inline Words words<Specialisation>() {
  return {"background", "blocking", "off"};
}

template <>
inline Fields fields(RendererOptions& in) {
  return {{"samples", in.samples},
          {"prepass", in.prepass},
          {"culling", in.culling},
          {"specialisation", in.specialisation},
          {"shadowBytes", in.shadow_bytes}};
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
inline Fields fields(Strip& in) {
  return {{"firstRow", in.first_row}, {"rowCount", in.row_count}};
}

template <>
inline Fields fields(HeldDrawOptions& in) {
  return {{"exposure", in.exposure},
          {"toneMapper", in.tone_mapper},
          {"bloom", in.bloom},
          {"ambientNits", in.ambient_nits},
          {"background", in.background},
          {"dither", in.dither},
          {"show", in.show},
          {"linearOutput", in.linear_output},
          {"shadows", in.shadows},
          {"gpuLights", in.held_lights},
          {"repeatable", in.repeatable},
          {"strip", in.strip},
          {"probe", in.probe},
          {"timed", in.timed}};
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

template <>
inline Fields fields(Statistics& in) {
  return {{"lights", in.lights},
          {"visibleLights", in.visible_lights},
          {"shadowedLights", in.shadowed_lights},
          {"unshadowedLights", in.unshadowed_lights},
          {"listedPerPixel", in.listed_per_pixel},
          {"reachingPerPixel", in.reaching_per_pixel},
          {"longestList", in.longest_list},
          {"fallbackShare", in.fallback_share},
          {"overdraw", in.overdraw},
          {"listBytes", in.list_bytes}};
}

template <>
inline Fields fields(LightAtPixel& in) {
  return {{"position", in.position}, {"index", in.index}, {"lux", in.lux}, {"visibility", in.visibility}};
}

template <>
inline Fields fields(PixelLights& in) {
  return {{"onSurface", in.on_surface}, {"position", in.position}, {"normal", in.normal},
          {"count", in.count},          {"lux", in.lux},           {"lights", in.lights}};
}

template <>
inline Fields fields(ResourceUse& in) {
  return {{"gpuBytes", in.gpu_bytes},
          {"lightBytes", in.light_bytes},
          {"allocations", in.allocations},
          {"uploadedBytes", in.uploaded_bytes},
          {"pipelines", in.pipelines},
          {"drawCalls", in.draw_calls},
          {"visibleObjects", in.visible_objects}};
}

template <>
inline Fields fields(PassTime& in) {
  return {{"name", in.name}, {"milliseconds", in.milliseconds}};
}

template <>
inline Fields fields(LightCullerOptions& in) {
  return {{"group", in.group},
          {"firstBinding", in.first_binding},
          {"depthSamples", in.depth_samples},
          {"identities", in.identities},
          {"culling", in.culling}};
}

template <>
inline Fields fields(HeldView& in) {
  return {{"viewFromWorld", in.view_from_world},
          {"clipFromView", in.clip_from_view},
          {"reversedDepth", in.reversed_depth},
          {"viewport", in.viewport},
          {"depth", in.held_depth},
          {"listsOffDepth", in.lists_off_depth},
          {"sceneBounds", in.scene_bounds}};
}

}  // namespace farol::bindings
