// The browser's dictionaries for the structs of webgpu.h. Of chained structs, only WGSL source is read.

#include <cstdint>
#include <limits>

#include "browser/json.hpp"

namespace farol::browser {
namespace {

/// webgpu.h uses the largest value of a type to mean "undefined".
template <class Number>
Json defined(Number number) {
  return number == std::numeric_limits<Number>::max() ? Json() : Json(number);
}

Json layout(WGPUPipelineLayout handle) { return handle ? Json::object(handle) : Json(std::string_view("auto")); }

Json resource(const WGPUBindGroupEntry& in) {
  if (in.sampler) return Json::object(in.sampler);
  if (in.textureView) return Json::object(in.textureView);
  return Json::record({{"buffer", Json::object(in.buffer)}, {"offset", in.offset}, {"size", defined(in.size)}});
}

Json::Field slot(const WGPUBindGroupLayoutEntry& in) {
  if (in.buffer.type != WGPUBufferBindingType_BindingNotUsed) {
    return {"buffer", Json::record({{"type", in.buffer.type},
                                    {"hasDynamicOffset", in.buffer.hasDynamicOffset != 0},
                                    {"minBindingSize", in.buffer.minBindingSize}})};
  }
  if (in.sampler.type != WGPUSamplerBindingType_BindingNotUsed)
    return {"sampler", Json::record({{"type", in.sampler.type}})};
  if (in.texture.sampleType != WGPUTextureSampleType_BindingNotUsed) {
    return {"texture", Json::record({{"sampleType", in.texture.sampleType},
                                     {"viewDimension", in.texture.viewDimension},
                                     {"multisampled", in.texture.multisampled != 0}})};
  }
  return {"storageTexture", Json::record({{"access", in.storageTexture.access},
                                          {"format", in.storageTexture.format},
                                          {"viewDimension", in.storageTexture.viewDimension}})};
}

}  // namespace

Json::Json(const WGPUBindGroupEntry& in) : Json(record({{"binding", in.binding}, {"resource", resource(in)}})) {}

Json::Json(const WGPUBindGroupLayoutEntry& in)
    : Json(record({{"binding", in.binding}, {"visibility", in.visibility}, slot(in)})) {}

Json::Json(const WGPUShaderModuleDescriptor& in)
    : Json(record(
          {{"label", in.label}, {"code", reinterpret_cast<const WGPUShaderSourceWGSL*>(in.nextInChain)->code}})) {}

Json::Json(const WGPUBindGroupDescriptor& in)
    : Json(record({{"label", in.label}, {"layout", object(in.layout)}, {"entries", list(in.entries, in.entryCount)}})) {
}

Json::Json(const WGPUBindGroupLayoutDescriptor& in)
    : Json(record({{"label", in.label}, {"entries", list(in.entries, in.entryCount)}})) {}

Json::Json(const WGPUBlendComponent& in)
    : Json(record({{"operation", in.operation}, {"srcFactor", in.srcFactor}, {"dstFactor", in.dstFactor}})) {}

Json::Json(const WGPUBlendState& in) : Json(record({{"color", in.color}, {"alpha", in.alpha}})) {}

Json::Json(const WGPUBufferDescriptor& in)
    : Json(record({{"label", in.label},
                   {"usage", in.usage},
                   {"size", in.size},
                   {"mappedAtCreation", in.mappedAtCreation != 0}})) {}

Json::Json(const WGPUColorTargetState& in)
    : Json(record({{"format", in.format}, {"blend", optional(in.blend)}, {"writeMask", in.writeMask}})) {}

Json::Json(const WGPUComputePipelineDescriptor& in)
    : Json(record({{"label", in.label},
                   {"layout", layout(in.layout)},
                   {"compute", record({{"module", object(in.compute.module)},
                                       {"entryPoint", in.compute.entryPoint},
                                       {"constants", constants(in.compute.constants, in.compute.constantCount)}})}})) {}

Json::Json(const WGPUDepthStencilState& in)
    : Json(record({{"format", in.format},
                   {"depthWriteEnabled", in.depthWriteEnabled},
                   {"depthCompare", in.depthCompare},
                   {"stencilFront", in.stencilFront},
                   {"stencilBack", in.stencilBack},
                   {"stencilReadMask", in.stencilReadMask},
                   {"stencilWriteMask", in.stencilWriteMask},
                   {"depthBias", in.depthBias},
                   {"depthBiasSlopeScale", in.depthBiasSlopeScale},
                   {"depthBiasClamp", in.depthBiasClamp}})) {}

Json::Json(const WGPUExtent3D& in)
    : Json(record({{"width", in.width}, {"height", in.height}, {"depthOrArrayLayers", in.depthOrArrayLayers}})) {}

Json::Json(const WGPUFragmentState& in)
    : Json(record({{"module", object(in.module)},
                   {"entryPoint", in.entryPoint},
                   {"constants", constants(in.constants, in.constantCount)},
                   {"targets", list(in.targets, in.targetCount)}})) {}

Json::Json(const WGPUPipelineLayoutDescriptor& in)
    : Json(record({{"label", in.label}, {"bindGroupLayouts", list(in.bindGroupLayouts, in.bindGroupLayoutCount)}})) {}

Json::Json(const WGPUQuerySetDescriptor& in)
    : Json(record({{"label", in.label}, {"type", in.type}, {"count", in.count}})) {}

Json::Json(const WGPURenderBundleEncoderDescriptor& in)
    : Json(record({{"label", in.label},
                   {"colorFormats", list(in.colorFormats, in.colorFormatCount)},
                   {"depthStencilFormat", in.depthStencilFormat},
                   {"sampleCount", in.sampleCount},
                   {"depthReadOnly", in.depthReadOnly != 0},
                   {"stencilReadOnly", in.stencilReadOnly != 0}})) {}

Json::Json(const WGPURenderPipelineDescriptor& in)
    : Json(record({{"label", in.label},
                   {"layout", layout(in.layout)},
                   {"vertex", record({{"module", object(in.vertex.module)},
                                      {"entryPoint", in.vertex.entryPoint},
                                      {"constants", constants(in.vertex.constants, in.vertex.constantCount)},
                                      {"buffers", list(in.vertex.buffers, in.vertex.bufferCount)}})},
                   {"primitive", record({{"topology", in.primitive.topology},
                                         {"stripIndexFormat", in.primitive.stripIndexFormat},
                                         {"frontFace", in.primitive.frontFace},
                                         {"cullMode", in.primitive.cullMode},
                                         {"unclippedDepth", in.primitive.unclippedDepth != 0}})},
                   {"depthStencil", optional(in.depthStencil)},
                   {"multisample", record({{"count", in.multisample.count},
                                           {"mask", in.multisample.mask},
                                           {"alphaToCoverageEnabled", in.multisample.alphaToCoverageEnabled != 0}})},
                   {"fragment", optional(in.fragment)}})) {}

Json::Json(const WGPUSamplerDescriptor& in)
    : Json(record({{"label", in.label},
                   {"addressModeU", in.addressModeU},
                   {"addressModeV", in.addressModeV},
                   {"addressModeW", in.addressModeW},
                   {"magFilter", in.magFilter},
                   {"minFilter", in.minFilter},
                   {"mipmapFilter", in.mipmapFilter},
                   {"lodMinClamp", in.lodMinClamp},
                   {"lodMaxClamp", in.lodMaxClamp},
                   {"compare", in.compare},
                   {"maxAnisotropy", in.maxAnisotropy}})) {}

Json::Json(const WGPUStencilFaceState& in)
    : Json(record(
          {{"compare", in.compare}, {"failOp", in.failOp}, {"depthFailOp", in.depthFailOp}, {"passOp", in.passOp}})) {}

Json::Json(const WGPUTexelCopyBufferLayout& in)
    : Json(record({{"offset", in.offset},
                   {"bytesPerRow", defined(in.bytesPerRow)},
                   {"rowsPerImage", defined(in.rowsPerImage)}})) {}

Json::Json(const WGPUTexelCopyTextureInfo& in)
    : Json(record({{"texture", object(in.texture)},
                   {"mipLevel", in.mipLevel},
                   {"origin", record({{"x", in.origin.x}, {"y", in.origin.y}, {"z", in.origin.z}})},
                   {"aspect", in.aspect}})) {}

Json::Json(const WGPUTextureDescriptor& in)
    : Json(record({{"label", in.label},
                   {"usage", in.usage},
                   {"dimension", in.dimension},
                   {"size", in.size},
                   {"format", in.format},
                   {"mipLevelCount", in.mipLevelCount},
                   {"sampleCount", in.sampleCount},
                   {"viewFormats", list(in.viewFormats, in.viewFormatCount)}})) {}

Json::Json(const WGPUTextureViewDescriptor& in)
    : Json(record({{"label", in.label},
                   {"format", in.format},
                   {"dimension", in.dimension},
                   {"baseMipLevel", in.baseMipLevel},
                   {"mipLevelCount", defined(in.mipLevelCount)},
                   {"baseArrayLayer", in.baseArrayLayer},
                   {"arrayLayerCount", defined(in.arrayLayerCount)},
                   {"aspect", in.aspect},
                   {"usage", in.usage}})) {}

Json::Json(const WGPUVertexAttribute& in)
    : Json(record({{"format", in.format}, {"offset", in.offset}, {"shaderLocation", in.shaderLocation}})) {}

Json::Json(const WGPUVertexBufferLayout& in)
    : Json(record({{"stepMode", in.stepMode},
                   {"arrayStride", in.arrayStride},
                   {"attributes", list(in.attributes, in.attributeCount)}})) {}

}  // namespace farol::browser
