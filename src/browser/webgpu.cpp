// The functions of webgpu.h that take a struct or a callback, implemented on the browser's WebGPU. Those that take only
// numbers and objects are in webgpu.js, and those that begin passes are in passes.cpp. Using any other is a link error.

#include <array>
#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <functional>
#include <memory>

#include "browser/json.hpp"

using farol::browser::Json;

// In webgpu.js.
extern "C" {
void* farol_call(const void* object, const char* method, const char* arguments, std::size_t arguments_size);
void* farol_call_holding(const void* object, const char* method, const char* arguments, std::size_t arguments_size);
void farol_await(void* promise, void (*settle)(void* userdata, void* result, char* message), void* userdata);
void farol_copy_texture_to_buffer(WGPUCommandEncoder encoder, const char* arguments, WGPUBuffer buffer);
void farol_write_texture(WGPUQueue queue, const char* arguments, const void* data, std::size_t size);
double farol_limit(WGPUDevice device, const char* name);
bool farol_has_feature(WGPUDevice device, const char* quoted_name);
void farol_texture_format(WGPUTexture texture, char* name, std::size_t capacity);
}

namespace {

/// Calls a method of an object. A result that is an object comes back as a new handle.
template <class Handle = void*>
Handle call(const void* object, const char* method, std::initializer_list<Json> arguments,
            decltype(farol_call) how = farol_call) {
  const Json list = Json::list(arguments);
  return static_cast<Handle>(how(object, method, list.text().data(), list.text().size()));
}

/// Receives the object that a promise resolved to, or the message of the error that it resolved to or rejected with.
using Settle = std::function<void(void* result, WGPUStringView error)>;

/// Callbacks are always spontaneous, so there is no future to wait for.
WGPUFuture when_settled(void* promise, Settle settle) {
  const auto run = [](void* userdata, void* result, char* message) {
    const std::unique_ptr<Settle> callback(static_cast<Settle*>(userdata));
    (*callback)(result, {message, message ? WGPU_STRLEN : 0});
    std::free(message);
  };
  farol_await(promise, run, new Settle(std::move(settle)));
  return {};
}

}  // namespace

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name): those of the header are in another style.

WGPUBindGroup wgpuDeviceCreateBindGroup(WGPUDevice device, const WGPUBindGroupDescriptor* descriptor) {
  return call<WGPUBindGroup>(device, "createBindGroup", {*descriptor}, farol_call_holding);
}

WGPUTextureView wgpuTextureCreateView(WGPUTexture texture, const WGPUTextureViewDescriptor* descriptor) {
  return call<WGPUTextureView>(texture, "createView", {descriptor ? Json(*descriptor) : Json::record({})},
                               farol_call_holding);
}

WGPUBindGroupLayout wgpuDeviceCreateBindGroupLayout(WGPUDevice device,
                                                    const WGPUBindGroupLayoutDescriptor* descriptor) {
  return call<WGPUBindGroupLayout>(device, "createBindGroupLayout", {*descriptor});
}

WGPUBuffer wgpuDeviceCreateBuffer(WGPUDevice device, const WGPUBufferDescriptor* descriptor) {
  return call<WGPUBuffer>(device, "createBuffer", {*descriptor});
}

WGPUComputePipeline wgpuDeviceCreateComputePipeline(WGPUDevice device,
                                                    const WGPUComputePipelineDescriptor* descriptor) {
  return call<WGPUComputePipeline>(device, "createComputePipeline", {*descriptor});
}

WGPUPipelineLayout wgpuDeviceCreatePipelineLayout(WGPUDevice device, const WGPUPipelineLayoutDescriptor* descriptor) {
  return call<WGPUPipelineLayout>(device, "createPipelineLayout", {*descriptor});
}

WGPUQuerySet wgpuDeviceCreateQuerySet(WGPUDevice device, const WGPUQuerySetDescriptor* descriptor) {
  return call<WGPUQuerySet>(device, "createQuerySet", {*descriptor});
}

WGPURenderBundleEncoder wgpuDeviceCreateRenderBundleEncoder(WGPUDevice device,
                                                            const WGPURenderBundleEncoderDescriptor* descriptor) {
  return call<WGPURenderBundleEncoder>(device, "createRenderBundleEncoder", {*descriptor});
}

WGPURenderPipeline wgpuDeviceCreateRenderPipeline(WGPUDevice device, const WGPURenderPipelineDescriptor* descriptor) {
  return call<WGPURenderPipeline>(device, "createRenderPipeline", {*descriptor});
}

WGPUSampler wgpuDeviceCreateSampler(WGPUDevice device, const WGPUSamplerDescriptor* descriptor) {
  return call<WGPUSampler>(device, "createSampler", {*descriptor});
}

