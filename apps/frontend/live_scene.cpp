#include "frontend/live_scene.hpp"

#include "frontend/timeline.hpp"

namespace farol::frontend {
namespace {

// Indices into `animation_names`.
constexpr std::uint32_t default_animations = 0;
constexpr std::uint32_t no_animation = 1;
constexpr std::uint32_t first_animation = 2;

Playback playback_of(std::uint32_t choice) {
  Playback playback{.loop = true};
  if (choice != default_animations) playback.animations.emplace();
  if (choice >= first_animation) playback.animations->push_back(choice - first_animation);
  return playback;
}

}  // namespace

void LiveScene::reset_scene_settings(ViewerSettings& settings) const {
  for (const Setting& setting : all_settings()) {
    if (setting.per_scene) setting.value.copy({.draw = subject_.options}, settings);
  }
  settings.last_exposure = 1;
  const glm::vec3 eye = subject_.camera.world_from_view[3];
  const bool inside = glm::all(glm::greaterThan(eye, subject_.bounds.low) && glm::lessThan(eye, subject_.bounds.high));
  settings.navigation = inside ? Navigation::fly : Navigation::orbit;
  settings.camera = 0;
  const auto& chosen = subject_.playback.animations;
  settings.animation = !chosen           ? default_animations
                       : chosen->empty() ? no_animation
                                         : first_animation + chosen->front();
  settings.playing = true;
}

void LiveScene::update(const ViewerSettings& settings, double elapsed) {
  const bool recounted = settings.scatter.count != subject_.request.scatter.count;
  WGPUDevice motion_device = moves_on_gpu(settings.renderer.culling.strategy) ? device_ : nullptr;
  if (recounted || !settings.moving || motion_device != motion_device_) motion_.reset();
  if (recounted) {
    rescatter_lights(subject_, settings.scatter.count);
    scene_counts_ = SceneCounts(subject_);
  }
  motion_device_ = motion_device;
  if (settings.moving && !motion_) motion_.emplace(motion_device, subject_.scene.lights, subject_.bounds);

  if (settings.playing) seconds_ += elapsed;
  if (animation_ && animation_ != settings.animation) seconds_ = 0;
  animation_ = settings.animation;
  subject_.playback = playback_of(settings.animation);
  const auto show = [&] { show_moment(subject_, seconds_); };
  motion_ ? motion_->edit_at_rest(show) : show();
}

bool LiveScene::is_in_motion(const ViewerSettings& settings) const {
  return settings.playing && (settings.moving || subject_.request.turntable_seconds ||
                              subject_.scene.animations.seconds(playback_of(settings.animation)) > 0);
}

Camera LiveScene::camera(const ViewerSettings& settings, glm::uvec2 size) const {
  const std::vector<Camera>& cameras = subject_.scene.cameras;
  if (settings.camera == 0) return subject_.camera;
  if (settings.camera <= cameras.size()) return cameras[settings.camera - 1];
  return frame(subject_.bounds, static_cast<float>(size.x) / static_cast<float>(size.y));
}

bool LiveScene::is_directional(std::uint32_t light) const {
  const std::span<const Light> lights = (motion_ ? motion_->at_rest() : subject_.scene.lights).slots();
  return light < lights.size() && lights[light].kind() == LightKind::directional;
}

GpuLights LiveScene::move_lights(WGPUCommandEncoder encoder, PassTimer* timer) {
  return motion_ ? motion_->move(encoder, seconds_, timer) : GpuLights{};
}

}  // namespace farol::frontend
