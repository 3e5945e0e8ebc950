#include "cli/report.hpp"

#include <rapidjson/stringbuffer.h>
#include <rapidjson/writer.h>

#include <format>

#include "cli/signals.hpp"

namespace farol::cli {
namespace {

class JsonLine {
 public:
  JsonLine() : writer_(buffer_) {
    writer_.SetMaxDecimalPlaces(6);
    writer_.StartObject();
  }

  template <class T>
  void add(std::string_view key, const T& value) {
    write(key);
    write(value);
  }

  void add(const Measurements& measurements) {
    const Statistics& statistics = measurements.statistics;
    add("lights", statistics.lights);
    add("visible_lights", statistics.visible_lights);
    add("shadowed_lights", statistics.shadowed_lights);
    add("unshadowed_lights", statistics.unshadowed_lights);
    add("listed_per_pixel", statistics.listed_per_pixel);
    add("reaching_per_pixel", statistics.reaching_per_pixel);
    add("longest_list", statistics.longest_list);
    add("fallback_share", statistics.fallback_share);
    add("overdraw", statistics.overdraw);
    add("list_bytes", statistics.list_bytes);
    add("light_bytes", measurements.resources.light_bytes);
    add("gpu_bytes", measurements.resources.gpu_bytes);
    add("pipelines", measurements.resources.pipelines);
    add("draw_calls", measurements.resources.draw_calls);
  }

  std::string finish() {
    writer_.EndObject();
    return std::string(buffer_.GetString()) + '\n';
  }

 private:
  void write(std::string_view text) { writer_.String(text.data(), static_cast<rapidjson::SizeType>(text.size())); }
  void write(bool value) { writer_.Bool(value); }
  void write(std::uint32_t value) { writer_.Uint(value); }
  void write(std::uint64_t value) { writer_.Uint64(value); }
  void write(double value) { writer_.Double(value); }
  void write(const std::optional<double>& value) { value ? writer_.Double(*value) : writer_.Null(); }
  void write(const std::vector<PassTime>& passes) {
    writer_.StartObject();
    for (const PassTime& pass : passes) add(pass.name, pass.milliseconds);
    writer_.EndObject();
  }

  rapidjson::StringBuffer buffer_;
  rapidjson::Writer<rapidjson::StringBuffer> writer_;
};

}  // namespace

std::string to_json(const Measurements& measurements) {
  JsonLine line;
  line.add(measurements);
  return line.finish();
}

std::string to_json(const BenchResult& result) {
  JsonLine line;
  line.add("culling", name_of(result.strategy));
  line.add("adapter", result.adapter);
  line.add("too_slow", !result.timings);
  if (!result.timings) {
    line.add("frame_ms", std::optional<double>());
    line.add("lights", result.measurements.statistics.lights);
    return line.finish();
  }
  line.add("frame_ms", result.timings->frame);
  line.add("cpu_ms", result.timings->cpu);
  line.add("assign_ms", result.timings->assign);
  line.add("warm_ms", result.timings->warm);
  line.add("frames", result.timings->frames);
  line.add("passes", result.timings->passes);
  line.add(result.measurements);
  return line.finish();
}

std::string to_table(std::span<const BenchResult> results) {
  std::string table =
      std::format("{:<10}{:>10}{:>9}{:>11}{:>11}{:>10}{:>9}{:>10}{:>10}{:>9}\n", "culling", "frame ms", "CPU ms",
                  "assign ms", "listed", "reaching", "longest", "fallback", "overdraw", "GPU MB");
  std::string passes;
  for (const BenchResult& result : results) {
    table += std::format("{:<10}", name_of(result.strategy));
    if (!result.timings) {
      table += "  too slow for this scene\n";
      continue;
    }
    const Timings& timings = *result.timings;
    const Statistics& statistics = result.measurements.statistics;
    table += std::format("{:>10.2f}{:>9.2f}{:>11}{:>11.1f}{:>10.1f}{:>9}{:>9.2f}%{:>10.2f}{:>9.1f}\n", timings.frame,
                         timings.cpu, timings.assign ? std::format("{:.2f}", *timings.assign) : "-",
                         statistics.listed_per_pixel, statistics.reaching_per_pixel, statistics.longest_list,
                         100 * statistics.fallback_share, statistics.overdraw,
                         static_cast<double>(result.measurements.resources.gpu_bytes) / 1e6);
    if (timings.passes.empty()) continue;
    passes += std::format("{:<10}", name_of(result.strategy));
    for (const PassTime& pass : timings.passes) passes += std::format("  {} {:.2f}", pass.name, pass.milliseconds);
    passes += '\n';
  }
  return passes.empty() ? table : table + "\nGPU ms by pass\n" + passes;
}

void write_statistics(const Arguments& arguments, std::string_view json) {
  const DeferSignals deferred(arguments.statistics);
  or_fail(write_file(arguments.statistics, json));
}

}  // namespace farol::cli
