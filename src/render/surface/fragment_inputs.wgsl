// What shading and the diagnostic views both start with.

struct FragmentInputs {
  surface: Surface,
  toward_eye: vec3f,
  depth_slope: vec2f,
  // From one pixel to the next, if its shadows need that.
  steps: mat2x3f,
  // For a blended surface.
  list_entry: Fragment,
}

fn is_in_prepass() -> bool { return PREPASS && !BLENDED && !HAS_TRANSMISSION; }

// Does all that takes derivatives, and then discards the fragment if its alpha says so.
fn read_inputs(in: Varyings, front_facing: bool) -> FragmentInputs {
  let toward_eye = toward_eye_from(in.offset);
  let surface = surface_at(in, front_facing, toward_eye);
  if (EXTENDED) { read_extensions(in, front_facing, toward_eye, surface); }
  var inputs = FragmentInputs(surface, toward_eye, depth_slope_of(in), mat2x3f(), Fragment());
  if (SHADOWED && !is_in_prepass()) { inputs.steps = mat2x3f(dpdx(in.centre_offset), dpdy(in.centre_offset)); }
  if (BLENDED && !HAS_TRANSMISSION) { inputs.list_entry = fragment_at(in, front_facing); }
  // What the prepass kept must be shaded, even if alpha rounds lower here.
  let slack = select(1.0, 0.999, PREPASS || HAS_TRANSMISSION);
  if (MASKED && surface.alpha < materials[in.material].alpha_cutoff * slack) { discard; }
  if (BLENDED && is_solid(in, surface.alpha)) { discard; }
  return inputs;
}

// Whether a fragment may leave without looking for its lights or tracing their shadows.
fn can_skip_lights(in: Varyings, inputs: FragmentInputs, sample_mask: u32) -> bool {
  if (BLENDED && !HAS_TRANSMISSION && is_behind_glass()) { return sample_mask == 0u; }
  return certainly_hidden(depth_plane(in, inputs.depth_slope), in.clip.xy, sample_mask);
}

fn point_for_lights(in: Varyings) -> FarolPoint {
  return FarolPoint(frame.eye + in.offset, in.clip.xy,
                    select(FAROL_OFF_DEPTH, FAROL_ON_DEPTH, is_in_prepass()),
                    in.instance_and_layers.x);
}
