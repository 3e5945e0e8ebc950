// A list for each object that is drawn, made on the CPU by testing every light's sphere against the object's box.

#include "lights/object/object.hpp"

#include <algorithm>
#include <cstring>
#include <vector>

#include "gpu/shaders.hpp"
#include "lights/object/object_lookup.wgsl.hpp"

namespace farol::lights {
namespace {

bool touches(const Light& light, const Bounds& box) {
  if (light.intensity == glm::vec3(0)) return false;
  if (!light.has_range()) return true;
  const glm::vec3 gap = light.position - glm::clamp(light.position, box.low, box.high);
  return glm::dot(gap, gap) <= light.range * light.range;
}

/// Allows for the rounding of positions on the GPU.
Bounds padded(const Bounds& box) {
  const float margin =
      1e-4F * glm::length(box.size()) + 1e-6F * glm::length(glm::max(glm::abs(box.low), glm::abs(box.high)));
  return {box.low - margin, box.high + margin};
}

class PerObject final : public Strategy {
 public:
  explicit PerObject(const StrategySetup& setup)
      : context_(setup.context), max_pool_bytes_(setup.options.max_pool_bytes.value_or(context_.max_storage_bytes())) {}

  void plan(const gpu::Recorder& /*recorder*/, Job& job) override {
    const std::span<const Light> lights = job.lights.slots();
    const std::size_t max_bytes = context_.max_storage_bytes();
    const std::span<const Bounds> instances =
        job.view.instances.first(std::min(job.view.instances.size(), max_bytes / 2 / sizeof(Cell)));
    const auto table_words = static_cast<std::uint32_t>(instances.size() * cell_words);
    const std::size_t end_word =
        std::min(max_bytes / sizeof(std::uint32_t), table_words + max_pool_bytes_ / sizeof(std::uint32_t));
    words_.resize(table_words);
    for (std::size_t i = 0; i < instances.size(); ++i) {
      Bounds box = padded(instances[i]);
      const auto first = static_cast<std::uint32_t>(words_.size());
      for (std::uint32_t slot = 0; slot < lights.size(); ++slot) {
        if (touches(lights[slot], box)) words_.push_back(slot);
      }
      if (words_.size() > end_word) {
        words_.resize(first);
        box = {};
      }
      const Cell cell{box.low, first, box.high, static_cast<std::uint32_t>(words_.size()) - first};
      std::memcpy(&words_[i * cell_words], &cell, sizeof cell);
    }
    job.uniform.cell_capacity = static_cast<std::uint32_t>(instances.size());
    job.uniform.pool_first = table_words;
    job.uniform.pool_size = static_cast<std::uint32_t>(words_.size()) - table_words;
  }

  void assign(const gpu::Recorder& recorder, const Job& job, const ListTarget& target) override {
    context_.write_in_order(recorder.encoder, target.lists, std::as_bytes(std::span(words_)));
    context_.write_in_order(recorder.encoder, target.cursors, gpu::bytes_of(job.uniform.pool_size));
  }

 private:
  gpu::Context& context_;
  std::size_t max_pool_bytes_;
  std::vector<std::uint32_t> words_;
};

}  // namespace

StrategyDefinition object_strategy() {
  return {.lookup_wgsl = gpu::join({wgsl::boxed_list, wgsl::object_lookup}), .make = make_strategy<PerObject>};
}

}  // namespace farol::lights
