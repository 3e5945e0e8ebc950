// Only masked materials have a fragment stage in the prepass.
@fragment
fn mask(in: Varyings, @builtin(front_facing) front_facing: bool) {
  var alpha = base_color_at(in).a;
  if (HAS_SHADER) { alpha = surface_at(in, front_facing, toward_eye_from(in.offset)).alpha; }
  if (alpha < materials[in.material].alpha_cutoff) { discard; }
}
