// Turns the host's records into the form that culling and shading read: see light_layout.wgsl.

fn load_record(index: u32) -> FarolLightRecord {
  if (index < lights.set_count) { return set_records[index]; }
  if (index < lights.light_count) { return gpu_records[index - lights.set_count]; }
  return FarolLightRecord();
}

// Tests the exponent bits, since a compiler may assume that no float is infinite or NaN.
fn all_finite(v: vec3f) -> bool { return all((bitcast<vec3u>(v) & vec3u(0x7FFFFFFFu)) < vec3u(0x7F800000u)); }

// The squared distance between two unit vectors at an angle, 4 sin²(angle / 2). It uses a Taylor series, since WGSL's
// sin and cos are too inaccurate for narrow cones.
fn squared_chord(angle: f32) -> f32 {
  let half_squared = 0.25 * angle * angle;
  var series = 1.0;
  for (var k = 12.0; k > 0.0; k -= 2.0) { series = 1.0 - series * half_squared / (k * (k + 1.0)); }
  return angle * angle * series * series;
}

fn prepare(record: FarolLightRecord) -> FarolPrepared {
  let dark = FarolPrepared(vec4f(vec3f(FAROL_NOWHERE), 1.0), vec4f(), vec4f());
  let range_is_number = bitcast<u32>(record.range) <= 0x7F800000u;
  if (!(range_is_number && all_finite(record.position) && all_finite(record.intensity) && all_finite(record.axis))) {
    return dark;
  }
  if (any(record.intensity < vec3f()) || all(record.intensity == vec3f())) { return dark; }

  let kind = (record.bits >> 16u) & 3u;
  let angle = length(record.axis);
  if (kind != FAROL_POINT && angle < 1e-6) { return dark; }
  if (kind == FAROL_DIRECTIONAL) {
    if (lights.directional == 0u) { return dark; }
    return FarolPrepared(vec4f(-record.axis / angle, -1e-30), vec4f(record.intensity, 0.0), vec4f());
  }

  if (record.range < 1e-9 || farol_largest(abs(record.position)) >= FAROL_NOWHERE) { return dark; }
  let inverse_square = select(1.0 / (record.range * record.range), 0.0, record.range >= FAROL_UNLIMITED_RANGE);
  var light = FarolPrepared(vec4f(record.position, inverse_square), vec4f(record.intensity, 0.0), vec4f());
  if (kind == FAROL_SPOT && lights.cones_first != 0u) {
    let outer_angle = min(angle, 3.1415927);
    let outer = squared_chord(outer_angle);
    let inner = squared_chord(outer_angle * f32(extractBits(record.bits, 18u, 13u)) / FAROL_INNER_STEPS);
    light.color.w = 1.0 / max(outer - inner, 1e-6 * outer);
    light.cone = vec4f(record.axis / angle, outer);
  }
  return light;
}

fn is_dark(light: FarolPrepared) -> bool { return light.sphere.x == FAROL_NOWHERE; }
fn reaches_everywhere(light: FarolPrepared) -> bool { return light.sphere.w <= 0.0 && light.color.w == 0.0; }

fn prepare_into(slot: u32, index: u32) -> FarolPrepared {
  let record = load_record(index);
  let light = prepare(record);
  prepared[2u * slot] = bitcast<vec4u>(light.sphere);
  prepared[2u * slot + 1u] = bitcast<vec4u>(light.color);
  if (lights.cones_first != 0u) { prepared[lights.cones_first + slot] = bitcast<vec4u>(light.cone); }
  if (lights.extras_first != 0u) {
    let bits = record.bits & (FAROL_NO_SHADOW | 0xFFFFu);
    prepared[lights.extras_first + slot] = vec4u(bits, index, record.user_data, 0u);
  }
  return light;
}

@compute @workgroup_size(WORKGROUP_SIZE)
fn prepare_unsorted(@builtin(global_invocation_id) thread: vec3u) {
  let slot = item_index(thread);
  if (slot < lights.slot_count) { prepare_into(slot, slot); }
}
