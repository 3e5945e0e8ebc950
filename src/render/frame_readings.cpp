// What a host can ask about the frames that have been drawn.

#include <memory>

#include "render/diagnostics/walled_in_lights.hpp"
#include "render/frame.hpp"

namespace farol::render {

void Frame::read_statistics(std::function<void(Statistics)> done) {
  // The two readings may arrive in either order, so the last to let go of the result hands it over.
  const std::shared_ptr<Statistics> result(
      new Statistics, [done = std::move(done)](Statistics* whole) { done(*std::unique_ptr<Statistics>(whole)); });
  result->lights = lighting_.light_count();
  pixel_counts_.read(result);
  lighting_.read_statistics([result, had_shadows = shadows_.is_recorded()](lights::ListStatistics lists) {
    result->shadowed_lights = had_shadows ? lists.visible_casting_lights : 0;
    result->visible_lights = lists.visible_lights;
    result->list_bytes = lists.list_bytes;
  });
}

void Frame::read_exposure(std::function<void(float)> done, std::uint32_t view_index) {
  exposure_.read(history_of(view_index, Show::shaded).exposure, std::move(done));
}

void Frame::read_walled_in_lights(std::function<void(std::vector<std::uint32_t>)> done) {
  if (!shadows_.is_recorded()) return done({});
  render::read_walled_in_lights(context_, Shadows::rays_feature(options_),
                                lighting_.resources() + shadows_.ray_resources(), lighting_.slot_count(),
                                std::move(done));
}

ResourceUse Frame::resource_use() const {
  const gpu::Ledger all = context_.ledger() + lighting_.ledger();
  return {.gpu_bytes = all.live_bytes,
          .light_bytes = lighting_.ledger().live_bytes,
          .allocations = all.allocations,
          .uploaded_bytes = all.written_bytes,
          .pipelines = static_cast<std::uint32_t>(pipelines_.count()),
          .draw_calls = draw_calls_,
          .visible_objects = draw_list_.object_count(),
          .shadow_faces_drawn = shadows_.faces_drawn()};
}

}  // namespace farol::render
