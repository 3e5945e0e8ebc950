// The renderer's public face, which checks what it is given. The work is in frame.cpp.

#include "farol/renderer.hpp"

#include <format>

#include "core/checks.hpp"
#include "render/frame.hpp"

namespace farol {
namespace {

Status check(const DrawOptions& options) {
  if (options.view_index >= DrawOptions::max_views) {
    return Error{std::format("view index {} is past the limit of {}", options.view_index, DrawOptions::max_views - 1)};
  }
  return first_error({check_range("exposure", options.exposure.value_or(1), 1e-20F, 1e20F),
                      check_range("bloom", options.bloom, 0, 1),
                      check_range("ambient light", options.ambient_nits, 0)});
}

/// Turns off what would have no effect, so that it costs nothing.
DrawOptions effective(DrawOptions options) {
  if (options.show != Show::shaded) {
    options.exposure = 1;
    options.background = Background::black;
    options.dither = false;
  }
  if (options.show != Show::shaded || options.linear_output) {
    options.bloom = 0;
    options.tone_mapper = ToneMapper::none;
  }
  return options;
}

}  // namespace

Result<Renderer> Renderer::create(WGPUDevice device, const RendererOptions& options) {
  if (!device) return Error{"a renderer needs a device"};
  if (Status valid = first_error({gpu::check_samples(options.samples), check(options.culling)}); !valid)
    return valid.error();
  if (options.shadow_bytes < 8 << 20 || options.shadow_bytes > 1 << 30) {
    return Error{std::format("a shadow budget of {} bytes is not from 8 MiB to 1 GiB", options.shadow_bytes)};
  }
  render::SurfaceShader shader = render::compose_surface_shader(options);
  WGPULimits limits{};
  wgpuDeviceGetLimits(device, &limits);
  if (Status fits = gpu::check(shader.most_bindings(), limits, "the surface shader"); !fits) return fits.error();
  return Renderer(std::make_unique<render::Frame>(device, options, std::move(shader)));
}

Renderer::Renderer(std::unique_ptr<render::Frame> frame) : frame_(std::move(frame)) {}
Renderer::Renderer(Renderer&&) noexcept = default;
Renderer& Renderer::operator=(Renderer&&) noexcept = default;
Renderer::~Renderer() = default;

Status Renderer::warm(WGPUCommandEncoder encoder, const Scene& scene, const DrawOptions& options) {
  if (Status valid = check(options); !valid) return valid;
  return frame_->warm({encoder, options.timer}, scene, effective(options));
}

Status Renderer::draw(WGPUCommandEncoder encoder, const Scene& scene, const Camera& camera, const Target& target,
                      const DrawOptions& options) {
  if (Status valid = check(options); !valid) return valid;
  if (Status valid = check(camera); !valid) return valid.error().within("camera");
  const Result<Viewport> viewport = render::check(target);
  if (!viewport) return viewport.error();
  if (viewport->empty()) return {};
  if (target.depth) {
    if (Status valid = render::check_depth_output(target.depth, *viewport); !valid) return valid;
  }
  if (options.probe && (options.probe->x >= viewport->width || options.probe->y >= viewport->height)) {
    return Error{std::format("the probed pixel {},{} is outside the viewport of {}x{}", options.probe->x,
                             options.probe->y, viewport->width, viewport->height)};
  }
  return frame_->draw({encoder, options.timer}, scene, camera, target, *viewport, effective(options));
}

void Renderer::read_statistics(std::function<void(Statistics)> done) { frame_->read_statistics(std::move(done)); }
void Renderer::read_exposure(std::function<void(float)> done, std::uint32_t view_index) {
  frame_->read_exposure(std::move(done), view_index);
}
void Renderer::read_probe(std::function<void(PixelLights)> done) { frame_->read_probe(std::move(done)); }
void Renderer::read_walled_in_lights(std::function<void(std::vector<std::uint32_t>)> done) {
  frame_->read_walled_in_lights(std::move(done));
}
ResourceUse Renderer::resource_use() const { return frame_->resource_use(); }

}  // namespace farol
