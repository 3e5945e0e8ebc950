// Only masked materials have a fragment stage in the passes that draw only depth.
@fragment
fn mask(in: Varyings, @builtin(front_facing) front_facing: bool) {
  if (alpha_at(in, front_facing) < materials[in.material].alpha_cutoff) { discard; }
}
