// Takes the place of forward.wgsl in the diagnostic views, and stores what SHOW asks for in place of a colour.

var<private> lit_normal: vec3f;
var<private> reaching_count: u32;
var<private> illuminance: f32;

fn farol_on_light(light: FarolLight) {
  reaching_count++;
  if (SHOW == SHOW_ILLUMINANCE) {
    let facing_lux = luminance(light.intensity) * (light.attenuation * visibility_of(light));
    illuminance += facing_lux * max(dot(lit_normal, light.direction), 0.0);
  }
}

fn cell_color(point: FarolPoint, list: FarolList) -> vec3f {
  return select(vec3f(1.0), 0.05 + 0.7 * unpack4x8unorm(hash(farol_cell_label(point))).rgb, list.found);
}

@fragment
fn diagnose(in: Varyings, @builtin(front_facing) front_facing: bool,
            @builtin(sample_mask) sample_mask: u32) -> @location(0) vec4f {
  let inputs = read_inputs(in, front_facing);
  if (BLENDED && !HAS_TRANSMISSION && samples_to_blend(in, inputs.depth_slope, sample_mask) == 0u) { discard; }
  if (SHOW == SHOW_OVERDRAW) { return vec4f(1.0, 0.0, 0.0, 0.0); }
  if (BLENDED) {
    // These views do not blend, and show the nearest surface.
    let shares = shares_at(in.clip.xy, inputs.list_entry, inputs.surface.alpha, sample_mask);
    if (all(shares.let_through < vec4f(0.999))) { discard; }
  }
  lit_normal = inputs.surface.normal;
  if (SHOW == SHOW_NORMALS) { return vec4f(lit_normal, 1.0); }
  if (SHOW == SHOW_DEPTH) { return encode_number((farol_view.view_from_offset * in.offset).z); }

  let point = point_for_lights(in);
  var list = FarolList(0u, 0u, true);
  var tested = 0u;
  if (!UNLIT || SHOW == SHOW_ILLUMINANCE) {
    let direct = find_direct_light(in, inputs, sample_mask);
    list = direct.list;
    if (is_costly(direct)) {
      if (can_skip_lights(in, inputs, sample_mask)) { return vec4f(); }
    }
    tested = visit_direct_light(direct, in, inputs, sample_mask);
  }
  if (SHOW == SHOW_HEATMAP) { return encode_lists(ListReading(tested, reaching_count, !list.found)); }
  if (SHOW == SHOW_CELLS) { return vec4f(cell_color(point, list), 1.0); }
  return encode_number(illuminance + PI * luminance(environment_nits(lit_normal, 1.0)));
}
