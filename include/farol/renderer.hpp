#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <vector>

#include "farol/camera.hpp"
#include "farol/culling.hpp"
#include "farol/pass_timer.hpp"
#include "farol/result.hpp"
#include "farol/scene.hpp"
#include "farol/webgpu.hpp"

namespace farol {

namespace render {
class Frame;
}

/// When shaders are narrowed to the kinds of light that a scene has.
enum class Specialisation : std::uint8_t {
  /// A general pipeline stands in while the narrow one compiles, so no change to the lights stalls a frame,
  /// except that the first light of a scene makes it wait for what shadows need.
  background,
  /// Only the narrow pipeline is compiled, and a frame waits for it. For programs that draw one picture.
  blocking,
  /// One general shader serves all lights and all sets of textures. For comparison.
  off,
};

/// Fixed for a renderer's life.
struct RendererOptions {
  std::uint32_t samples = 4;  ///< MSAA: 1 or 4. Each sample takes 12 bytes a pixel.
  bool prepass = true;        ///< Draws depth first, so that each pixel is shaded once and lists fit what is visible.
  CullingOptions culling;
  Specialisation specialisation = Specialisation::background;
  /// For shadow maps, from 8 MiB to 1 GiB, taken once a light has one. With less, more rays are traced.
  std::uint64_t shadow_bytes = std::uint64_t{128} << 20;
};

enum class ToneMapper : std::uint8_t {
  neutral,  ///< Khronos PBR Neutral.
  agx,
  aces,  ///< Hill's fit, with its exposure boost of 1 / 0.6.
  none,  ///< Clips.
};

/// What is seen where there is no surface.
enum class Background : std::uint8_t {
  black,
  environment,  ///< The scene's, and the ambient light.
  transparent,  ///< Alpha is straight in a target of an integer format, and premultiplied in one of a float format.
};

/// What a picture shows. All but `shaded` are for finding out why a scene is slow or dark.
enum class Show : std::uint8_t {
  shaded,
  heatmap,      ///< How many lights each opaque pixel tests.
  cells,        ///< A colour for each list, and white where a pixel has none.
  overdraw,     ///< How many times each pixel is shaded.
  illuminance,  ///< Lux on the surface.
  depth,        ///< Metres along the line of sight.
  normals,      ///< In world space.
};

/// Some rows of a viewport.
struct Strip {
  std::uint32_t first_row = 0;
  std::uint32_t row_count = 0;
};

/// May change with every frame.
struct DrawOptions {
  static constexpr std::uint32_t max_views = 256;

  /// Luminance in cd/m² times this goes into the tone mapper. Without it, each frame measures its own.
  std::optional<float> exposure;
  ToneMapper tone_mapper = ToneMapper::neutral;
  float bloom = 0;         ///< The share of light that is scattered, from 0 to 1.
  float ambient_nits = 0;  ///< Uniform light from every side, in cd/m².
  Background background = Background::black;
  bool dither = true;  ///< Hides banding in an 8-bit target, by a fixed pattern of under half a step.
  Show show = Show::shaded;
  /// Writes luminance times exposure, or the number that `show` stands for, with no bloom and no tone mapping. MSAA
  /// samples are averaged plainly. Luminance times exposure is good to half-float precision, and stops at 60,000.
  bool linear_output = false;
  /// Every light that casts a shadow gets it, `gpu_lights` too. The triangles that cast them must fit in one storage
  /// buffer, which holds one to two million under WebGPU's default limits.
  bool shadows = true;
  GpuLights gpu_lights;
  /// Lights that move are summed in an order that lags behind them, which shows in the last bits. This sorts them anew
  /// after each change, and chooses their shadow maps anew, so that the picture does not depend on the frames before
  /// it.
  bool repeatable = false;
  /// Shades only these rows, so that a slow frame can be spread over several submits. Strips go from top to bottom with
  /// nothing else changed or drawn between them, and the last one writes the target.
  std::optional<Strip> strip;
  /// A pixel of the viewport whose lights `read_probe` will give. While there is one, each light takes 16 more bytes.
  std::optional<glm::uvec2> probe;
  PassTimer* timer = nullptr;
  /// Which of the host's views this is, below `max_views`. Each keeps its own shadow plan and exposure from frame to
  /// frame. Views that share an index are drawn correctly, but plan their shadows anew each time.
  std::uint32_t view_index = 0;
};

/// Where a picture goes.
struct Target {
  /// With the usage `RenderAttachment`, one sample, and the format RGBA8 or BGRA8 (plain or sRGB), RGB10A2, RGBA16Float
  /// or RGBA32Float. Integer formats get sRGB-encoded values, and float formats linear ones. With the usage
  /// `StorageBinding` too, it is written by a compute pass, which some GPUs do much faster.
  WGPUTexture texture = nullptr;
  std::optional<Viewport> viewport;  ///< The whole texture by default. The rest is left as it is.
  /// If given, gets the depth of the opaque surfaces, so that the host can draw on. It is reversed, as
  /// `reversed_clip_from_view` gives it, unless a `CustomProjection` says otherwise. It needs a depth format without
  /// stencil, the usage `RenderAttachment` and one sample, and costs a pass.
  WGPUTexture depth = nullptr;
  /// A plain view of the texture's first level, if the host keeps one. It saves making a view and a bind group in each
  /// frame, and the renderer holds on to it until it is given another.
  WGPUTextureView view = nullptr;
};

/// Counted on the GPU, from what the shaders really do.
struct Statistics {
  std::uint32_t lights = 0;
  std::uint32_t visible_lights = 0;     ///< Those whose bounding sphere touches the frustum.
  std::uint32_t shadowed_lights = 0;    ///< The visible lights that cast shadows, if those are on.
  std::uint32_t unshadowed_lights = 0;  ///< Always 0, since no casting light is left without its shadow.
  // From the last frame drawn as `Show::heatmap`, over the pixels that show an opaque surface.
  double listed_per_pixel = 0;     ///< Lights tested, in a list or in the tree.
  double reaching_per_pixel = 0;   ///< Lights whose range and cone hold the pixel's point.
  std::uint32_t longest_list = 0;  ///< The most lights that one pixel tested.
  double fallback_share = 0;       ///< Of pixels that had no list, from 0 to 1.
  double overdraw = 0;             ///< Shadings of each covered pixel, in the last frame drawn as `Show::overdraw`.
  std::uint64_t list_bytes = 0;    ///< Lists and their tables, as far as the last frame filled them.
};

/// Of linear RGB, in its own unit.
inline float luminance(glm::vec3 color) { return glm::dot(color, {0.2126F, 0.7152F, 0.0722F}); }

/// What one light gives a point.
struct LightAtPixel {
  glm::vec3 position{0};    ///< In world space. For a directional light, the unit vector towards it.
  std::uint32_t index = 0;  ///< Its slot in the scene's lights, which `gpu_lights` follow.
  glm::vec3 lux{0};         ///< Linear RGB on the surface, shadow included. None comes from behind it.
  float visibility = 1;     ///< The share that no shadow takes, from 0 to 1.
};

/// The lights whose range and cone hold the point that a pixel shows, on any layer. Blended surfaces are seen through,
/// except where they are opaque.
struct PixelLights {
  static constexpr std::uint32_t max_listed = 256;

