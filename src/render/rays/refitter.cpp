#include "render/rays/refitter.hpp"

#include <algorithm>

#include "gpu/shaders.hpp"
#include "render/rays/refit.wgsl.hpp"

namespace farol::render {
namespace {

// A dispatch has at most this many workgroups along a dimension.
constexpr std::size_t max_jobs_per_dispatch = 65535;

}  // namespace

Result<RefitOrder> store_refit_order(const Mesh& mesh, const MeshBvh& bvh, BlockPool& pool) {
  std::vector<std::uint32_t> words;
  for (const Quad& quad : pair_triangles(mesh)) words.insert(words.end(), quad.vertices.begin(), quad.vertices.end());

  std::vector<std::uint32_t> by_level(bvh.nodes.empty() ? 0 : 1);
  std::uint32_t level_count = 0;
  for (std::size_t next = 0; next < by_level.size(); ++level_count) {
    words.push_back(static_cast<std::uint32_t>(next));
    for (const std::size_t end = by_level.size(); next < end; ++next) {
      const glm::uvec4 links = bvh.nodes[by_level[next]].links;
      for (glm::length_t child = 0; child < 4; ++child) {
        if (links[child] != 0 && (links[child] & wgsl::BVH_QUAD_LINK) == 0) by_level.push_back(links[child]);
      }
    }
  }
  words.push_back(static_cast<std::uint32_t>(by_level.size()));
  words.insert(words.end(), by_level.begin(), by_level.end());
  Result<BlockPool::Lease> blocks = pool.store(std::as_bytes(std::span(words)));
  if (!blocks) return blocks.error();
  return RefitOrder{*std::move(blocks), level_count};
}

Refitter::Refitter(gpu::Context& context)
    : context_(context),
      bindings_(context.device(), WGPUShaderStage_Compute,
                {gpu::binding::storage("jobs", "array<RefitJob>"), gpu::binding::storage("positions", "array<f32>"),
                 gpu::binding::writable_storage("bvh", "array<vec4u>")}) {
  const auto module =
      gpu::make_module(context.device(), "refit", gpu::join({bindings_.wgsl(0), wgsl::bvh_layout, wgsl::refit}));
  kernel_ = gpu::make_kernel(context.device(), module.get(), "refit", {bindings_.layout()});
}

void Refitter::record(const gpu::Recorder& recorder, const gpu::Buffer& bvh, std::vector<Job> jobs) {
  const auto page_of = [](const Job& job) { return job.vertices->page; };
  std::ranges::sort(jobs, {}, page_of);
  for (std::size_t next = 0; next < jobs.size();) {
    const MeshPage* page = page_of(jobs[next]);
    std::vector<wgsl::RefitJob> records;
    for (; next < jobs.size() && page_of(jobs[next]) == page && records.size() < max_jobs_per_dispatch; ++next) {
      const auto& [tree, order, vertices] = jobs[next];
      records.push_back({.first_node = tree->blocks->first,
                         .first_quad = tree->first_quad(),
                         .quad_count = tree->quad_count(),
                         .order = order->blocks->first_vector(),
                         .level_count = order->level_count,
                         .first_vertex = vertices->first_vertex});
    }
    context_.fit(jobs_, "refit jobs", std::span(records).size_bytes());
    context_.write_in_order(recorder.encoder, jobs_, std::as_bytes(std::span(records)));
    gpu::ComputePass pass(recorder, "refit");
    pass.bind(0, bindings_.bind({{"jobs", jobs_}, {"positions", page->vertices[0]}, {"bvh", bvh}}));
    pass.run(kernel_, static_cast<std::uint32_t>(records.size()));
  }
}

}  // namespace farol::render
