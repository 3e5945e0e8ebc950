// wgpu-native has no asynchronous pipeline creation, but may be called from any thread.

#include <chrono>
#include <future>

#include "gpu/kernel.hpp"
#include "gpu/pipeline_cache.hpp"

namespace farol::gpu {

struct PipelineJob::State {
  std::shared_future<Owned<WGPURenderPipeline>> pipeline;
};

PipelineJob::PipelineJob(bool /*needed*/, Compile compile) : state_(std::make_shared<State>()) {
  state_->pipeline = std::async(std::launch::async, std::move(compile), CreatePipeline(create_pipeline));
}

bool PipelineJob::ready() const {
  return state_->pipeline.wait_for(std::chrono::seconds(0)) == std::future_status::ready;
}

void PipelineJob::wait() const { state_->pipeline.wait(); }

WGPURenderPipeline PipelineJob::get() const { return state_->pipeline.get().get(); }

struct Kernel::State {
  std::shared_future<Owned<WGPUComputePipeline>> pipeline;
};

Kernel::Kernel(Compile&& compile)
    : state_(std::make_shared<State>(std::async(std::launch::async, std::move(compile)))) {}

WGPUComputePipeline Kernel::get() const { return state_->pipeline.get().get(); }

}  // namespace farol::gpu
