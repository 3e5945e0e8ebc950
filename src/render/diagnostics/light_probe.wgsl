// Reconstructs the point that one pixel shows, visits its lights as shading does, and keeps the brightest.

// Shared with C++.
const MAX_PROBED_LIGHTS = 256u;

// Shared with C++.
struct ProbedLight {
  position: vec3f,
  index: u32,
  lux: vec3f,
  visibility: f32,
}

// Shared with C++.
struct Probe {
  on_surface: u32,
  light_count: u32,
  position: vec3f,
  weakest: u32,
  normal: vec3f,
  lux: vec3f,
  lights: array<ProbedLight, MAX_PROBED_LIGHTS>,
}

fn keep(probed: ProbedLight) {
  probe.light_count++;
  probe.lux += probed.lux;
  if (probe.light_count <= MAX_PROBED_LIGHTS) {
    probe.lights[probe.light_count - 1u] = probed;
  } else if (luminance(probed.lux) > luminance(probe.lights[probe.weakest].lux)) {
    probe.lights[probe.weakest] = probed;
  } else {
    return;
  }
  if (probe.light_count < MAX_PROBED_LIGHTS) { return; }
  for (var i = 0u; i < MAX_PROBED_LIGHTS; i++) {
    if (luminance(probe.lights[i].lux) < luminance(probe.lights[probe.weakest].lux)) { probe.weakest = i; }
  }
}

fn farol_on_light(light: FarolLight) {
  let visibility = visibility_at_point(light);
  let lux = light.intensity * light.attenuation * max(dot(probe.normal, light.direction), 0.0) * visibility;
  keep(ProbedLight(light.position, farol_light_index(light), lux, visibility));
}

fn depth_at(pixel: vec2i) -> f32 {
  if (any(pixel < vec2i()) || any(pixel >= vec2i(frame.size))) { return 0.0; }
  return textureLoad(depth, pixel, 0);
}

// The change in depth over one `step`, as a one-sided difference. Depth is linear across a plane, so the side with the
// smaller second difference is the one without an edge.
fn depth_slope(pixel: vec2i, step: vec2i) -> f32 {
  let here = depth_at(pixel);
  let near = vec2f(depth_at(pixel - step), depth_at(pixel + step));
  let far = vec2f(depth_at(pixel - 2 * step), depth_at(pixel + 2 * step));
  if (all(near == vec2f())) { return 0.0; }
  let bend = select(abs(here - 2.0 * near + far), vec2f(9.0), near == vec2f());
  return select(near.y - here, here - near.x, bend.x < bend.y);
}

// The direction of the derivative of `farol_unproject` at `offset`, for a change in pixel and depth. Subtracting two
// points would lose precision.
fn tangent(offset: vec3f, change: vec3f) -> vec3f {
  let moved = farol_view.offset_from_pixel * vec4f(change, 0.0);
  return normalize(moved.xyz - offset * moved.w);
}

@compute @workgroup_size(1)
fn probe_lights() {
  let pixel = vec2i(probed_pixel);
  if (depth_at(pixel) == 0.0) { return; }
  let offset = farol_unproject(vec2f(pixel) + sample_position(0u), depth_at(pixel));
  let normal = normalize(cross(tangent(offset, vec3f(1.0, 0.0, depth_slope(pixel, vec2i(1, 0)))),
                               tangent(offset, vec3f(0.0, 1.0, depth_slope(pixel, vec2i(0, 1))))));
  probe.on_surface = 1u;
  probe.position = frame.eye + offset;
  probe.normal = faceForward(normal, frame.toward_eye.w * offset - frame.toward_eye.xyz, normal);
  // The point comes from the depth buffer, so it carries the error of the rasteriser's vertex snapping.
  let beside = farol_unproject(vec2f(pixel) + sample_position(0u) + vec2f(0.0, 1.0), depth_at(pixel));
  let receiver_lift = 0.1 * distance(beside, offset);
  visit_lights_at(offset, probe.normal, receiver_lift);
}
