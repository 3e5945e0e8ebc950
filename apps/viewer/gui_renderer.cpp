#include "viewer/gui_renderer.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <glm/glm.hpp>
#include <span>

#include "viewer/gui.wgsl.hpp"

namespace farol::viewer {
namespace {

static_assert(sizeof(ImDrawIdx) == 2);

Owned<WGPURenderPipeline> make_pipeline(WGPUDevice device, WGPUTextureFormat format) {
  const WGPUShaderSourceWGSL source{.chain = {.sType = WGPUSType_ShaderSourceWGSL}, .code = to_wgpu(wgsl::gui)};
  const WGPUShaderModuleDescriptor module_descriptor{.nextInChain = &source.chain};
  const Owned<WGPUShaderModule> module(wgpuDeviceCreateShaderModule(device, &module_descriptor));
  const std::array attributes{WGPUVertexAttribute{WGPUVertexFormat_Float32x2, offsetof(ImDrawVert, pos), 0},
                              WGPUVertexAttribute{WGPUVertexFormat_Float32x2, offsetof(ImDrawVert, uv), 1},
                              WGPUVertexAttribute{WGPUVertexFormat_Unorm8x4, offsetof(ImDrawVert, col), 2}};
  const WGPUVertexBufferLayout vertices{WGPUVertexStepMode_Vertex, sizeof(ImDrawVert), attributes.size(),
                                        attributes.data()};
  const WGPUBlendState blend{
      .color = {WGPUBlendOperation_Add, WGPUBlendFactor_SrcAlpha, WGPUBlendFactor_OneMinusSrcAlpha},
      .alpha = {WGPUBlendOperation_Add, WGPUBlendFactor_Zero, WGPUBlendFactor_One}};
  const WGPUColorTargetState target{.format = format, .blend = &blend, .writeMask = WGPUColorWriteMask_All};
  const WGPUFragmentState fragment{
      .module = module.get(), .entryPoint = to_wgpu("fragment"), .targetCount = 1, .targets = &target};
  const WGPURenderPipelineDescriptor descriptor{
      .vertex = {.module = module.get(), .entryPoint = to_wgpu("vertex"), .bufferCount = 1, .buffers = &vertices},
      .primitive = {.topology = WGPUPrimitiveTopology_TriangleList},
      .multisample = {.count = 1, .mask = ~0U},
      .fragment = &fragment};
  return Owned<WGPURenderPipeline>(wgpuDeviceCreateRenderPipeline(device, &descriptor));
}

glm::vec2 to_glm(ImVec2 point) { return {point.x, point.y}; }

}  // namespace

GuiRenderer::GuiRenderer(WGPUDevice device, WGPUTextureFormat format)
    : device_(device), queue_(wgpuDeviceGetQueue(device)), pipeline_(make_pipeline(device, format)) {
  const WGPUSamplerDescriptor sampler{
      .magFilter = WGPUFilterMode_Linear, .minFilter = WGPUFilterMode_Linear, .maxAnisotropy = 1};
  sampler_.reset(wgpuDeviceCreateSampler(device, &sampler));
  ImGui::GetIO().BackendFlags |= ImGuiBackendFlags_RendererHasTextures | ImGuiBackendFlags_RendererHasVtxOffset;
}

GuiRenderer::~GuiRenderer() {
  for (const auto& [texture, handle] : textures_) {
    texture->SetTexID(ImTextureID_Invalid);
    texture->SetStatus(ImTextureStatus_Destroyed);
  }
}

void GuiRenderer::update(ImTextureData& texture) {
  if (texture.Status == ImTextureStatus_OK || texture.Status == ImTextureStatus_Destroyed) return;
  if (texture.Status == ImTextureStatus_WantDestroy) {
    textures_.erase(&texture);
    texture.SetTexID(ImTextureID_Invalid);
    texture.SetStatus(ImTextureStatus_Destroyed);
    return;
  }
  const WGPUExtent3D size{static_cast<std::uint32_t>(texture.Width), static_cast<std::uint32_t>(texture.Height), 1};
  if (texture.Status == ImTextureStatus_WantCreate) {
    const WGPUTextureDescriptor descriptor{.usage = WGPUTextureUsage_TextureBinding | WGPUTextureUsage_CopyDst,
                                           .dimension = WGPUTextureDimension_2D,
                                           .size = size,
                                           .format = WGPUTextureFormat_RGBA8Unorm,
                                           .mipLevelCount = 1,
                                           .sampleCount = 1};
    textures_[&texture].reset(wgpuDeviceCreateTexture(device_, &descriptor));
  }
  // The whole texture is uploaded, which is rare: it changes only when a glyph is first used.
  const WGPUTexelCopyTextureInfo to{.texture = textures_[&texture].get(), .aspect = WGPUTextureAspect_All};
  const WGPUTexelCopyBufferLayout layout{.bytesPerRow = 4 * size.width, .rowsPerImage = size.height};
  wgpuQueueWriteTexture(queue_.get(), &to, texture.GetPixels(), texture.GetSizeInBytes(), &layout, &size);
  texture.SetTexID(id_of(to.texture));
  texture.SetStatus(ImTextureStatus_OK);
}

void GuiRenderer::write(Owned<WGPUBuffer>& buffer, WGPUBufferUsage usage, const void* bytes, std::size_t size) {
  if (!buffer || wgpuBufferGetSize(buffer.get()) < size) {
    const WGPUBufferDescriptor descriptor{.usage = usage | WGPUBufferUsage_CopyDst, .size = std::bit_ceil(size + 4)};
    buffer.reset(wgpuDeviceCreateBuffer(device_, &descriptor));
  }
  if (size > 0) wgpuQueueWriteBuffer(queue_.get(), buffer.get(), 0, bytes, size);
}

bool GuiRenderer::upload(const ImDrawData& frame) {
  for (ImTextureData* texture : *frame.Textures) update(*texture);
  std::vector<ImDrawVert> vertices;
  std::vector<ImDrawIdx> indices;
  for (const ImDrawList* list : frame.CmdLists) {
    vertices.insert(vertices.end(), list->VtxBuffer.begin(), list->VtxBuffer.end());
    indices.insert(indices.end(), list->IdxBuffer.begin(), list->IdxBuffer.end());
  }
  if (uniform_ && std::ranges::equal(std::as_bytes(std::span(vertices)), std::as_bytes(std::span(vertices_))))
    return false;
  // A buffer write must be a multiple of four bytes.
  if (indices.size() % 2 == 1) indices.push_back(0);
  write(vertex_buffer_, WGPUBufferUsage_Vertex, vertices.data(), std::span(vertices).size_bytes());
  write(index_buffer_, WGPUBufferUsage_Index, indices.data(), std::span(indices).size_bytes());
  const glm::vec4 clip_from_display(glm::vec2(2, -2) / to_glm(frame.DisplaySize), -1, 1);
  write(uniform_, WGPUBufferUsage_Uniform, &clip_from_display, sizeof clip_from_display);
  vertices_ = std::move(vertices);
  return true;
}

Owned<WGPUBindGroup> GuiRenderer::bind(WGPUTexture texture) const {
  const Owned<WGPUTextureView> view(wgpuTextureCreateView(texture, nullptr));
  const Owned<WGPUBindGroupLayout> layout(wgpuRenderPipelineGetBindGroupLayout(pipeline_.get(), 0));
  const std::array entries{WGPUBindGroupEntry{.binding = 0, .buffer = uniform_.get(), .size = WGPU_WHOLE_SIZE},
                           WGPUBindGroupEntry{.binding = 1, .textureView = view.get()},
                           WGPUBindGroupEntry{.binding = 2, .sampler = sampler_.get()}};
  const WGPUBindGroupDescriptor group{.layout = layout.get(), .entryCount = entries.size(), .entries = entries.data()};
  return Owned<WGPUBindGroup>(wgpuDeviceCreateBindGroup(device_, &group));
}

void GuiRenderer::draw(WGPUCommandEncoder encoder, const ImDrawData& frame, WGPUTexture target) {
  const Owned<WGPUTextureView> view(wgpuTextureCreateView(target, nullptr));
  const WGPURenderPassColorAttachment color{.view = view.get(),
                                            .depthSlice = WGPU_DEPTH_SLICE_UNDEFINED,
                                            .loadOp = WGPULoadOp_Clear,
                                            .storeOp = WGPUStoreOp_Store,
                                            .clearValue = {0.1, 0.1, 0.11, 1}};
  const WGPURenderPassDescriptor descriptor{.colorAttachmentCount = 1, .colorAttachments = &color};
  const Owned<WGPURenderPassEncoder> owned_pass(wgpuCommandEncoderBeginRenderPass(encoder, &descriptor));
  WGPURenderPassEncoder pass = owned_pass.get();
  wgpuRenderPassEncoderSetPipeline(pass, pipeline_.get());
  wgpuRenderPassEncoderSetVertexBuffer(pass, 0, vertex_buffer_.get(), 0, WGPU_WHOLE_SIZE);
  wgpuRenderPassEncoderSetIndexBuffer(pass, index_buffer_.get(), WGPUIndexFormat_Uint16, 0, WGPU_WHOLE_SIZE);

  const glm::vec2 size(wgpuTextureGetWidth(target), wgpuTextureGetHeight(target));
  const auto pixel_at = [&](float x, float y) {
    return glm::uvec2(glm::round(glm::clamp(glm::vec2(x, y) / to_glm(frame.DisplaySize), 0.0F, 1.0F) * size));
  };
  std::map<ImTextureID, Owned<WGPUBindGroup>> groups;
  std::uint32_t first_index = 0;
  std::uint32_t first_vertex = 0;
  for (const ImDrawList* list : frame.CmdLists) {
    for (const ImDrawCmd& command : list->CmdBuffer) {
      const glm::uvec2 low = pixel_at(command.ClipRect.x, command.ClipRect.y);
      const glm::uvec2 high = pixel_at(command.ClipRect.z, command.ClipRect.w);
      if (command.UserCallback || high.x <= low.x || high.y <= low.y) continue;
      Owned<WGPUBindGroup>& group = groups[command.GetTexID()];
      if (!group) group = bind(std::bit_cast<WGPUTexture>(command.GetTexID()));
      wgpuRenderPassEncoderSetBindGroup(pass, 0, group.get(), 0, nullptr);
      wgpuRenderPassEncoderSetScissorRect(pass, low.x, low.y, high.x - low.x, high.y - low.y);
      wgpuRenderPassEncoderDrawIndexed(pass, command.ElemCount, 1, first_index + command.IdxOffset,
                                       static_cast<std::int32_t>(first_vertex + command.VtxOffset), 0);
    }
    first_index += list->IdxBuffer.Size;
    first_vertex += list->VtxBuffer.Size;
  }
  wgpuRenderPassEncoderEnd(pass);
}

}  // namespace farol::viewer
