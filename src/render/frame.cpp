// The frame. Each pass takes what it needs of the earlier ones as an argument, so their order is that of the data.
// docs/architecture.md says what each does.

#include "render/frame.hpp"

namespace farol::render {

Status Frame::warm(const gpu::Recorder& recorder, const Scene& scene, const DrawOptions& options) {
  strips_.abandon();
  const Result<Uploaded> uploaded = upload(recorder, scene, options, false);
  return uploaded ? Status() : uploaded.error();
}

Status Frame::draw(const gpu::Recorder& recorder, const Scene& scene, const Camera& camera, const Target& target,
                   const Viewport& viewport, const DrawOptions& options) {
  const Result<StripWork> work = strips_.advance(options.strip, {viewport.width, viewport.height});
  if (!work) return work.error();
  if (work->begins_view()) {
    resolve_.warm(target.texture, options);
    const View& view = view_setup_.record(recorder, camera, viewport);
    const Result<Uploaded> uploaded = upload(recorder, scene, options, view.is_mirrored);
    if (!uploaded) {
      strips_.abandon();
      return uploaded.error();
    }
    prepared_.emplace(prepare({recorder, options, view}, scene, *uploaded));
  }
  const DrawContext context{recorder, options, prepared_->view};
  shade(context, *prepared_, *work);
  if (work->ends_view()) finish(context, prepared_->surfaces.resources, target);
  return {};
}

Result<Frame::Uploaded> Frame::upload(const gpu::Recorder& recorder, const Scene& scene, const DrawOptions& options,
                                      bool mirrored_view) {
  if (!options.exposure) exposure_.warm();
  if (Status synced = mirror_.sync(recorder, scene); !synced) return synced.error();
  const MaterialFeatures materials = mirror_.material_features();
  const lights::UpdateOptions needs{
      .identities = materials.has(MaterialFeature::response) || options.probe || options.shadows,
      .repeatable = options.repeatable};
  if (Status updated = lighting_.update(recorder, scene.lights, options.gpu_lights, needs); !updated) {
    return updated.error();
  }
  Result<EnvironmentLight> environment = environment_.record(recorder, scene, options.ambient_nits, materials);
  if (!environment) return environment.error();
  Result<ViewPipelines> pipelines = pipelines_.prepare(
      mirror_.feature_sets(), {.show = options.show,
                               .mirrored_view = mirrored_view,
                               .required = environment->overrides,
                               .narrowing = lighting_.variant().overrides(),
                               .shadow_narrowing = shadows_.narrowing(options, history_of(options).shadows)});
  if (!pipelines) return pipelines.error();
  return Uploaded{*std::move(environment), *std::move(pipelines)};
}

Frame::PreparedView Frame::prepare(const DrawContext& context, const Scene& scene, const Uploaded& uploaded) {
  const EnvironmentLight& environment = uploaded.environment;
  const DrawList& list = draw_list_.build(context, scene.objects.slots());
  const SurfaceInputs unlit{list, uploaded.pipelines, context.view.resources() + mirror_.resources()};
  const SurfaceInputs with_depth = unlit.with(prepass_.record(context, unlit));
  const SurfaceInputs with_lights = with_depth.with(light_lists_.record(context, with_depth, scene.lights));
  const Shadows::Output shadows = shadows_.record(context, scene, with_lights, history_of(context.options).shadows);
  const gpu::Resources lit = with_lights.resources + shadows.resources + environment.resources;
  const gpu::Resources exposure =
      exposure_.estimate(context, {list, lit, lighting_.light_count() > 0, environment.mean_nits});
  shadow_counts_ = shadows.counts;
  return {context.view,
          {list, pipelines_.with_shadows(uploaded.pipelines, shadows.narrowing),
           lit + exposure + transparent_.plan(context, list)},
          environment.exists};
}

void Frame::shade(const DrawContext& context, const PreparedView& prepared, const StripWork& work) {
  const SurfaceInputs& surfaces = prepared.surfaces;
  if (work.begins_view()) draw_calls_ = 0;
  for (const StepRows& rows : work.rows_by_step(static_cast<std::uint32_t>(surfaces.list.steps().size()))) {
    std::uint32_t draw_calls = rows.step == 0 ? opaque_.record(context, surfaces, rows, prepared.has_environment) : 0;
    draw_calls += transparent_.record(context, surfaces, rows);
    if (rows.begins_step()) draw_calls_ += draw_calls;
  }
}

void Frame::finish(const DrawContext& context, const gpu::Resources& resources, const Target& target) {
  pixel_counts_.record(context);
  probe_.record(context, resources);
  depth_output_.record(context, target.depth);
  exposure_.meter(context, resources, history_of(context.options).exposure);
  resolve_.record(context, target, resources + bloom_.record(context, resources));
}

}  // namespace farol::render