WGPUShaderModule wgpuDeviceCreateShaderModule(WGPUDevice device, const WGPUShaderModuleDescriptor* descriptor) {
  return call<WGPUShaderModule>(device, "createShaderModule", {*descriptor});
}

WGPUTexture wgpuDeviceCreateTexture(WGPUDevice device, const WGPUTextureDescriptor* descriptor) {
  return call<WGPUTexture>(device, "createTexture", {*descriptor});
}

WGPUFuture wgpuDeviceCreateRenderPipelineAsync(WGPUDevice device, const WGPURenderPipelineDescriptor* descriptor,
                                               WGPUCreateRenderPipelineAsyncCallbackInfo info) {
  return when_settled(
      call(device, "createRenderPipelineAsync", {*descriptor}), [info](void* pipeline, WGPUStringView error) {
        info.callback(pipeline ? WGPUCreatePipelineAsyncStatus_Success : WGPUCreatePipelineAsyncStatus_ValidationError,
                      static_cast<WGPURenderPipeline>(pipeline), error, info.userdata1, info.userdata2);
      });
}

WGPUBool wgpuDeviceHasFeature(WGPUDevice device, WGPUFeatureName feature) {
  return farol_has_feature(device, Json(feature).text().c_str());
}

/// Fills in the limits on resources and bindings, and leaves the others 0.
WGPUStatus wgpuDeviceGetLimits(WGPUDevice device, WGPULimits* limits) {
  const auto read = [device]<class Number>(const char* name, Number& limit) {
    limit = static_cast<Number>(farol_limit(device, name));
  };
  *limits = {};
  read("maxTextureDimension2D", limits->maxTextureDimension2D);
  read("maxTextureArrayLayers", limits->maxTextureArrayLayers);
  read("maxBindGroups", limits->maxBindGroups);
  read("maxBindingsPerBindGroup", limits->maxBindingsPerBindGroup);
  read("maxSampledTexturesPerShaderStage", limits->maxSampledTexturesPerShaderStage);
  read("maxSamplersPerShaderStage", limits->maxSamplersPerShaderStage);
  read("maxStorageBuffersPerShaderStage", limits->maxStorageBuffersPerShaderStage);
  read("maxUniformBuffersPerShaderStage", limits->maxUniformBuffersPerShaderStage);
  read("maxUniformBufferBindingSize", limits->maxUniformBufferBindingSize);
  read("maxStorageBufferBindingSize", limits->maxStorageBufferBindingSize);
  read("minUniformBufferOffsetAlignment", limits->minUniformBufferOffsetAlignment);
  read("minStorageBufferOffsetAlignment", limits->minStorageBufferOffsetAlignment);
  read("maxBufferSize", limits->maxBufferSize);
  return WGPUStatus_Success;
}

void wgpuDevicePushErrorScope(WGPUDevice device, WGPUErrorFilter filter) { call(device, "pushErrorScope", {filter}); }

/// farol pushes only validation error scopes.
WGPUFuture wgpuDevicePopErrorScope(WGPUDevice device, WGPUPopErrorScopeCallbackInfo info) {
  return when_settled(call(device, "popErrorScope", {}), [info](void*, WGPUStringView error) {
    info.callback(WGPUPopErrorScopeStatus_Success, error.data ? WGPUErrorType_Validation : WGPUErrorType_NoError, error,
                  info.userdata1, info.userdata2);
  });
}

WGPUFuture wgpuBufferMapAsync(WGPUBuffer buffer, WGPUMapMode mode, std::size_t offset, std::size_t size,
                              WGPUBufferMapCallbackInfo info) {
  return when_settled(call(buffer, "mapAsync", {mode, offset, size}), [info](void*, WGPUStringView error) {
    info.callback(error.data ? WGPUMapAsyncStatus_Error : WGPUMapAsyncStatus_Success, error, info.userdata1,
                  info.userdata2);
  });
}

WGPUTextureFormat wgpuTextureGetFormat(WGPUTexture texture) {
  std::array<char, 32> name{};
  farol_texture_format(texture, name.data(), name.size());
  return farol::browser::texture_format_named(name.data());
}

void wgpuQueueWriteTexture(WGPUQueue queue, const WGPUTexelCopyTextureInfo* destination, const void* data,
                           std::size_t size, const WGPUTexelCopyBufferLayout* layout, const WGPUExtent3D* extent) {
  farol_write_texture(queue, Json::list({*destination, *layout, *extent}).text().c_str(), data, size);
}

void wgpuCommandEncoderCopyTextureToBuffer(WGPUCommandEncoder encoder, const WGPUTexelCopyTextureInfo* source,
                                           const WGPUTexelCopyBufferInfo* destination, const WGPUExtent3D* extent) {
  farol_copy_texture_to_buffer(encoder, Json::list({*source, destination->layout, *extent}).text().c_str(),
                               destination->buffer);
}

// NOLINTEND(readability-inconsistent-declaration-parameter-name)
