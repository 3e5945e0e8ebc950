// Brings a fragment the lights that reach it, with their shadows. Those are on record for most opaque fragments. The
// others trace their own rays.

// Turning it off leaves the tracer out of an opaque surface's shader, whose registers otherwise double its time.
override TRACES_WITHOUT_RECORDS = true;

struct DirectLight {
  point: FarolPoint,
  // Only without records.
  list: FarolList,
  records: Records,
}

// A material's own response may let light through from behind.
fn is_translucent() -> bool { return HAS_RESPONSE || HAS_TRANSMISSION; }

// The sample mask may also hold samples that failed the depth test.
fn sample_nearest_to(plane: DepthPlane, pixel: vec2f, sample_mask: u32) -> u32 {
  var nearest = 0u;
  var least_gap = 9.0;
  for (var i = 0u; i < SAMPLES; i++) {
    let gap = abs(lead_at_sample(plane, pixel, i));
    if ((((sample_mask >> i) & 1u) != 0u) & (gap < least_gap)) {
      nearest = i;
      least_gap = gap;
    }
  }
  return nearest;
}

fn own_sample_of(in: Varyings, inputs: FragmentInputs, sample_mask: u32) -> u32 {
  if (SAMPLES == 1u) { return 0u; }
  return sample_nearest_to(depth_plane(in, inputs.depth_slope), in.clip.xy, sample_mask);
}

fn find_direct_light(in: Varyings, inputs: FragmentInputs, sample_mask: u32) -> DirectLight {
  var found: DirectLight;
  found.point = point_for_lights(in);
  if (SHADOWED && is_in_prepass() && !is_translucent() && shadows.has_records != 0u) {
    let head = textureLoad(visibility_heads, vec2u(in.clip.xy), 0);
    found.records = Records(true, head, 0u, 0.0);
    if (head.x >= INDIRECT) { found.records = records_of_sample(head[own_sample_of(in, inputs, sample_mask)]); }
    if (found.records.are_found) { return found; }
  }
  found.list = farol_list_for(found.point);
  return found;
}

// Whether visiting the lights takes a search or rays, which a hidden fragment should not spend.
fn is_costly(found: DirectLight) -> bool { return select(!found.list.found, !found.records.are_found, SHADOWED); }

fn receiver_of(in: Varyings, inputs: FragmentInputs, sample_mask: u32) -> Receiver {
  if (is_in_prepass()) { return receiver_for(vec2u(in.clip.xy), own_sample_of(in, inputs, sample_mask)); }
  let normal = direction_of(cross(direction_of(inputs.steps[0]), direction_of(inputs.steps[1])));
  // The steps are longer than a pixel is wide where the surface slants away.
  let pixel_size = length(cross(inputs.steps[1], inputs.toward_eye));
  var own = Receiver(in.offset, mat2x3f(), 1u, select(-normal, normal, dot(normal, inputs.toward_eye) >= 0.0),
                     !LINES && !POINTS, LIFT_PX * pixel_size + in.depth_and_rounding.z, pixel_size);
  if (SAMPLES > 1u && !LINES && !POINTS) {
    own.offset = in.centre_offset;
    own.spread = mat2x3f(inputs.steps * (sample_position(3u) - 0.5), inputs.steps * (sample_position(2u) - 0.5));
    own.rays = sample_mask & ALL_SAMPLES;
  }
  return own;
}

// Calls `farol_on_light` for each light. Returns how many it tested, unless they have shadows.
fn visit_direct_light(found: DirectLight, in: Varyings, inputs: FragmentInputs, sample_mask: u32) -> u32 {
  let layers = in.instance_and_layers.y;
  if (!SHADOWED) { return farol_visit(found.point.position, layers, found.list); }
  if (found.records.are_found) {
    visit_recorded(found.point.position, layers, found.records);
    return 0u;
  }
  is_visibility_recorded = !TRACES_WITHOUT_RECORDS;
  recorded_visibility = found.records.mean_visibility;
  if (TRACES_WITHOUT_RECORDS) { receiver = receiver_of(in, inputs, sample_mask); }
  // A loop, so that the shader has one copy of the visit.
  for (var visit = u32(!TRACES_WITHOUT_RECORDS || !may_have_faint_lamps()); visit < 2u; visit++) {
    is_weighing_lamps = visit == 0u;
    farol_visit_compactly(found.point.position, layers, found.list);
  }
  return 0u;
}

// The share of a light that its shadow lets through to this fragment.
fn visibility_of(light: FarolLight) -> f32 {
  if (!SHADOWED) { return 1.0; }
  if (!TRACES_WITHOUT_RECORDS || is_visibility_recorded) { return recorded_visibility; }
  return shadow_of(light, is_translucent());
}
