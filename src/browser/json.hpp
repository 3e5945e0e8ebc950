#pragma once
// The structs of webgpu.h as the dictionaries of the browser's WebGPU, in JSON. An object is `{"$": handle}`.

#include <cstddef>
#include <initializer_list>
#include <string>
#include <string_view>
#include <type_traits>

#include "farol/webgpu.hpp"

namespace farol::browser {

class Json {
 public:
  struct Field;

  /// An absent value. A field with this value is left out, and takes its default.
  Json() = default;

  template <class Number>
    requires std::is_arithmetic_v<Number>
  Json(Number number) : text_(text_of(static_cast<double>(number))) {}
  Json(bool flag) : text_(flag ? "true" : "false") {}
  Json(std::string_view text);
  Json(WGPUStringView text);

  Json(WGPUAddressMode);
  Json(WGPUBlendFactor);
  Json(WGPUBlendOperation);
  Json(WGPUBufferBindingType);
  Json(WGPUCompareFunction);
  Json(WGPUCullMode);
  Json(WGPUErrorFilter);
  Json(WGPUFeatureName);
  Json(WGPUFilterMode);
  Json(WGPUFrontFace);
  Json(WGPUIndexFormat);
  Json(WGPUMipmapFilterMode);
  Json(WGPUOptionalBool);
  Json(WGPUPrimitiveTopology);
  Json(WGPUQueryType);
  Json(WGPUSamplerBindingType);
  Json(WGPUStencilOperation);
  Json(WGPUStorageTextureAccess);
  Json(WGPUTextureAspect);
  Json(WGPUTextureDimension);
  Json(WGPUTextureFormat);
  Json(WGPUTextureSampleType);
  Json(WGPUTextureViewDimension);
  Json(WGPUVertexFormat);
  Json(WGPUVertexStepMode);

  Json(const WGPUBindGroupDescriptor&);
  Json(const WGPUBindGroupEntry&);
  Json(const WGPUBindGroupLayoutDescriptor&);
  Json(const WGPUBindGroupLayoutEntry&);
  Json(const WGPUBlendComponent&);
  Json(const WGPUBlendState&);
  Json(const WGPUBufferDescriptor&);
  Json(const WGPUColorTargetState&);
  Json(const WGPUComputePipelineDescriptor&);
  Json(const WGPUDepthStencilState&);
  Json(const WGPUExtent3D&);
  Json(const WGPUFragmentState&);
  Json(const WGPUPipelineLayoutDescriptor&);
  Json(const WGPUQuerySetDescriptor&);
  Json(const WGPURenderBundleEncoderDescriptor&);
  Json(const WGPURenderPipelineDescriptor&);
  Json(const WGPUSamplerDescriptor&);
  Json(const WGPUShaderModuleDescriptor&);
  Json(const WGPUStencilFaceState&);
  Json(const WGPUTexelCopyBufferLayout&);
  Json(const WGPUTexelCopyTextureInfo&);
  Json(const WGPUTextureDescriptor&);
  Json(const WGPUTextureViewDescriptor&);
  Json(const WGPUVertexAttribute&);
  Json(const WGPUVertexBufferLayout&);

  /// Any other pointer would turn into a `bool`.
  Json(const void*) = delete;

  /// A WebGPU object, or nothing for a null handle.
  static Json object(const void* handle);
  static Json record(std::initializer_list<Field> fields);
  static Json list(std::initializer_list<Json> items);

  template <class Item>
  static Json list(const Item* items, std::size_t count) {
    Json result;
    for (std::size_t i = 0; i < count; ++i) {
      if constexpr (std::is_pointer_v<Item>) {
        result.append(object(items[i]));
      } else {
        result.append(items[i]);
      }
    }
    result.enclose('[', ']');
    return result;
  }

  template <class Struct>
  static Json optional(const Struct* value) {
    return value ? Json(*value) : Json();
  }

  [[nodiscard]] const std::string& text() const { return text_; }

 private:
  static std::string text_of(double number);
  static Json constants(const WGPUConstantEntry* entries, std::size_t count);
  void append(const Json& item);
  void append(std::string_view name, const Json& value);
  void enclose(char open, char close);

  std::string text_;
};

struct Json::Field {
  const char* name;
  Json value;
};

/// `Undefined` for a format that is compressed or unknown.
WGPUTextureFormat texture_format_named(std::string_view name);

}  // namespace farol::browser
