// The browser's strings for the enumerations of webgpu.h.

#include <algorithm>
#include <ranges>

#include "browser/json.hpp"

namespace farol::browser {
namespace {

/// The strings for a range of consecutive values, separated by spaces.
struct Words {
  /// Fails to compile unless there is exactly one string for each value from `first_value` to `last_value`.
  consteval Words(int first_value, int last_value, std::string_view all) : first(first_value), text(all) {
    if (std::ranges::count(all, ' ') != last_value - first_value) throw "wrong count of words";
  }

  /// Returns "" for a value outside the range, such as "undefined".
  [[nodiscard]] std::string_view word(int value) const {
    if (value < first) return {};
    std::string_view rest = text;
    for (; value > first; --value) {
      const std::size_t space = rest.find(' ');
      if (space == std::string_view::npos) return {};
      rest.remove_prefix(space + 1);
    }
    return rest.substr(0, rest.find(' '));
  }

  int first;
  std::string_view text;
};

Json word(int value, const Words& words) {
  const std::string_view found = words.word(value);
  return found.empty() ? Json() : Json(found);
}

constexpr Words texture_formats{
    WGPUTextureFormat_R8Unorm, WGPUTextureFormat_Depth32FloatStencil8,
    "r8unorm r8snorm r8uint r8sint r16uint r16sint r16float rg8unorm rg8snorm rg8uint rg8sint r32float r32uint r32sint "
    "rg16uint rg16sint rg16float rgba8unorm rgba8unorm-srgb rgba8snorm rgba8uint rgba8sint bgra8unorm bgra8unorm-srgb "
    "rgb10a2uint rgb10a2unorm rg11b10ufloat rgb9e5ufloat rg32float rg32uint rg32sint rgba16uint rgba16sint rgba16float "
    "rgba32float rgba32uint rgba32sint stencil8 depth16unorm depth24plus depth24plus-stencil8 depth32float "
    "depth32float-stencil8"};

}  // namespace

WGPUTextureFormat texture_format_named(std::string_view name) {
  int value = texture_formats.first;
  for (const auto format : std::views::split(texture_formats.text, ' ')) {
    if (std::ranges::equal(format, name)) return static_cast<WGPUTextureFormat>(value);
    ++value;
  }
  return WGPUTextureFormat_Undefined;
}

Json::Json(WGPUTextureFormat value) : Json(word(value, texture_formats)) {}

Json::Json(WGPUOptionalBool value)
    : Json(value == WGPUOptionalBool_Undefined ? Json() : Json(value == WGPUOptionalBool_True)) {}

Json::Json(WGPUAddressMode value)
    : Json(word(value,
                {WGPUAddressMode_ClampToEdge, WGPUAddressMode_MirrorRepeat, "clamp-to-edge repeat mirror-repeat"})) {}

Json::Json(WGPUBlendFactor value)
    : Json(word(value, {WGPUBlendFactor_Zero, WGPUBlendFactor_OneMinusConstant,
                        "zero one src one-minus-src src-alpha one-minus-src-alpha dst one-minus-dst dst-alpha "
                        "one-minus-dst-alpha src-alpha-saturated constant one-minus-constant"})) {}

Json::Json(WGPUBlendOperation value)
    : Json(word(value, {WGPUBlendOperation_Add, WGPUBlendOperation_Max, "add subtract reverse-subtract min max"})) {}

Json::Json(WGPUBufferBindingType value)
    : Json(word(value, {WGPUBufferBindingType_Uniform, WGPUBufferBindingType_ReadOnlyStorage,
                        "uniform storage read-only-storage"})) {}

Json::Json(WGPUCompareFunction value)
    : Json(word(value, {WGPUCompareFunction_Never, WGPUCompareFunction_Always,
                        "never less equal less-equal greater not-equal greater-equal always"})) {}

Json::Json(WGPUCullMode value) : Json(word(value, {WGPUCullMode_None, WGPUCullMode_Back, "none front back"})) {}

Json::Json(WGPUErrorFilter value)
    : Json(word(value, {WGPUErrorFilter_Validation, WGPUErrorFilter_Internal, "validation out-of-memory internal"})) {}

Json::Json(WGPUFeatureName value)
    : Json(word(value,
                {WGPUFeatureName_DepthClipControl, WGPUFeatureName_DualSourceBlending,
                 "depth-clip-control depth32float-stencil8 timestamp-query texture-compression-bc "
                 "texture-compression-bc-sliced-3d texture-compression-etc2 texture-compression-astc "
                 "texture-compression-astc-sliced-3d indirect-first-instance shader-f16 rg11b10ufloat-renderable "
                 "bgra8unorm-storage float32-filterable float32-blendable clip-distances dual-source-blending"})) {}

Json::Json(WGPUFilterMode value)
    : Json(word(value, {WGPUFilterMode_Nearest, WGPUFilterMode_Linear, "nearest linear"})) {}

Json::Json(WGPUFrontFace value) : Json(word(value, {WGPUFrontFace_CCW, WGPUFrontFace_CW, "ccw cw"})) {}

Json::Json(WGPUIndexFormat value)
    : Json(word(value, {WGPUIndexFormat_Uint16, WGPUIndexFormat_Uint32, "uint16 uint32"})) {}

Json::Json(WGPUMipmapFilterMode value)
    : Json(word(value, {WGPUMipmapFilterMode_Nearest, WGPUMipmapFilterMode_Linear, "nearest linear"})) {}

Json::Json(WGPUPrimitiveTopology value)
    : Json(word(value, {WGPUPrimitiveTopology_PointList, WGPUPrimitiveTopology_TriangleStrip,
                        "point-list line-list line-strip triangle-list triangle-strip"})) {}

Json::Json(WGPUQueryType value)
    : Json(word(value, {WGPUQueryType_Occlusion, WGPUQueryType_Timestamp, "occlusion timestamp"})) {}

Json::Json(WGPUSamplerBindingType value)
    : Json(word(value, {WGPUSamplerBindingType_Filtering, WGPUSamplerBindingType_Comparison,
                        "filtering non-filtering comparison"})) {}

Json::Json(WGPUStencilOperation value)
    : Json(word(value, {WGPUStencilOperation_Keep, WGPUStencilOperation_DecrementWrap,
                        "keep zero replace invert increment-clamp decrement-clamp increment-wrap decrement-wrap"})) {}

Json::Json(WGPUStorageTextureAccess value)
    : Json(word(value, {WGPUStorageTextureAccess_WriteOnly, WGPUStorageTextureAccess_ReadWrite,
                        "write-only read-only read-write"})) {}

Json::Json(WGPUTextureAspect value)
    : Json(word(value, {WGPUTextureAspect_All, WGPUTextureAspect_DepthOnly, "all stencil-only depth-only"})) {}

Json::Json(WGPUTextureDimension value)
    : Json(word(value, {WGPUTextureDimension_1D, WGPUTextureDimension_3D, "1d 2d 3d"})) {}

Json::Json(WGPUTextureSampleType value)
    : Json(word(value, {WGPUTextureSampleType_Float, WGPUTextureSampleType_Uint,
                        "float unfilterable-float depth sint uint"})) {}

Json::Json(WGPUTextureViewDimension value)
    : Json(word(value,
                {WGPUTextureViewDimension_1D, WGPUTextureViewDimension_3D, "1d 2d 2d-array cube cube-array 3d"})) {}

Json::Json(WGPUVertexFormat value)
    : Json(word(value,
                {WGPUVertexFormat_Uint8, WGPUVertexFormat_Unorm8x4BGRA,
                 "uint8 uint8x2 uint8x4 sint8 sint8x2 sint8x4 unorm8 unorm8x2 unorm8x4 snorm8 snorm8x2 snorm8x4 uint16 "
                 "uint16x2 uint16x4 sint16 sint16x2 sint16x4 unorm16 unorm16x2 unorm16x4 snorm16 snorm16x2 snorm16x4 "
                 "float16 float16x2 float16x4 float32 float32x2 float32x3 float32x4 uint32 uint32x2 uint32x3 uint32x4 "
                 "sint32 sint32x2 sint32x3 sint32x4 unorm10-10-10-2 unorm8x4-bgra"})) {}

Json::Json(WGPUVertexStepMode value)
    : Json(word(value, {WGPUVertexStepMode_Vertex, WGPUVertexStepMode_Instance, "vertex instance"})) {}

}  // namespace farol::browser
