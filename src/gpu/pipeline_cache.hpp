#pragma once

#include <chrono>
#include <cstddef>
#include <future>
#include <map>
#include <utility>

#include "farol/webgpu.hpp"

namespace farol::gpu {

/// Render pipelines by key, each compiled once, on a thread of its own. Whatever a compile uses must outlive the cache.
template <class Key>
class PipelineCache {
 public:
  /// Starts `compile` unless the key is known. Returns whether it started.
  template <class Compile>
  bool request(const Key& key, Compile compile) {
    const auto [entry, added] = pipelines_.try_emplace(key);
    // wgpu-native has no asynchronous pipeline creation, but may be called from any thread.
    if (added) entry->second = std::async(std::launch::async, std::move(compile)).share();
    return added;
  }

  [[nodiscard]] bool ready(const Key& key) const {
    const auto entry = pipelines_.find(key);
    return entry != pipelines_.end() && entry->second.wait_for(std::chrono::seconds(0)) == std::future_status::ready;
  }

  /// The pipeline of a requested key, after waiting for its compile.
  [[nodiscard]] WGPURenderPipeline get(const Key& key) const { return pipelines_.at(key).get().get(); }

  void finish() const {
    for (const auto& [key, pipeline] : pipelines_) pipeline.wait();
  }

  [[nodiscard]] std::size_t size() const { return pipelines_.size(); }

 private:
  std::map<Key, std::shared_future<Owned<WGPURenderPipeline>>> pipelines_;
};

}  // namespace farol::gpu