  bool on_surface = false;           ///< If not, the pixel shows the background, and the rest is empty.
  glm::vec3 position{0};             ///< In world space.
  glm::vec3 normal{0};               ///< Of the geometry, from the depths around the pixel.
  std::uint32_t count = 0;           ///< Of all those lights.
  glm::vec3 lux{0};                  ///< From all of them.
  std::vector<LightAtPixel> lights;  ///< Up to `max_listed` that give most, strongest first.
};

/// Known without asking the GPU.
struct ResourceUse {
  std::uint64_t gpu_bytes = 0;       ///< All of the renderer's buffers and textures.
  std::uint64_t light_bytes = 0;     ///< The part of that for lights, their tree and their lists.
  std::uint64_t allocations = 0;     ///< Buffers and textures ever made.
  std::uint64_t uploaded_bytes = 0;  ///< Ever written to buffers.
  std::uint32_t pipelines = 0;       ///< For drawing surfaces.
  std::uint32_t draw_calls = 0;      ///< In the last frame's shading pass.
  std::uint32_t visible_objects = 0;
  std::uint32_t shadow_faces_drawn = 0;  ///< In the last frame. The others were kept from earlier ones.
};

/// Draws scenes on the host's device. It keeps a copy of the last scene on the GPU, and uploads only what changed. It
/// never waits for the GPU, except that a `NativeDevice` is let finish large uploads to free their memory. An upload
/// that does not fit in memory is an error. One thread at a time may use it.
///
/// Submit every encoder that is given to it, in order. One submit may hold any number of views of a scene.
class Renderer {
 public:
  static Result<Renderer> create(WGPUDevice device, const RendererOptions& options = {});

  Renderer(Renderer&&) noexcept;
  Renderer& operator=(Renderer&&) noexcept;
  ~Renderer();

  /// Uploads a scene and compiles its pipelines, which the first `draw` would otherwise do.
  Status warm(WGPUCommandEncoder encoder, const Scene& scene, const DrawOptions& options = {});

  /// Encodes one view. An empty viewport draws nothing. After an error the target is untouched, and the renderer
  /// usable.
  Status draw(WGPUCommandEncoder encoder, const Scene& scene, const Camera& camera, const Target& target,
              const DrawOptions& options = {});

  // These read back from frames that have been submitted. `done` is called when the device reports finished work.
  void read_statistics(std::function<void(Statistics)> done);
  /// Of the last frame of that view that was drawn as `Show::shaded`, or 0 if there was none.
  void read_exposure(std::function<void(float)> done, std::uint32_t view_index = 0);
  /// From the last frame drawn with `DrawOptions::probe`.
  void read_probe(std::function<void(PixelLights)> done);
  /// The lights of the last frame, if it had shadows, that are shut in so tightly that they light nothing: in a small
  /// box, or inside a wall. They are numbered as in `LightAtPixel`. It compiles a shader, so it is not for every frame.
  void read_walled_in_lights(std::function<void(std::vector<std::uint32_t>)> done);

  [[nodiscard]] ResourceUse resource_use() const;

 private:
  explicit Renderer(std::unique_ptr<render::Frame> frame);
  std::unique_ptr<render::Frame> frame_;
};

}  // namespace farol
