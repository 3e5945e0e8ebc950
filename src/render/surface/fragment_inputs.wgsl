// What shading and the diagnostic views both start with.

struct FragmentInputs {
  surface: Surface,
  toward_eye: vec3f,
  depth_slope: vec2f,
  // For a blended surface.
  list_entry: Fragment,
}

// Does all that takes derivatives, and then discards the fragment if its alpha says so.
fn read_inputs(in: Varyings, front_facing: bool) -> FragmentInputs {
  let toward_eye = toward_eye_from(in.offset);
  let surface = surface_at(in, front_facing, toward_eye);
  if (EXTENDED) { read_extensions(in, front_facing, toward_eye, surface); }
  if (SHADOWED) { begin_shadows(in.offset, triangle_normal(in, toward_eye), in.depth_and_rounding.z); }
  var inputs = FragmentInputs(surface, toward_eye, depth_slope_of(in), Fragment());
  if (BLENDED && !HAS_TRANSMISSION) { inputs.list_entry = fragment_at(in, front_facing); }
  // What the prepass kept must be shaded, even if alpha rounds lower here.
  let slack = select(1.0, 0.999, PREPASS || HAS_TRANSMISSION);
  if (MASKED && surface.alpha < materials[in.material].alpha_cutoff * slack) { discard; }
  if (BLENDED && is_solid(in, surface.alpha)) { discard; }
  return inputs;
}

// Whether a fragment that has no list of lights may leave without looking for them.
fn can_skip_lights(in: Varyings, inputs: FragmentInputs, sample_mask: u32) -> bool {
  if (BLENDED && !HAS_TRANSMISSION && is_behind_glass()) { return sample_mask == 0u; }
  return certainly_hidden(depth_plane(in, inputs.depth_slope), in.clip.xy, sample_mask);
}

fn point_for_lights(in: Varyings) -> FarolPoint {
  return FarolPoint(frame.eye + in.offset, in.clip.xy,
                    select(FAROL_OFF_DEPTH, FAROL_ON_DEPTH, PREPASS && !BLENDED && !HAS_TRANSMISSION),
                    in.instance_and_layers.x);
}

// The share of a light that its shadow lets through to this fragment.
fn visibility_of(light: FarolLight) -> f32 {
  if (!SHADOWED) { return 1.0; }
  return shadow_of(light, HAS_RESPONSE || HAS_TRANSMISSION);
}
