// The frame. Each pass takes what it needs of the earlier ones as an argument, so their order is that of the data.
// docs/architecture.md says what each does.

#include "render/frame.hpp"

namespace farol::render {
namespace {

bool needs_shadows(const Scene& scene, const DrawOptions& options) {
  return options.shadows && (!scene.lights.empty() || options.gpu_lights.count > 0);
}

}  // namespace

Status Frame::warm(const gpu::Recorder& recorder, const Scene& scene, DrawOptions options) {
  strips_.abandon();
  options.shadows = needs_shadows(scene, options);
  const Result<Uploaded> uploaded = upload(recorder, scene, options, false);
  return uploaded ? Status() : uploaded.error();
}

Status Frame::draw(const gpu::Recorder& recorder, const Scene& scene, const Camera& camera, const Target& target,
                   const Viewport& viewport, DrawOptions options) {
  const Result<StripWork> work = strips_.advance(options.strip, {viewport.width, viewport.height});
  if (!work) return work.error();
  // Only the first strip is given the lights.
  options.shadows = work->begins_view() ? needs_shadows(scene, options) : shadows_.is_recorded();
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
  if (work->ends_view()) finish(context, *prepared_, target);
  return {};
}

Result<Frame::Uploaded> Frame::upload(const gpu::Recorder& recorder, const Scene& scene, const DrawOptions& options,
                                      bool mirrored_view) {
  if (!options.exposure) exposure_.warm(options.shadows);
  if (Status synced = mirror_.sync(recorder, scene); !synced) return synced.error();
  if (Status built = shadows_.upload(recorder, scene, mirror_, options); !built) return built.error();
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
                               .has_shadows = options.shadows,
                               .has_records = shadows_.has_records(options) && options.show == Show::shaded});
  if (!pipelines) return pipelines.error();
  return Uploaded{*std::move(environment), *std::move(pipelines)};
}

Frame::PreparedView Frame::prepare(const DrawContext& context, const Scene& scene, const Uploaded& uploaded) {
  const EnvironmentLight& environment = uploaded.environment;
  const DrawList& list = draw_list_.build(context, scene.objects.slots());
  const SurfaceInputs bare{list, uploaded.pipelines, context.view.resources() + mirror_.resources()};
  const SurfaceInputs with_depth = bare.with(prepass_.record(context, bare));
  const SurfaceInputs with_lights = with_depth.with(light_lists_.record(context, with_depth, scene.lights));
  const gpu::Resources lit = with_lights.resources +
                             shadows_.record(context, scene, with_lights, history_of(context.options).shadows) +
                             environment.resources;
  const gpu::Resources exposure =
      exposure_.estimate(context, {list, lit, lighting_.light_count() > 0, environment.mean_nits});
  const bool relies_on_records = shadows_.has_room_for_records(context.options);
  return {context.view,
          {list, relies_on_records ? uploaded.pipelines.relying_on_records() : uploaded.pipelines,
           lit + exposure + transparent_.plan(context, list)},
          environment.exists,
          metering_round_for(context.options, list.brightness())};
}

void Frame::shade(const DrawContext& context, const PreparedView& prepared, const StripWork& work) {
  if (work.begins_view()) draw_calls_ = 0;
  const auto step_count = static_cast<std::uint32_t>(prepared.surfaces.list.steps().size());
  const std::uint32_t metering_steps = step_count_of(prepared.metering_round, step_count);
  for (const StepRows& rows : work.rows_by_step(metering_steps + step_count)) {
    if (rows.step == 0) shadows_.trace(context, prepared.surfaces.resources, rows.rows);
    if (metering_steps > 0 && rows.step == metering_steps && rows.begins_step()) meter(context, prepared);
    const std::uint32_t draw_calls = rows.step < metering_steps
                                         ? shade_for_meter(context, prepared, rows)
                                         : shade_final(context, prepared, {rows.step - metering_steps, rows.rows});
    if (rows.begins_step()) draw_calls_ += draw_calls;
  }
}

std::uint32_t Frame::shade_for_meter(const DrawContext& context, const PreparedView& prepared, const StepRows& rows) {
  const SurfaceInputs surfaces = prepared.surfaces.only(is_in_metering_round);
  const std::uint32_t draw_calls =
      rows.step == 0 ? opaque_.record(context, surfaces, rows, prepared.has_environment) : 0;
  if (prepared.metering_round == MeteringRound::opaque) return draw_calls;
  return draw_calls + transparent_.record(context, surfaces, rows);
}

std::uint32_t Frame::shade_final(const DrawContext& context, const PreparedView& prepared, const StepRows& rows) {
  const SurfaceInputs& surfaces = prepared.surfaces;
  std::uint32_t draw_calls = 0;
  if (rows.step == 0 && prepared.metering_round == MeteringRound::opaque) {
    draw_calls = opaque_.record_over(context, surfaces.only(is_unlit), rows.rows);
  } else if (rows.step == 0) {
    // The glass of a metering round has written its depth.
    const bool has_stale_depth = prepared.metering_round == MeteringRound::whole && surfaces.list.steps().size() > 1;
    if (has_stale_depth && rows.begins_step()) prepass_.record(context, surfaces);
    draw_calls = opaque_.record(context, surfaces, rows, prepared.has_environment);
  }
  return draw_calls + transparent_.record(context, surfaces, rows);
}

void Frame::meter(const DrawContext& context, const PreparedView& prepared) {
  exposure_.meter(context, prepared.surfaces.resources, history_of(context.options).exposure);
}

void Frame::finish(const DrawContext& context, const PreparedView& prepared, const Target& target) {
  const gpu::Resources& resources = prepared.surfaces.resources;
  pixel_counts_.record(context);
  probe_.record(context, resources);
  depth_output_.record(context, target.depth);
  if (prepared.metering_round == MeteringRound::none) meter(context, prepared);
  resolve_.record(context, target, resources + bloom_.record(context, resources));
}

}  // namespace farol::render
