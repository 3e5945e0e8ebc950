// A list for each object that is drawn, made on the CPU by testing every light's sphere against the object's box.

#include <algorithm>
#include <vector>

#include "gpu/shaders.hpp"
#include "lights/list_table.wgsl.hpp"
#include "lights/object_lookup.wgsl.hpp"
#include "lights/strategy.hpp"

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
  const float margin = 1e-6F * glm::length(glm::max(glm::abs(box.low), glm::abs(box.high)));
  return {box.low - margin, box.high + margin};
}

class PerObject final : public Strategy {
 public:
  explicit PerObject(const StrategySetup& setup) : context_(setup.context) {}

  [[nodiscard]] std::string lookup_wgsl() const override { return gpu::join({wgsl::list_table, wgsl::object_lookup}); }

  void plan(const gpu::Recorder& /*recorder*/, Job& job) override {
    const std::span<const Light> lights = job.lights.slots();
    const std::size_t table_words = 2 * job.view.instances.size();
    const std::size_t max_words = context_.max_storage_bytes() / sizeof(std::uint32_t);
    words_.assign(table_words, no_room);
    for (std::size_t i = 0; i < job.view.instances.size() && words_.size() < max_words; ++i) {
      const Bounds box = padded(job.view.instances[i]);
      const auto first = static_cast<std::uint32_t>(words_.size());
      for (std::uint32_t slot = 0; slot < lights.size(); ++slot) {
        if (touches(lights[slot], box)) words_.push_back(slot);
      }
      words_[2 * i] = first;
      words_[2 * i + 1] = static_cast<std::uint32_t>(words_.size()) - first;
    }
    job.uniform.pool_first = static_cast<std::uint32_t>(table_words);
    job.uniform.pool_size = static_cast<std::uint32_t>(words_.size() - table_words);
  }

  void assign(const gpu::Recorder& recorder, const Job& job, const ListTarget& target) override {
    const std::uint32_t end = job.uniform.pool_first + job.uniform.pool_size;
    for (std::uint32_t word = 0; word < job.uniform.pool_first; word += 2) {
      if (std::uint64_t{words_[word]} + words_[word + 1] > end) words_[word] = no_room;
    }
    context_.write_in_order(recorder.encoder, target.lists, std::as_bytes(std::span(words_).first(end)));
    context_.write_in_order(recorder.encoder, target.cursors, gpu::bytes_of(job.uniform.pool_size));
  }

 private:
  gpu::Context& context_;
  std::vector<std::uint32_t> words_;
};

}  // namespace

std::unique_ptr<Strategy> make_object_strategy(const StrategySetup& setup) {
  return std::make_unique<PerObject>(setup);
}

}  // namespace farol::lights
