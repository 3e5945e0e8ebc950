// Calls farol_on_light, which the shader defines, for each light that reaches a point.

// Which features the lights may use. Turning off those that they do not use shortens the loop.
override FAROL_SPOTS = true;
override FAROL_DIRECTIONAL_LIGHTS = true;
override FAROL_LAYERS = true;
// If not 0, all lights are in this many first slots, and one loop of fixed length visits them without any list.
override FAROL_FIXED_COUNT = 0u;

struct FarolLight {
  // The unit vector from the point towards the light.
  direction: vec3f,
  // `direction` is the product of these two. For a directional light the distance is 1.
  to_light: vec3f,
  inverse_distance: f32,
  // `intensity * attenuation` is the illuminance, in lux, on a surface that faces the light.
  intensity: vec3f,
  attenuation: f32,
  // For a directional light, the same as `direction`.
  position: vec3f,
  slot: u32,
}

// The light's slot in its LightSet, and its user data. Both need the option `identities`.
fn farol_light_index(light: FarolLight) -> u32 { return farol_lights[farol_view.lights.extras_first + light.slot].y; }
fn farol_light_user_data(light: FarolLight) -> u32 {
  return farol_lights[farol_view.lights.extras_first + light.slot].z;
}

var<private> farol_is_one_sided: bool;
var<private> farol_front: vec3f;

// Makes later visits skip the lights that are behind a surface with this normal.
fn farol_skip_lights_behind(normal: vec3f) {
  farol_is_one_sided = true;
  farol_front = normal;
}

fn farol_is_behind(to_light: vec3f) -> bool { return farol_is_one_sided & (dot(farol_front, to_light) <= 0.0); }

struct FarolCandidate {
  slot: u32,
  sphere: vec4f,
  // Whether the light is likely to reach the point. If so, its colour is loaded ahead of the range test.
  is_likely: bool,
  color: vec4f,
}

fn farol_candidate(slot: u32, is_likely: bool) -> FarolCandidate {
  var candidate = FarolCandidate(slot, farol_sphere(slot), is_likely, vec4f());
  if (is_likely) { candidate.color = farol_color(slot); }
  return candidate;
}

fn farol_test_light(candidate: FarolCandidate, position: vec3f, layers: u32) {
  let slot = candidate.slot;
  let sphere = candidate.sphere;
  let to_light = select(sphere.xyz - position, sphere.xyz, FAROL_DIRECTIONAL_LIGHTS && sphere.w < 0.0);
  let distance_squared = to_light.z * to_light.z + (to_light.y * to_light.y + (to_light.x * to_light.x + 1e-18));
  let reach = distance_squared * sphere.w;
  // A branch costs more than a test that seldom fails, so a likely light tests its range and side in one branch. That
  // is slower where most lights are out of range, so the others test their side last.
  if ((reach >= 1.0) | (candidate.is_likely & farol_is_behind(to_light))) { return; }
  if (FAROL_LAYERS && farol_view.lights.extras_first != 0u) {
    if ((farol_light_bits(slot) & layers & 0xFFFFu) == 0u) { return; }
  }

  var color = candidate.color;
  if (!candidate.is_likely) { color = farol_color(slot); }
  let inverse_distance = inverseSqrt(distance_squared);
  let direction = to_light * inverse_distance;
  // This equals (1 - (distance / range)^4) / distance².
  var attenuation = inverse_distance * inverse_distance - reach * sphere.w;
  if (FAROL_SPOTS && color.w != 0.0) {
    // Uses the chord between the two directions, since cosines near 1 have little precision.
    let cone = farol_cone(slot);
    let chord = direction + cone.xyz;
    let ramp = min((cone.w - dot(chord, chord)) * color.w, 1.0);
    if (ramp <= 0.0) { return; }
    attenuation *= ramp * ramp;
  }
  if (!candidate.is_likely && farol_is_behind(to_light)) { return; }
  farol_on_light(FarolLight(direction, to_light, inverse_distance, color.rgb, attenuation, sphere.xyz, slot));
}

