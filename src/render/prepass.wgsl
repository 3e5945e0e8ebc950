// Only masked materials have a fragment stage in the prepass.
@fragment
fn fragment(in: Varyings) {
  if (base_color_at(in).a < material.alpha_cutoff) { discard; }
}
