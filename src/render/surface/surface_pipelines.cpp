#include "render/surface/surface_pipelines.hpp"

#include <algorithm>
#include <utility>

#include "render/common/view.hpp"
#include "render/materials/shader_source.hpp"

namespace farol::render {

ViewPipelines::ViewPipelines(SurfacePipelines& owner, std::span<const SurfaceFeatures> surfaces, PipelineState state)
    : owner_(&owner),
      surfaces_(surfaces),
      state_(std::move(state)),
      general_(owner.intern(state_.required)),
      narrow_(owner.intern(state_.required + state_.narrowing)),
      narrow_without_tracer_(owner.intern(*narrow_ + gpu::Overrides{{"TRACES_WITHOUT_RECORDS", 0}})) {}

PipelineKey ViewPipelines::key_for(Stage stage, const SurfaceFeatures& surface, bool narrow) const {
  const StageTraits& traits = traits_of(stage);
  PipelineKey key{stage, traits.relevant(surface)};
  if (traits.from_camera) key.surface.mirrored = surface.mirrored != state_.mirrored_view;
  // In any stage, a general shader must check whether a material has the texture that it reads.
  key.surface.material.set(MaterialFeature::any_textures,
                           surface.has(MaterialFeature::any_textures) && !key.surface.textures.empty());
  if (traits.reads != StageReads::everything) return key;

  key.show = state_.show;
  key.surface.receives_shadow = surface.receives_shadow && state_.has_shadows && shows_shadows(state_.show);
  key.view_overrides = general_;
  if (owner_->options_.specialisation == Specialisation::off) {
    key.surface.textures = key.surface.textures | MaterialTextures::up_to(MaterialTexture::emissive);
    key.surface.material.set(MaterialFeature::any_textures, true);
    key.surface.material.set(MaterialFeature::metal, true);
    key.surface.material.set(MaterialFeature::rough, false);
  } else if (narrow) {
    const bool could_rely = state_.has_records && key.surface.receives_shadow && !is_see_through(surface) &&
                            !is_unlit(surface) && !surface.has(MaterialFeature::response);
    // Where the general pipeline exists anyway, that serves the views that cannot rely on their records.
    const bool leaves_tracer = relies_on_records_ || owner_->options_.specialisation == Specialisation::background;
    key.view_overrides = could_rely && leaves_tracer ? narrow_without_tracer_ : narrow_;
  }
  return key;
}

SurfaceSetup ViewPipelines::setup(Stage stage, const SurfaceFeatures& surface) const {
  if (owner_->awaits_validation(surface) || (is_drawn_ && !is_drawn_(surface))) return {};
  PipelineKey key = key_for(stage, surface, true);
  const bool lacks_tracer = key.view_overrides == narrow_without_tracer_ && !relies_on_records_;
  if (lacks_tracer || !owner_->cache_.ready(key)) key = key_for(stage, surface, false);
  return {owner_->cache_.get(key), key.surface.streams, !traits_of(stage).is_bare(surface)};
}

bool ViewPipelines::awaits_validation() const {
  return std::ranges::any_of(surfaces_, [&](const auto& surface) { return owner_->awaits_validation(surface); });
}

ViewPipelines ViewPipelines::only(Filter is_drawn) const {
  ViewPipelines filtered = *this;
  filtered.is_drawn_ = is_drawn;
  return filtered;
}

ViewPipelines ViewPipelines::relying_on_records() const {
  ViewPipelines relying = *this;
  relying.relies_on_records_ = true;
  owner_->request_all(relying);
  return relying;
}

SurfacePipelines::SurfacePipelines(WGPUDevice device, const RendererOptions& options, const SurfaceShader& shader,
                                   const MaterialStore& materials)
    : device_(device), options_(options), shader_(shader), materials_(materials) {
  for (std::size_t stage = 0; stage < stage_count; ++stage) {
    const gpu::Bindings view = shader.make_view_bindings(device, static_cast<Stage>(stage));
    layouts_[stage] = {gpu::make_pipeline_layout(device, {view.layout(), materials.layout(false)}),
                       gpu::make_pipeline_layout(device, {view.layout(), materials.layout(true)}),
                       gpu::make_pipeline_layout(device, {view.layout()})};
  }
}

Result<ViewPipelines> SurfacePipelines::prepare(std::span<const SurfaceFeatures> surfaces, PipelineState state) {
  ViewPipelines view(*this, surfaces, std::move(state));
  for (const SurfaceFeatures& surface : surfaces) {
    if (Status sound = check_shader(view, surface); !sound) return sound.error();
  }
  request_all(view);
  return view;
}

Status SurfacePipelines::check_shader(const ViewPipelines& view, const SurfaceFeatures& surface) {
  if (surface.shader == 0) return {};
  Program& program = programs_[surface.shader];
  if (!program.validation) {
    PipelineKey key = view.key_for(Stage::shade, surface, true);
    key.show = Show::shaded;
    // Some errors, such as bindings of its own, show only in a pipeline.
    program.validation = gpu::validate(device_, [&] { static_cast<void>(compile_job(key)(gpu::create_pipeline)); });
  }
  const std::optional<std::string>& message = *program.validation;
  if (!message || message->empty()) return {};
  const ShaderText& text = materials_.shader(surface.shader);
  return locate_error(text.wgsl, *message).within(text.material);
}

bool SurfacePipelines::awaits_validation(const SurfaceFeatures& surface) const {
  return surface.shader != 0 && !programs_.at(surface.shader).validation->has_value();
}

void SurfacePipelines::request_all(const ViewPipelines& view) {
  bool must_wait = false;
  const auto request = [&](const PipelineKey& key, bool needed) {
    if (cache_.contains(key)) return;
    cache_.request(key, needed, compile_job(key));
    must_wait |= needed;
  };
  for (const SurfaceFeatures& surface : view.surfaces_) {
    if (awaits_validation(surface)) continue;
    for (const StageTraits& stage : all_stages()) {
      if (!stage.draws(surface, options_) || (!stage.from_camera && !view.state_.has_shadows)) continue;
      const bool has_stand_in =
          stage.reads == StageReads::everything && options_.specialisation == Specialisation::background;
      if (has_stand_in) request(view.key_for(stage.stage, surface, false), true);
      request(view.key_for(stage.stage, surface, true), !has_stand_in);
    }
  }
  if (must_wait) cache_.finish();
}

gpu::PipelineJob::Compile SurfacePipelines::compile_job(const PipelineKey& key) {
  const std::uint32_t shader = key.surface.shader;
  const bool diagnostic = key.show != Show::shaded;
  Owned<WGPUShaderModule>& module = diagnostic ? programs_[shader].diagnostic : programs_[shader].shading;
  if (!module) {
    const std::string_view own = shader == 0 ? std::string_view() : materials_.shader(shader).wgsl;
    module = gpu::make_module(device_, shader == 0 ? "surface" : "material", shader_.wgsl(own, diagnostic));
  }
  const std::size_t material_kind = traits_of(key.stage).is_bare(key.surface) ? 2 : std::min(shader, 1U);
  return
      [this, key, compiled = module.get(),
       layout = layouts_[static_cast<std::size_t>(key.stage)][material_kind].get()](const gpu::CreatePipeline& create) {
        return create_surface_pipeline(device_, options_, key, compiled, layout, create);
      };
}

const gpu::Overrides* SurfacePipelines::intern(gpu::Overrides overrides) {
  return &*view_overrides_.insert(std::move(overrides)).first;
}

}  // namespace farol::render
