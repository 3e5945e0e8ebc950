#pragma once

#include <cstddef>
#include <functional>
#include <map>
#include <memory>
#include <utility>

#include "farol/webgpu.hpp"

namespace farol::gpu {

using CreatePipeline = std::function<Owned<WGPURenderPipeline>(WGPUDevice, const WGPURenderPipelineDescriptor&)>;

/// The plain `CreatePipeline`.
inline Owned<WGPURenderPipeline> create_pipeline(WGPUDevice device, const WGPURenderPipelineDescriptor& descriptor) {
  return Owned<WGPURenderPipeline>(wgpuDeviceCreateRenderPipeline(device, &descriptor));
}

/// A pipeline that compiles in the background: as a `CompileTask`, or by a browser's asynchronous creation.
class PipelineJob {
 public:
  /// Builds the descriptor, passes it to the given `CreatePipeline`, and returns the result.
  using Compile = std::function<Owned<WGPURenderPipeline>(const CreatePipeline&)>;

  /// `needed` says that this frame cannot be drawn without it.
  PipelineJob(bool needed, Compile compile);

  [[nodiscard]] bool ready() const;
  /// Returns at once in a browser, where it is the GPU's queue that waits for a needed pipeline.
  void wait() const;
  /// The pipeline, after waiting for it if it is not ready.
  [[nodiscard]] WGPURenderPipeline get() const;

 private:
  struct State;
  std::shared_ptr<State> state_;
};

/// Render pipelines by key, each compiled once. Whatever a compile uses must outlive the cache.
template <class Key>
class PipelineCache {
 public:
  [[nodiscard]] bool contains(const Key& key) const { return jobs_.contains(key); }

  /// Starts a `PipelineJob` unless the key is known.
  void request(const Key& key, bool needed, PipelineJob::Compile compile) {
    if (!contains(key)) jobs_.emplace(key, PipelineJob(needed, std::move(compile)));
  }

  [[nodiscard]] bool ready(const Key& key) const {
    const auto entry = jobs_.find(key);
    return entry != jobs_.end() && entry->second.ready();
  }

  /// The pipeline of a requested key, after waiting for its compile.
  [[nodiscard]] WGPURenderPipeline get(const Key& key) const { return jobs_.at(key).get(); }

  void finish() const {
    for (const auto& [key, job] : jobs_) job.wait();
  }

  [[nodiscard]] std::size_t size() const { return jobs_.size(); }

 private:
  std::map<Key, PipelineJob> jobs_;
};

}  // namespace farol::gpu
