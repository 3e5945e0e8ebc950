// wgpu-native has no asynchronous pipeline creation, but it may be called from any thread.

#include "gpu/compile_task.hpp"
#include "gpu/kernel.hpp"
#include "gpu/pipeline_cache.hpp"

namespace farol::gpu {
namespace {

template <class Pipeline>
struct PendingPipeline {
  explicit PendingPipeline(std::function<Owned<Pipeline>()> compile)
      : task([this, compile = std::move(compile)] { pipeline = compile(); }) {}

  [[nodiscard]] Pipeline get() const {
    task.wait();
    return pipeline.get();
  }

  Owned<Pipeline> pipeline;
  CompileTask task;  // Declared last, because it writes to `pipeline`.
};

}  // namespace

struct PipelineJob::State : PendingPipeline<WGPURenderPipeline> {
  using PendingPipeline::PendingPipeline;
};

PipelineJob::PipelineJob(bool /*needed*/, Compile compile)
    : state_(std::make_shared<State>([compile = std::move(compile)] { return compile(create_pipeline); })) {}

bool PipelineJob::ready() const { return state_->task.done(); }

void PipelineJob::wait() const { state_->task.wait(); }

WGPURenderPipeline PipelineJob::get() const { return state_->get(); }

struct Kernel::State : PendingPipeline<WGPUComputePipeline> {
  using PendingPipeline::PendingPipeline;
};

Kernel::Kernel(Compile&& compile) : state_(std::make_shared<State>(std::move(compile))) {}

WGPUComputePipeline Kernel::get() const { return state_->get(); }

}  // namespace farol::gpu
