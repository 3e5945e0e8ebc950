// The renderer, and the culler for a renderer of the page's own.

#include <emscripten/bind.h>
#include <malloc.h>

#include "fields.hpp"

namespace farol::bindings {
namespace {

using browser::borrow;

Camera read_camera(const val& given) {
  Aim aim;
  read(given, aim, {"camera"});
  if (!aim.eye) return std::move(aim);
  if (*aim.eye == aim.target) throw_error({"camera: its eye and its target are the same point"});
  return look_at(*aim.eye, aim.target, aim.projection);
}

/// Makes a readback's callback from a JavaScript function.
template <class T>
auto answer(const val& done) {
  return [done](const T& value) { done(to_js(value)); };
}

class BoundRenderer {
 public:
  BoundRenderer(const val& device, const val& options)
      : device_(borrow<WGPUDevice>(device)),
        renderer_(or_throw(Renderer::create(device_.get(), from_js<RendererOptions>(options, "options")))) {}

  void warm(const val& encoder, const Scene& scene, const val& options) {
    or_throw(renderer_.warm(borrow<WGPUCommandEncoder>(encoder).get(), scene, read_options(options)));
  }

  void draw(const val& encoder, const Scene& scene, const val& camera, const val& given_target, const val& view,
            const val& options) {
    const auto target = from_js<HeldTarget>(given_target, "target");
    or_throw(
        renderer_.draw(borrow<WGPUCommandEncoder>(encoder).get(), scene, read_camera(camera),
                       {target.texture.get(), target.viewport, target.depth.get(), borrow<WGPUTextureView>(view).get()},
                       read_options(options)));
  }

  void read_statistics(const val& done) { renderer_.read_statistics(answer<Statistics>(done)); }
  void read_exposure(const val& done, std::uint32_t view_index) {
    renderer_.read_exposure(answer<float>(done), view_index);
  }
  void read_probe(const val& done) { renderer_.read_probe(answer<PixelLights>(done)); }
  void read_walled_in_lights(const val& done) {
    renderer_.read_walled_in_lights(answer<std::vector<std::uint32_t>>(done));
  }
  void read_pass_times(const val& done) { timer().collect(answer<std::vector<PassTime>>(done)); }
  [[nodiscard]] val resource_use() const { return to_js(renderer_.resource_use()); }

 private:
  HeldDrawOptions read_options(const val& given) {
    auto options = from_js<HeldDrawOptions>(given, "options");
    options.gpu_lights = options.held_lights.get();
    if (options.timed) options.timer = &timer();
    return options;
  }

  PassTimer& timer() { return timer_ ? *timer_ : timer_.emplace(device_.get()); }

  Owned<WGPUDevice> device_;
  Renderer renderer_;
  std::optional<PassTimer> timer_;
};

LightCuller make_culler(const val& device, const val& options) {
  return or_throw(
      LightCuller::create(borrow<WGPUDevice>(device).get(), from_js<LightCullerOptions>(options, "options")));
}

void cull(LightCuller& culler, const val& encoder, const LightSet& lights, const val& given_view,
          const val& gpu_lights) {
  auto view = from_js<HeldView>(given_view, "view");
  view.depth = view.held_depth.get();
  or_throw(culler.cull(borrow<WGPUCommandEncoder>(encoder).get(), lights, view,
                       from_js<HeldGpuLights>(gpu_lights, "gpuLights").get()));
}

template <class Entries>
val entries_to_js(const Entries& entries) {
  val list = val::array();
  for (const auto& entry : entries) list.call<void>("push", browser::to_js(entry));
  return list;
}

}  // namespace

EMSCRIPTEN_BINDINGS(renderer) {
  emscripten::class_<BoundRenderer>("Renderer")
      .constructor<val, val>()
      .function("warm", &BoundRenderer::warm)
      .function("draw", &BoundRenderer::draw)
      .function("readStatistics", &BoundRenderer::read_statistics)
      .function("readExposure", &BoundRenderer::read_exposure)
      .function("readProbe", &BoundRenderer::read_probe)
      .function("readWalledInLights", &BoundRenderer::read_walled_in_lights)
      .function("readPassTimes", &BoundRenderer::read_pass_times)
      .function("resourceUse", &BoundRenderer::resource_use);

  emscripten::class_<LightCuller>("LightCuller")
      .constructor(+[](const val& device, const val& options) {
        return std::make_unique<LightCuller>(make_culler(device, options));
      })
      .function("cull", &cull)
      .function(
          "wgsl", +[](const LightCuller& culler) { return culler.wgsl(); })
      .function(
          "bindGroupLayout", +[](const LightCuller& culler) { return browser::to_js(culler.bind_group_layout()); })
      .function(
          "bindGroup", +[](const LightCuller& culler) { return browser::to_js(culler.bind_group()); })
      .function(
          "layoutEntries", +[](const LightCuller& culler) { return entries_to_js(culler.layout_entries()); })
      .function(
          "entries", +[](const LightCuller& culler) { return entries_to_js(culler.entries()); })
      .function("gpuBytes", +[](const LightCuller& culler) { return to_js(culler.gpu_bytes()); });

  emscripten::function("heapBytes", +[] { return mallinfo().uordblks; });
}

}  // namespace farol::bindings