fn farol_list_for(point: FarolPoint) -> FarolList {
  if (FAROL_FIXED_COUNT != 0u || farol_view.lights.always_count >= farol_view.lights.light_count) {
    return FarolList(0u, 0u, true);
  }
  return farol_find_list(point);
}

// Returns how many lights it tested.
fn farol_visit(position: vec3f, layers: u32, list: FarolList) -> u32 {
  if (layers == 0u) { return 0u; }
  if (FAROL_FIXED_COUNT != 0u) {
    for (var slot = 0u; slot < FAROL_FIXED_COUNT; slot++) {
      farol_test_light(farol_candidate(slot, true), position, layers);
    }
    return farol_view.lights.light_count;
  }

  // Two at a time, which halves the loop's overhead and overlaps their loads. Unrolling further, or removing the
  // branches from the test, gains nothing.
  for (var i = list.first; i < list.end; i += 2u) {
    let first = farol_candidate(farol_lists[i], FAROL_TIGHT_LISTS);
    let second = farol_candidate(farol_lists[i + 1u], FAROL_TIGHT_LISTS);
    farol_test_light(first, position, layers);
    if (i + 1u < list.end) { farol_test_light(second, position, layers); }
  }
  if (list.found && farol_view.lights.always_count == 0u) { return list.end - list.first; }
  return list.end - list.first + farol_visit_runs(position, layers, FarolList(0u, 0u, list.found));
}

// The same as `farol_visit`, with one call of `farol_on_light` in its code and not three. For a function so long that
// its copies would slow the compile, and the loop's overhead does not matter.
fn farol_visit_compactly(position: vec3f, layers: u32, list: FarolList) -> u32 {
  if (layers == 0u) { return 0u; }
  return farol_visit_runs(position, layers, list);
}

// After the list come runs of consecutive slots. The first is the lights that reach everywhere, or all lights if there
// is neither a list nor a tree. A point without a list then gets a run from each leaf that its walk finds.
fn farol_visit_runs(position: vec3f, layers: u32, list: FarolList) -> u32 {
  let has_tree = farol_view.lights.first_leaf != 0u;
  let listed = list.end - list.first;
  let unlisted = select(farol_view.lights.light_count, farol_view.lights.always_count, list.found || has_tree);
  var run = vec2u(0u, listed + unlisted);
  var tested = run.y;
  var walk = farol_start_walk();
  loop {
    for (var i = run.x; i < run.y; i++) {
      var slot = i - listed;
      if (i < listed) { slot = farol_lists[list.first + i]; }
      farol_test_light(farol_candidate(slot, false), position, layers);
    }
    if (list.found || !has_tree) { break; }
    let leaf = farol_next_leaf(&walk, position, position);
    if (leaf == FAROL_NO_LEAF) { break; }
    let in_range = farol_lights_in_range(leaf, position, position);
    run = leaf * FAROL_BRANCHES + vec2u(countTrailingZeros(in_range), 32u - countLeadingZeros(in_range));
    tested += FAROL_BRANCHES;
  }
  return tested;
}

fn farol_point_at(position: vec3f) -> FarolPoint {
  let projected = farol_view.pixel_from_view * vec4f(farol_view_position(position), 1.0);
  let pixel = select(vec2f(-1.0), projected.xy / projected.w, projected.w > 0.0);
  return FarolPoint(position, pixel, FAROL_ON_DEPTH | FAROL_OFF_DEPTH, 0xFFFFFFFFu);
}

// Visits the lights at any point in world space, in view or not, whose layer mask shares a bit with `layers`.
fn farol_visit_layers(position: vec3f, layers: u32) {
  farol_visit(position, layers, farol_list_for(farol_point_at(position)));
}

fn farol_visit_lights(position: vec3f) { farol_visit_layers(position, 0xFFFFu); }
