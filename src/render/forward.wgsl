// Shades a fragment, with any strategy's lights, for opaque and blended surfaces alike.

@group(0) @binding(1) var<uniform> exposure: Exposure;

var<private> reaching_count: u32;
var<private> illuminance: f32;
// Of a blended fragment, if its pixel has a list of them.
var<private> is_listed: bool;
var<private> listed_shares: Shares;

fn farol_on_light(unshadowed: FarolLight) {
  var light = unshadowed;
  if (SHADOWED && (SHOW == SHOW_SHADED || SHOW == SHOW_ILLUMINANCE)) {
    let shadow = shadow_of(light, HAS_RESPONSE || HAS_TRANSMISSION);
    // The plain BRDF costs less than waiting for the map to say whether it is needed.
    if ((LAYERED || HAS_RESPONSE) && shadow == 0.0) { return; }
    light.attenuation *= shadow;
  }
  if (SHOW == SHOW_SHADED) {
    if (HAS_RESPONSE) {
      add_response(light);
    } else if (LAYERED) {
      add_layered_light(light);
    } else {
      add_light(light);
    }
  }
  if (SHOW == SHOW_HEATMAP) { reaching_count++; }
  if (SHOW == SHOW_ILLUMINANCE) {
    illuminance += luminance(light.intensity) * light.attenuation * max(dot(brdf.normal, light.direction), 0.0);
  }
}

fn cell_color(point: FarolPoint, list: FarolList) -> vec3f {
  return select(vec3f(1.0), 0.05 + 0.7 * unpack4x8unorm(hash(farol_cell_label(point))).rgb, list.found);
}

// Premultiplied.
fn shade(in: Varyings, front_facing: bool, sample_mask: u32) -> vec4f {
  let toward_eye = toward_eye_from(in.offset);
  let surface = surface_at(in, front_facing, toward_eye);
  if (LAYERED) { read_layers(in, front_facing, toward_eye, surface); }
  if (SHADOWED) { begin_shadows(in.offset, triangle_normal(in, toward_eye), in.rounding); }
  let depth_slope = slope_of(in.clip.z);
  var own_fragment: Fragment;
  if (BLENDED) { own_fragment = fragment_at(in, front_facing); }
  // What the prepass kept must be shaded, even if alpha rounds lower here.
  if (MASKED && surface.alpha < materials[in.material].alpha_cutoff * select(1.0, 0.999, PREPASS)) { discard; }
  if (BLENDED && is_solid(in, surface.alpha)) { discard; }
  if (SHOW == SHOW_OVERDRAW) { return vec4f(1.0, 0.0, 0.0, 0.0); }
  if (BLENDED) {
    let fragment_list = fragment_list_at(in.clip.xy);
    is_listed = fragment_list != 0u && surface.alpha > 0.0;
    if (is_listed) { listed_shares = shares_of(own_fragment, sample_mask, fragment_list); }
    // The other views do not blend, and show the nearest.
    let least_share = select(0.999, 1e-6, SHOW == SHOW_SHADED);
    let is_unseen = surface.alpha <= 0.0 || (is_listed && all(listed_shares.let_through < vec4f(least_share)));
    // A discarded fragment may run on, and look for its lights.
    if (is_unseen && SHOW == SHOW_SHADED) { return vec4f(); }
    if (is_unseen) { discard; }
  }
  if (SHOW == SHOW_NORMALS) { return vec4f(surface.normal, 1.0); }
  if (SHOW == SHOW_DEPTH) { return encode_number((farol_view.view_from_offset * in.offset).z); }

  let point = FarolPoint(frame.eye + in.offset, in.clip.xy,
                         select(FAROL_OFF_DEPTH, FAROL_ON_DEPTH, PREPASS && !BLENDED && !HAS_TRANSMISSION),
                         in.instance_and_layers.x);
  var list = FarolList(0u, 0u, true);
  var tested = 0u;
  if (!UNLIT || SHOW == SHOW_ILLUMINANCE) {
    list = farol_list_for(point);
    if (!list.found) {
      if (certainly_hidden(in.clip, depth_slope, sample_mask)) { return vec4f(); }
    }
    begin_brdf(surface, toward_eye);
    if (LAYERED) { begin_layered_brdf(surface, toward_eye); }
    if (!LAYERED && !HAS_RESPONSE && SHOW != SHOW_HEATMAP) { farol_skip_lights_behind(surface.normal); }
    tested = farol_visit(point.position, in.instance_and_layers.y, list);
  }
  if (SHOW == SHOW_HEATMAP) { return encode_lists(ListReading(tested, reaching_count, !list.found)); }
  if (SHOW == SHOW_CELLS) { return vec4f(cell_color(point, list), 1.0); }
  if (SHOW == SHOW_ILLUMINANCE) {
    return encode_number(illuminance + PI * luminance(surrounding_nits(surface.normal, 1.0)));
  }

  var nits = select(end_brdf(surface) + surface.emissive, surface.base_color, UNLIT);
  if (HAS_SURROUNDINGS && !UNLIT) { nits += surroundings_on(surface, toward_eye); }
  if (LAYERED && !UNLIT) { nits = end_layered_brdf(surface, in.offset, toward_eye) + response_sum; }
  let alpha = select(1.0, saturate(surface.alpha), BLENDED);
  return vec4f(clamp(nits * exposure.stored, vec3f(), vec3f(BRIGHTEST_STORED)) * alpha, alpha);
}

@fragment
fn fragment(in: Varyings, @builtin(front_facing) front_facing: bool,
            @builtin(sample_mask) sample_mask: u32) -> @location(0) vec4f {
  return shade(in, front_facing, sample_mask);
}

@fragment
fn blend(in: Varyings, @builtin(front_facing) front_facing: bool, @builtin(sample_mask) sample_mask: u32) -> Blend {
  let color = shade(in, front_facing, sample_mask);
  if (is_listed && SHOW == SHOW_SHADED) { return light_for_samples(color.rgb, exposure.remaining, listed_shares); }
  return Blend(color, 15u);
}
