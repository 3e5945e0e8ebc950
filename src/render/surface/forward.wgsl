// Shades a fragment, for opaque and blended surfaces alike. Light comes to it in two ways, behind which the other
// features can change:
//   - Direct light: the culling calls `farol_on_light` for each light that reaches the point, and `visibility_of` says
//     how much of it is in shadow.
//   - Indirect light: the BRDFs ask `environment_nits` for the light that arrives within a lobe, and glass asks
//     `nits_behind`.

fn farol_on_light(unshadowed: FarolLight) {
  var light = unshadowed;
  let visibility = visibility_of(light);
  if (SHADOWED && !is_visibility_recorded && visibility == 0.0) { return; }
  light.attenuation *= visibility;
  if (HAS_RESPONSE) {
    add_response(light);
  } else if (EXTENDED) {
    add_extended_light(light);
  } else {
    add_light(light);
  }
}

// The colour to store, premultiplied by alpha.
fn shade(in: Varyings, inputs: FragmentInputs, sample_mask: u32) -> vec4f {
  let surface = inputs.surface;
  var nits = surface.base_color;
  if (UNLIT && (LINES || POINTS)) { nits += surface.emissive; }
  if (!UNLIT) {
    let direct = find_direct_light(in, inputs, sample_mask);
    if (is_costly(direct)) {
      if (can_skip_lights(in, inputs, sample_mask)) { return vec4f(); }
    }
    begin_brdf(surface, inputs.toward_eye);
    if (EXTENDED) { begin_extended_brdf(surface, inputs.toward_eye); }
    if (!EXTENDED && !HAS_RESPONSE) { farol_skip_lights_behind(surface.normal); }
    visit_direct_light(direct, in, inputs, sample_mask);

    nits = end_brdf(surface) + surface.emissive;
    if (HAS_ENVIRONMENT) { nits += environment_on(surface, inputs.toward_eye); }
    if (EXTENDED) { nits = end_extended_brdf(surface, in.offset, inputs.toward_eye) + response_sum; }
  }
  let alpha = select(1.0, saturate(surface.alpha), BLENDED);
  let stored = nits * select(exposure.stored, exposure.unlit, UNLIT);
  return vec4f(clamp(stored, vec3f(), vec3f(BRIGHTEST_STORED)) * alpha, alpha);
}

// For glass too, whose pipeline blends it if it has alpha.
@fragment
fn shade_opaque(in: Varyings, @builtin(front_facing) front_facing: bool,
                @builtin(sample_mask) sample_mask: u32) -> @location(0) vec4f {
  return shade(in, read_inputs(in, front_facing), sample_mask);
}

@fragment
fn shade_blended(in: Varyings, @builtin(front_facing) front_facing: bool,
                 @builtin(sample_mask) sample_mask: u32) -> Blend {
  let inputs = read_inputs(in, front_facing);
  let samples = samples_to_blend(in, inputs.depth_slope, sample_mask);
  let shares = shares_at(in.clip.xy, inputs.list_entry, inputs.surface.alpha, samples);
  // Not discarded, since a discarded fragment may run on, and look for its lights.
  if (all(shares.let_through < vec4f(1e-6))) { return Blend(vec4f(), samples); }
  var blend = Blend(shade(in, inputs, samples), samples);
  if (shares.is_listed) { blend = light_for_samples(blend.color.rgb, exposure.remaining, shares); }
  return Blend(blend.color, blend.samples & samples);
}
