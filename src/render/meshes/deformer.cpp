#include "render/meshes/deformer.hpp"

#include <algorithm>
#include <format>

#include "gpu/shaders.hpp"

namespace farol::render {
namespace {

gpu::BindingList deform_bindings() {
  return {gpu::binding::storage("jobs", "DeformJobs"), gpu::binding::storage("sources", "array<u32>"),
          gpu::binding::storage("poses", "array<vec4f>"), gpu::binding::writable_storage("output", "array<f32>")};
}

bool shows(const std::set<PosedMesh>& posed_meshes, std::uint32_t mesh) {
  const auto first = posed_meshes.lower_bound({mesh, 0});
  return first != posed_meshes.end() && first->mesh == mesh;
}

}  // namespace

Deformer::Deformer(gpu::Context& context, MeshStore& meshes) : context_(context), meshes_(meshes), poses_(context) {
  const gpu::Bindings bindings(context.device(), WGPUShaderStage_Compute, deform_bindings());
  const auto module =
      gpu::make_module(context.device(), "deform", gpu::join({gpu::wgsl_items(), bindings.wgsl(0), wgsl::deform}));
  kernel_ = gpu::make_kernel(context.device(), module.get(), "deform", {bindings.layout()});
}

Status Deformer::keep(const Scene& scene, const std::set<PosedMesh>& posed_meshes) {
  drop_stale(scene.meshes, posed_meshes);
  if (Status added = add_sources(scene.meshes, posed_meshes); !added) return added;

  std::vector<PosedMesh> missing;
  std::vector<std::uint32_t> slots;
  for (const PosedMesh posed : posed_meshes) {
    if (copies_.contains(posed)) continue;
    missing.push_back(posed);
    slots.push_back(posed.mesh);
  }
  const Result<std::vector<std::uint32_t>> indices = meshes_.add_copies(scene.meshes, slots);
  if (!indices) return indices.error();
  for (std::size_t i = 0; i < missing.size(); ++i) copies_[missing[i]] = {(*indices)[i]};
  up_to_date_ &= missing.empty();
  return {};
}

void Deformer::drop_stale(const Collection<Mesh>& meshes, const std::set<PosedMesh>& posed_meshes) {
  for (const SlotRange range : meshes.changes_since(std::exchange(seen_meshes_, meshes.revision()))) {
    sources_.erase(sources_.lower_bound(range.first), sources_.lower_bound(range.end()));
  }
  std::erase_if(sources_, [&](const auto& source) { return !shows(posed_meshes, source.first); });
  const auto dropped = std::erase_if(copies_, [&](const auto& copy) {
    if (posed_meshes.contains(copy.first) && sources_.contains(copy.first.mesh)) return false;
    meshes_.remove_copy(copy.second.index);
    return true;
  });
  // The batches' bind groups would keep the freed buffers alive.
  if (dropped > 0) batches_.clear();
}

Status Deformer::add_sources(const Collection<Mesh>& meshes, const std::set<PosedMesh>& posed_meshes) {
  std::vector<std::uint32_t> words;
  auto buffer = std::make_shared<gpu::Buffer>();
  const auto upload = [&] {
    if (buffer.use_count() == 1) return;
    *buffer = context_.make_buffer("skins and morph targets", words.size() * sizeof(std::uint32_t));
    context_.write(buffer->get(), 0, std::as_bytes(std::span(words)));
    buffer = std::make_shared<gpu::Buffer>();
  };
  const std::uint64_t max_bytes = std::min<std::uint64_t>(context_.max_storage_bytes(), std::uint64_t{1} << 31);
  for (const PosedMesh posed : posed_meshes) {
    if (sources_.contains(posed.mesh)) continue;
    const Mesh& mesh = meshes.slots()[posed.mesh];
    const std::size_t held = words.size();
    DeformSource offsets = append_deform_source(mesh, words);
    if (words.size() * sizeof(std::uint32_t) > max_bytes) {
      const std::uint64_t own_bytes = (words.size() - held) * sizeof(std::uint32_t);
      words.resize(held);
      upload();
      if (own_bytes > max_bytes) {
        return Error{
            std::format("mesh {} \"{}\": its skin and morph targets take {} bytes, past the device's limit of {}",
                        posed.mesh, mesh.name, own_bytes, max_bytes)};
      }
      words.clear();
      offsets = append_deform_source(mesh, words);
    }
    sources_.emplace(posed.mesh, Source{buffer, offsets, PoseBounds(mesh)});
  }
  upload();
  return {};
}

Result<bool> Deformer::deform(const gpu::Recorder& recorder, const Scene& scene) {
  const Result<bool> poses_changed = poses_.sync(scene.poses);
  if (!poses_changed) return poses_changed.error();
  up_to_date_ &= !*poses_changed;
  if (up_to_date_) return false;

  for (const auto& [posed, copy] : copies_) {
    if (const Status fits = sources_.at(posed.mesh).bounds.check_joints(scene.poses.slots()[posed.pose]); !fits) {
      return fits.error().within(std::format("mesh {} in pose {}", posed.mesh, posed.pose));
    }
  }
  for (auto& [posed, copy] : copies_) {
    const PoseStore::Entry& entry = poses_[posed.pose];
    if (std::exchange(copy.pose_version, entry.version) == entry.version) continue;
    const Source& source = sources_.at(posed.mesh);
    const Pose& pose = scene.poses.slots()[posed.pose];
    meshes_.set_copy_bounds(copy.index, source.bounds.in(pose));
    add_jobs(source, meshes_[copy.index], pose, entry);
  }
  run_batches(recorder);
  up_to_date_ = true;
  return true;
}

void Deformer::add_jobs(const Source& source, const GpuMesh& copy, const Pose& pose, const PoseStore::Entry& entry) {
  for (std::uint32_t index = 0; index < vertex_streams.size(); ++index) {
    const std::optional<DeformSource::Stream>& stream = source.offsets.streams[index];
    if (!stream) continue;
    Batch& batch = batches_[{source.buffer->get(), copy.page->vertices[index].get()}];
    const std::uint32_t components = vertex_streams[index].stride / sizeof(float);
    batch.jobs.push_back(
        {.first_thread = batch.thread_count,
         .vertex_count = copy.vertex_count,
         .stream = index,
         .components = components,
         .rest_offset = stream->rest_offset,
         .starts_offset = stream->starts_offset.value_or(0),
         .influences_offset = source.offsets.influences_offset,
         .influences_per_vertex = pose.mesh_from_bound.empty() ? 0 : stream->influences_per_vertex,
         .joints_offset = entry.joints_offset,
         .weights_offset = entry.weights_offset,
         .weight_count = stream->starts_offset ? static_cast<std::uint32_t>(pose.morph_weights.size()) : 0,
         .output_offset = copy.first_vertex * components});
    batch.thread_count += copy.vertex_count;
  }
}

void Deformer::run_batches(const gpu::Recorder& recorder) {
  bool has_jobs = false;
  for (auto& [buffers, batch] : batches_) {
    if (batch.jobs.empty()) continue;
    const auto count = static_cast<std::uint32_t>(batch.jobs.size());
    const std::span list = std::as_bytes(std::span(batch.jobs));
    std::vector<std::byte> bytes(sizeof count + list.size());
    std::ranges::copy(list, std::ranges::copy(gpu::bytes_of(count), bytes.begin()).out);
    context_.fit(batch.buffer, "deform jobs", bytes.size());
    context_.write_in_order(recorder.encoder, batch.buffer, bytes);
    has_jobs = true;
  }
  if (!has_jobs) return;

  gpu::ComputePass pass(recorder, "deform");
  for (auto& [buffers, batch] : batches_) {
    if (batch.jobs.empty()) continue;
    if (!batch.bindings) batch.bindings.emplace(context_.device(), WGPUShaderStage_Compute, deform_bindings());
    pass.bind(0, batch.bindings->bind({{"jobs", batch.buffer},
                                       {"sources", buffers.first},
                                       {"poses", poses_.buffer()},
                                       {"output", buffers.second}}));
    pass.run_items(kernel_, std::exchange(batch.thread_count, 0));
    batch.jobs.clear();
  }
}

}  // namespace farol::render
