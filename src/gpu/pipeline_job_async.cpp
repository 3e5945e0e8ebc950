// A page has no threads. Plain creation does not block it either, but holds up all the GPU's work that comes after.

#include "gpu/kernel.hpp"
#include "gpu/pipeline_cache.hpp"

namespace farol::gpu {

struct PipelineJob::State {
  Compile compile;
  Owned<WGPURenderPipeline> pipeline;
  bool answered = false;
};

PipelineJob::PipelineJob(bool needed, Compile compile) : state_(std::make_shared<State>(std::move(compile))) {
  if (needed) {
    state_->pipeline = state_->compile(create_pipeline);
    return;
  }
  const auto on_answer = [](WGPUCreatePipelineAsyncStatus, WGPURenderPipeline made, WGPUStringView, void* job, void*) {
    Owned<WGPURenderPipeline> pipeline(made);
    const std::unique_ptr<std::weak_ptr<State>> watched(static_cast<std::weak_ptr<State>*>(job));
    const std::shared_ptr<State> state = watched->lock();
    if (!state || state->pipeline) return;
    // After a failure `get` compiles again, so that the error reaches the device's handler.
    state->pipeline = std::move(pipeline);
    state->answered = true;
  };
  state_->compile([&](WGPUDevice device, const WGPURenderPipelineDescriptor& descriptor) {
    wgpuDeviceCreateRenderPipelineAsync(
        device, &descriptor,
        {.mode = WGPUCallbackMode_AllowSpontaneous, .callback = on_answer, .userdata1 = new std::weak_ptr(state_)});
    return nullptr;
  });
}

bool PipelineJob::ready() const { return state_->pipeline || state_->answered; }

void PipelineJob::wait() const {}

WGPURenderPipeline PipelineJob::get() const {
  if (!state_->pipeline) state_->pipeline = state_->compile(create_pipeline);
  return state_->pipeline.get();
}

struct Kernel::State {
  Owned<WGPUComputePipeline> pipeline;
};

Kernel::Kernel(Compile&& compile) : state_(std::make_shared<State>(compile())) {}

WGPUComputePipeline Kernel::get() const { return state_->pipeline.get(); }

}  // namespace farol::gpu
