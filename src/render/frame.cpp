// The frame:
//   upload what changed -> shadow maps that are new or outdated -> depth prepass -> assign lights -> opaque
//   -> blended, back to front -> for each layer of glass: copy of the frame, the glass, and what is blended before it
//   -> bloom -> resolve
// Blended objects that no order of drawing gets right are a tangle, which is ordered at each sample, in bands of rows.

#include "render/frame.hpp"

#include <algorithm>
#include <glm/gtc/matrix_inverse.hpp>
#include <glm/gtc/matrix_transform.hpp>

#include "gpu/platform.hpp"

namespace farol {
namespace {

using gpu::Access;
using gpu::Slot;
using render::Stage;

// Enough for the instances of 48,000 visible objects.
constexpr std::uint64_t upload_bytes_per_view = 256 << 10;

/// The lighting's slots with the last one replaced, then the prepass's depth, the shadows', and the fragment lists.
std::vector<Slot> lighting_slots(Slot lists, std::uint32_t samples) {
  std::vector<Slot> slots = lights::Lighting::slots();
  slots.back() = lists;
  slots.push_back(gpu::depth_slot(samples));
  std::ranges::copy(render::Shadows::slots(), std::back_inserter(slots));
  slots.push_back(Slot::storage);
  return slots;
}

/// Whether triangles that face the camera turn clockwise on the screen.
bool is_mirrored(const Camera& camera) {
  return glm::determinant(reversed_clip_from_view(camera.projection, 1)) *
             glm::determinant(glm::dmat3(camera.world_from_view)) <
         0;
}

/// Whether shading may discard what the prepass kept. A shader of its own may do anything, and an adapter may take a
/// vertex colour's centroid at another place in each pass.
bool may_leave_holes(render::Features surface, std::uint32_t samples) {
  using render::Feature;
  return surface.has(Feature::shader) || (samples > 1 && surface.has(Feature::masked) && surface.has(Feature::colors));
}

}  // namespace

Renderer::Frame::Frame(WGPUDevice device, const RendererOptions& options)
    : options_(options),
      context_(device, upload_bytes_per_view),
      lighting_(device, options.culling, options.samples),
      scene_(context_),
      surroundings_(context_, options_),
      draw_list_(context_, scene_),
      shadows_(context_, options_, lighting_, scene_),
      targets_(context_, options.samples),
      backdrop_(context_, options_),
      fragment_lists_(context_, options_),
      uniform_(context_.make_buffer("frame", sizeof(render::FrameUniform), gpu::uniform_usage)),
      no_depth_(context_.make_texture("no depth", {.format = render::depth_format, .samples = options.samples})),
      frame_bindings_(device, WGPUShaderStage_Vertex | WGPUShaderStage_Fragment,
                      {Slot::uniform, Slot::uniform, Slot::cube_texture, Slot::texture, Slot::sampler, Slot::texture}),
      shadow_face_layout_(render::ShadowPass::make_face_layout(device)),
      empty_bindings_(device, WGPUShaderStage_None, {}),
      marks_bindings_(device, WGPUShaderStage_Fragment, lighting_slots(Slot::writable_storage, options.samples)),
      lighting_bindings_(device, WGPUShaderStage_Fragment | WGPUShaderStage_Compute,
                         lighting_slots(Slot::storage, options.samples)),
      tangle_bindings_(device, WGPUShaderStage_Fragment | WGPUShaderStage_Compute,
                       lighting_slots(Slot::storage, options.samples)),
      exposure_(context_, options_, lighting_, lighting_bindings_.layout()),
      bloom_(context_, options_),
      resolve_(context_, options_),
      depth_output_(device, options_),
      pixel_counts_(context_, options_),
      probe_(context_, options_, lighting_, lighting_bindings_.layout()),
      pipelines_(device, options,
                 {.view_by_stage = {{{frame_bindings_.layout(), empty_bindings_.layout()},
                                     {frame_bindings_.layout(), marks_bindings_.layout()},
                                     {frame_bindings_.layout(), fragment_lists_.filling_layout()},
                                     {frame_bindings_.layout(), lighting_bindings_.layout()},
                                     {frame_bindings_.layout(), lighting_bindings_.layout()},
                                     {shadow_face_layout_.get(), empty_bindings_.layout()}}},
                  .object = draw_list_.object_layout(),
                  .empty = empty_bindings_},
                 lighting_, scene_.materials()) {}

Status Renderer::Frame::warm(const gpu::Recorder& recorder, const Scene& scene, const DrawOptions& options) {
  next_row_ = 0;
  return upload(recorder, scene, options, false);
}

Status Renderer::Frame::draw(const gpu::Recorder& recorder, const Scene& scene, const Camera& camera,
                             const Target& target, const Viewport& viewport, const DrawOptions& options) {
  const Strip strip = options.strip.value_or(Strip{0, viewport.height});
  if (strip.first_row == 0) {
    next_row_ = 0;
    resolve_.warm(target.texture, options);
    if (Status uploaded = upload(recorder, scene, options, is_mirrored(camera)); !uploaded) return uploaded;
    area_ = {0, 0, viewport.width, viewport.height};
    lights::View view{
        .view_from_world = glm::affineInverse(glm::dmat4(camera.world_from_view)),
        .clip_from_view = reversed_clip_from_view(camera.projection, static_cast<double>(area_.width) / area_.height),
        .viewport = area_};
    const lights::ViewGeometry geometry(view);
    render::FrameUniform uniform = set_up_view(recorder, scene, view, geometry, viewport, options);
    plan_lights(recorder, view, geometry, scene.lights);
    draw_shadows(recorder, scene, geometry, options, uniform);
    context_.write_in_order(recorder.encoder, uniform_, gpu::bytes_of(uniform));
    if (options_.prepass) draw_depth(recorder);
    assign_lights(recorder);
    exposure_.begin(recorder, options.exposure, uniform_, lighting_group_);
  }

  const auto layer_count = static_cast<std::uint32_t>(options.show == Show::heatmap ? 1 : draw_list_.layers().size());
  for (std::uint32_t layer = 0; layer < layer_count; ++layer) {
    const Strip rows = render::rows_of_layer(strip, area_.height, layer, layer_count);
    if (rows.row_count == 0) continue;
    if (layer == 0) {
      shade(recorder, rows, options);
    } else {
      shade_glass(recorder, rows, draw_list_.layers()[layer]);
    }
    if (options.show != Show::heatmap) shade_tangle(recorder, rows, draw_list_.layers()[layer], options.show);
  }
  next_row_ = (strip.first_row + strip.row_count) % viewport.height;
  if (next_row_ != 0) return {};

  const gpu::Texture& color = targets_.color();
  pixel_counts_.count(recorder, options.show, uniform_, color, area_.height);
  if (options.probe) probe_.run(recorder, *options.probe, uniform_, targets_.depth(), lighting_group_);
  exposure_.end(recorder, uniform_, color);
  bloom_.draw(recorder, uniform_, exposure_.buffer(), color);
  if (target.depth) depth_output_.draw(recorder, target.depth, viewport, camera.projection, uniform_, targets_.depth());
  resolve_.draw(recorder, target, viewport, options,
                {uniform_, exposure_.buffer(), color, bloom_.result(), bloom_.sampler()});
  return {};
}

Status Renderer::Frame::upload(const gpu::Recorder& recorder, const Scene& scene, const DrawOptions& options,
                               bool mirrored_view) {
  if (!options.exposure) exposure_.warm();
  if (Status synced = scene_.sync(recorder, scene); !synced) return synced;
  render::Features surfaces;
  for (const render::Features surface : scene_.feature_sets()) surfaces = surfaces | surface;
  if (options.repeatable) lighting_.forget_order();
  const bool identities = surfaces.has(render::Feature::response) || options.probe || options.shadows;
  if (Status updated = lighting_.update(recorder, scene.lights, options.gpu_lights, identities); !updated)
    return updated;
  if (Status synced = surroundings_.sync(recorder, scene, options, surfaces); !synced) return synced;
  light_count_ = scene.lights.size() + options.gpu_lights.count;
  return pipelines_.prepare(scene_.feature_sets(),
                            {lighting_.variant(), options.show, mirrored_view, surroundings_.features(),
                             options.shadows ? std::optional(shadows_.variant()) : std::nullopt});
}

render::FrameUniform Renderer::Frame::set_up_view(const gpu::Recorder& recorder, const Scene& scene,
                                                  const lights::View& view, const lights::ViewGeometry& geometry,
                                                  const Viewport& viewport, const DrawOptions& options) {
  const glm::vec3 eye = geometry.uniform().eye;
  render::FrameUniform uniform{
      .clip_from_offset = glm::mat4(view.clip_from_view * glm::translate(view.view_from_world, glm::dvec3(eye))),
      .toward_eye = geometry.is_perspective() ? glm::vec4(0, 0, 0, 1) : glm::vec4(-geometry.line_of_sight(), 0),
      .eye = eye,
      .size = {viewport.width, viewport.height},
      .target_origin = {viewport.x, viewport.y}};
  draw_list_.build(recorder, scene.objects.slots(), uniform, geometry.line_of_sight());
  const lights::DepthRange depths = geometry.depths_of(draw_list_.bounds());
  uniform.depth_range = {depths.nearest, depths.farthest};
  surroundings_.describe(uniform);
  exposure_.describe(draw_list_.brightness(), options.background, uniform);

  targets_.fit(uniform.size);
  if (draw_list_.layers().size() > 1) backdrop_.fit(targets_.color());
  fragment_lists_.plan(draw_list_.tangled_shapes(), uniform);
  if (draw_list_.tangled_shapes().empty()) tangle_bindings_.release();
  bloom_.plan(options.bloom, targets_.color(), uniform);
  frame_group_ = frame_bindings_.bind({uniform_, exposure_.buffer(), surroundings_.cube(), surroundings_.albedo_table(),
                                       surroundings_.sampler(), backdrop_.texture()});
  return uniform;
}

void Renderer::Frame::plan_lights(const gpu::Recorder& recorder, lights::View& view,
                                  const lights::ViewGeometry& geometry, const LightSet& set) {
  view.scene_bounds = view.off_depth_bounds = draw_list_.bounds();
  if (options_.prepass) {
    view.depth = targets_.depth().view.get();
    view.off_depth = draw_list_.see_through().empty() ? lights::OffDepth::none : lights::OffDepth::marked;
    view.off_depth_bounds = draw_list_.see_through_bounds();
  }
  if (options_.culling.strategy == Culling::object) {
    instance_bounds_.clear();
    for (const std::uint32_t object : draw_list_.instances()) instance_bounds_.push_back(scene_.world_bounds(object));
    view.instances = instance_bounds_;
  }
  lighting_.plan(recorder, view, geometry, set);
}

void Renderer::Frame::draw_shadows(const gpu::Recorder& recorder, const Scene& scene,
                                   const lights::ViewGeometry& geometry, const DrawOptions& options,
                                   render::FrameUniform& uniform) {
  if (!options.shadows) return shadows_.skip();
  shadows_.draw(recorder, scene, options, geometry, draw_list_.bounds(),
                {scene_, pipelines_, empty_bindings_.bind({}), draw_list_.source().objects}, uniform);
  pipelines_.prepare_again(scene_.feature_sets(), shadows_.variant());
}

gpu::Attachments Renderer::Frame::depth_attachment(Access access) const {
  // A viewport that is left out spares two calls.
  const bool is_whole = targets_.depth().size == glm::uvec2(area_.width, area_.height);
  return {.depth = targets_.depth().view.get(),
          .depth_access = access,
          .viewport = is_whole ? std::nullopt : std::optional(area_)};
}

std::uint32_t Renderer::Frame::draw_batches(gpu::RenderPass& pass, WGPUBindGroup lighting,
                                            std::span<const render::Batch> batches, Stage stage) const {
  if (batches.empty()) return 0;
  pass.bind(0, frame_group_);
  pass.bind(1, lighting);
  return render::draw_batches(pass.get(), draw_list_.source(), batches, pipelines_, stage);
}

void Renderer::Frame::draw_depth(const gpu::Recorder& recorder) {
  gpu::RenderPass pass(recorder, "prepass", depth_attachment(Access::clear));
  depth_bundles_.draw(pass, {frame_group_, empty_bindings_.bind({})}, draw_list_.source(), draw_list_.opaque(),
                      pipelines_);
}

void Renderer::Frame::draw_glass_depth(const gpu::Recorder& recorder, std::span<const render::Batch> glass) {
  gpu::RenderPass pass(recorder, "prepass", depth_attachment(Access::keep));
  draw_batches(pass, empty_bindings_.bind({}), glass, Stage::depth);
}

std::vector<gpu::Resource> Renderer::Frame::lighting_resources(const gpu::Buffer& fragment_lists) const {
  std::vector<gpu::Resource> resources = lighting_.resources();
  resources.emplace_back(options_.prepass ? targets_.depth() : no_depth_);
  std::ranges::copy(shadows_.resources(), std::back_inserter(resources));
  resources.emplace_back(fragment_lists);
  return resources;
}

void Renderer::Frame::assign_lights(const gpu::Recorder& recorder) {
  std::vector<gpu::Resource> resources = lighting_resources(fragment_lists_.none());
  lighting_group_ = lighting_bindings_.bind(resources);
  if (const gpu::Buffer* marks = lighting_.marks()) {
    resources[lights::Lighting::slots().size() - 1] = *marks;
    gpu::RenderPass pass(recorder, "marks", depth_attachment(Access::read_only));
    draw_batches(pass, marks_bindings_.bind(resources), draw_list_.see_through(), Stage::marks);
  }
  lighting_.assign(recorder);
}

gpu::Attachments Renderer::Frame::shading_attachments(Strip strip, Access access) const {
  gpu::Attachments attachments = depth_attachment(options_.prepass ? Access::read_only : access);
  attachments.color = targets_.color().view.get();
  attachments.color_access = access;
  if (strip.row_count < area_.height) attachments.scissor = {0, strip.first_row, area_.width, strip.row_count};
  return attachments;
}

void Renderer::Frame::shade(const gpu::Recorder& recorder, Strip strip, const DrawOptions& options) {
  const bool surrounded =
      options.background == Background::environment && surroundings_.features().has(render::Feature::surroundings);
  // The clear is needless where every sample that has a depth gets a colour.
  const bool fills_gaps = !gpu::may_render_in_tiles && options_.prepass && options.show == Show::shaded &&
                          std::ranges::none_of(scene_.feature_sets(), [&](render::Features surface) {
                            return may_leave_holes(surface, options_.samples);
                          });
  gpu::Attachments attachments = shading_attachments(strip, strip.first_row == 0 ? Access::clear : Access::keep);
  if (fills_gaps) attachments.color_access = Access::keep;
  gpu::RenderPass pass(recorder, "shade", attachments);
  if (surrounded || fills_gaps) surroundings_.draw_background(pass, surrounded, uniform_, exposure_.buffer());
  draw_calls_ =
      shade_bundles_.draw(pass, {frame_group_, lighting_group_}, draw_list_.source(), draw_list_.opaque(), pipelines_);
  if (options.show != Show::heatmap)
    draw_calls_ += draw_batches(pass, lighting_group_, draw_list_.layers()[0].behind_tangle, Stage::shade);
}

void Renderer::Frame::shade_glass(const gpu::Recorder& recorder, Strip strip, const render::DrawList::Layer& layer) {
  if (strip.first_row == 0) {
    backdrop_.copy(recorder, uniform_, targets_.color(), {area_.width, area_.height});
    if (options_.prepass) draw_glass_depth(recorder, layer.glass);
  }
  gpu::RenderPass pass(recorder, "glass", shading_attachments(strip, Access::keep));
  const std::uint32_t draw_calls = draw_batches(pass, lighting_group_, layer.glass, Stage::shade);
  const std::uint32_t blended_calls = draw_batches(pass, lighting_group_, layer.behind_tangle, Stage::shade);
  if (strip.first_row == 0) draw_calls_ += draw_calls + blended_calls;
}

void Renderer::Frame::shade_tangle(const gpu::Recorder& recorder, Strip strip, const render::DrawList::Layer& layer,
                                   Show show) {
  if (layer.tangle.empty()) return;
  gpu::Attachments attachments = shading_attachments(strip, Access::keep);
  attachments.depth_access = Access::read_only;
  std::uint32_t draw_calls = 0;
  WGPUBindGroup listed = tangle_bindings_.bind(lighting_resources(fragment_lists_.buffer()));
  for (const Viewport& band : fragment_lists_.bands_of(strip)) {
    const std::vector<render::Batch> batches = draw_list_.within(layer.tangle, band, {area_.width, area_.height});
    if (batches.empty()) continue;
    const auto within_band = [&](gpu::Attachments whole) {
      whole.scissor = band;
      return whole;
    };
    {
      WGPUBindGroup filling = fragment_lists_.begin_band(recorder, targets_.depth());
      gpu::RenderPass pass(recorder, "fragments", within_band(depth_attachment(Access::read_only)));
      draw_batches(pass, filling, batches, Stage::listing);
    }
    gpu::RenderPass pass(recorder, "blend", within_band(attachments));
    if (show == Show::shaded) draw_batches(pass, listed, batches, Stage::cover);
    draw_calls += draw_batches(pass, listed, batches, Stage::shade);
  }
  if (!layer.before_tangle.empty()) {
    gpu::RenderPass pass(recorder, "blend", attachments);
    draw_calls += draw_batches(pass, lighting_group_, layer.before_tangle, Stage::shade);
  }
  if (strip.first_row == 0) draw_calls_ += draw_calls;
}

void Renderer::Frame::read_statistics(std::function<void(Statistics)> done) {
  // The two readings may arrive in either order, so the last to let go of the result hands it over.
  const std::shared_ptr<Statistics> result(
      new Statistics, [done = std::move(done)](Statistics* whole) { done(*std::unique_ptr<Statistics>(whole)); });
  result->lights = light_count_;
  result->shadowed_lights = shadows_.counts().shadowed_lights;
  result->unshadowed_lights = shadows_.counts().unshadowed_lights;
  pixel_counts_.read(result);
  lighting_.read_statistics([result](lights::ListStatistics lists) {
    result->visible_lights = lists.visible_lights;
    result->list_bytes = lists.list_bytes;
  });
}

ResourceUse Renderer::Frame::resource_use() const {
  const gpu::Ledger all = context_.ledger() + lighting_.ledger() + shadows_.ledger();
  return {.gpu_bytes = all.live_bytes,
          .light_bytes = lighting_.ledger().live_bytes,
          .allocations = all.allocations,
          .uploaded_bytes = all.written_bytes,
          .pipelines = static_cast<std::uint32_t>(pipelines_.count()),
          .draw_calls = draw_calls_,
          .visible_objects = draw_list_.object_count(),
          .shadow_faces_drawn = shadows_.counts().faces_drawn};
}

}  // namespace farol
