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
  if (SHADOWED) { begin_shadows(in.offset, triangle_normal(in, toward_eye), in.rounding); }
  var inputs = FragmentInputs(surface, toward_eye, slope_of(in.clip.z), Fragment());
  if (BLENDED) { inputs.list_entry = fragment_at(in, front_facing); }
  // What the prepass kept must be shaded, even if alpha rounds lower here.
  if (MASKED && surface.alpha < materials[in.material].alpha_cutoff * select(1.0, 0.999, PREPASS)) { discard; }
  if (BLENDED && is_solid(in, surface.alpha)) { discard; }
  return inputs;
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
