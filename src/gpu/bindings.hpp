#pragma once
// Bind groups that are composed by name. One list of bindings gives the layout and the WGSL declarations, and picks
// its resources by their names, so no shader holds a binding number and no caller depends on an order.

#include <cstdint>
#include <initializer_list>
#include <string>
#include <string_view>
#include <vector>

#include "gpu/context.hpp"

namespace farol::gpu {

/// One variable of a shader. The functions of `binding` make them.
struct Binding {
  std::string name;
  std::string declaration;  ///< In WGSL, without its group and number.
  WGPUBindGroupLayoutEntry entry{};

  /// The same for these stages only. By default a binding is visible to all the stages of its layout.
  [[nodiscard]] Binding visible_to(WGPUShaderStage stages) &&;
};

namespace binding {

/// A pipeline whose `type` is larger than a `min_bytes` other than 0 fails when it is made, and not at a submit.
Binding uniform(std::string_view name, std::string_view type, std::uint64_t min_bytes = 0);
/// A uniform that is bound with a dynamic offset.
Binding dynamic_uniform(std::string_view name, std::string_view type);
Binding storage(std::string_view name, std::string_view type);
Binding writable_storage(std::string_view name, std::string_view type);
Binding texture(std::string_view name, std::uint32_t samples = 1);
Binding integer_texture(std::string_view name);
Binding cube_texture(std::string_view name);
Binding array_texture(std::string_view name);
Binding depth_texture(std::string_view name, std::uint32_t samples);
Binding depth_array_texture(std::string_view name);
/// Write-only, in RGBA8Unorm, RGBA16Float, RGBA32Float or RGBA32Uint.
Binding storage_texture(std::string_view name, WGPUTextureFormat format);
Binding sampler(std::string_view name);
Binding nearest_sampler(std::string_view name);

}  // namespace binding

/// The bindings of one group, numbered in the order in which they were added.
class BindingList {
 public:
  BindingList() = default;
  BindingList(std::initializer_list<Binding> bindings);

  /// Adds a binding unless the list has one of that name, so that two features can both ask for it.
  void add(Binding binding);
  BindingList operator+(const BindingList& more) const;

  [[nodiscard]] BindingList numbered_from(std::uint32_t first) const;
  /// With the numbers that the same names have in `whole`, for a pipeline that uses only a part of its module.
  [[nodiscard]] BindingList numbered_as(const BindingList& whole) const;

  [[nodiscard]] std::string wgsl(std::uint32_t group) const;
  [[nodiscard]] const std::vector<Binding>& items() const { return items_; }

 private:
  std::vector<Binding> items_;
};

struct Resource {
  Resource(const Buffer& whole) : buffer(whole.get()) {}
  Resource(WGPUBuffer from, std::uint64_t bytes = WGPU_WHOLE_SIZE) : buffer(from), size(bytes) {}
  Resource(const Texture& texture) : view(texture.view.get()) {}
  Resource(WGPUTextureView texture) : view(texture) {}
  Resource(WGPUSampler filter) : sampler(filter) {}

  WGPUBuffer buffer = nullptr;
  std::uint64_t size = 0;
  WGPUTextureView view = nullptr;
  WGPUSampler sampler = nullptr;

  bool operator==(const Resource&) const = default;
};

struct NamedResource {
  std::string_view name;
  Resource resource;
};

/// What a group is filled from. It may hold more than the group needs. Of two with one name, the later counts.
using Resources = std::vector<NamedResource>;

Resources operator+(Resources resources, const Resources& more);

Owned<WGPUPipelineLayout> make_pipeline_layout(WGPUDevice device, const std::vector<WGPUBindGroupLayout>& groups);

/// A bind group layout, and the last group that was made for it.
class Bindings {
 public:
  Bindings(WGPUDevice device, WGPUShaderStage stages, BindingList list);

  [[nodiscard]] WGPUBindGroupLayout layout() const { return layout_.get(); }
  [[nodiscard]] const std::vector<WGPUBindGroupLayoutEntry>& layout_entries() const { return layout_entries_; }
  [[nodiscard]] std::string wgsl(std::uint32_t group) const { return list_.wgsl(group); }

  /// The resource of each binding. One that is missing is a bug in farol, and throws `std::logic_error`.
  [[nodiscard]] std::vector<Resource> pick(const Resources& resources) const;
  [[nodiscard]] std::vector<WGPUBindGroupEntry> entries(const std::vector<Resource>& picked) const;
  [[nodiscard]] Owned<WGPUBindGroup> make_group(const std::vector<Resource>& picked) const;

  /// The group of these resources, which is made again only when one of them differs from the last call's.
  WGPUBindGroup bind(const Resources& resources);
  /// Lets go of that group, and so of its resources.
  void release();

 private:
  /// A handle's address could otherwise be given to a new resource, and hide the change.
  struct Retained {
    Owned<WGPUBuffer> buffer;
    Owned<WGPUTextureView> view;
  };

  WGPUDevice device_;
  BindingList list_;
  std::vector<WGPUBindGroupLayoutEntry> layout_entries_;
  Owned<WGPUBindGroupLayout> layout_;
  Owned<WGPUBindGroup> group_;
  std::vector<Resource> bound_;
  std::vector<Retained> retained_;
};

}  // namespace farol::gpu
