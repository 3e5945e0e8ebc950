// Finds the point that one pixel shows, visits its lights as the shading does, and keeps those that give it most.

// Shared with C++.
const MOST_FINDINGS = 256u;

// Shared with C++.
struct Finding {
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
  findings: array<Finding, MOST_FINDINGS>,
}

fn keep(finding: Finding) {
  probe.light_count++;
  probe.lux += finding.lux;
  if (probe.light_count <= MOST_FINDINGS) {
    probe.findings[probe.light_count - 1u] = finding;
  } else if (luminance(finding.lux) > luminance(probe.findings[probe.weakest].lux)) {
    probe.findings[probe.weakest] = finding;
  } else {
    return;
  }
  if (probe.light_count < MOST_FINDINGS) { return; }
  for (var i = 0u; i < MOST_FINDINGS; i++) {
    if (luminance(probe.findings[i].lux) < luminance(probe.findings[probe.weakest].lux)) { probe.weakest = i; }
  }
}

fn farol_on_light(light: FarolLight) {
  var visibility = 1.0;
  if (shadows.texel > 0.0) { visibility = shadow_of(light, false); }
  let lux = light.intensity * light.attenuation * max(dot(probe.normal, light.direction), 0.0) * visibility;
  keep(Finding(light.position, farol_light_index(light), lux, visibility));
}

fn depth_at(pixel: vec2i) -> f32 {
  if (any(pixel < vec2i()) || any(pixel >= vec2i(frame.size))) { return 0.0; }
  return textureLoad(depth, pixel, 0);
}

// How the surface's depth changes over a step. On a plane it changes evenly, so the side on which it does so more
// nearly is the one that has no edge.
fn depth_slope(pixel: vec2i, step: vec2i) -> f32 {
  let here = depth_at(pixel);
  let near = vec2f(depth_at(pixel - step), depth_at(pixel + step));
  let far = vec2f(depth_at(pixel - 2 * step), depth_at(pixel + 2 * step));
  if (all(near == vec2f())) { return 0.0; }
  let bend = select(abs(here - 2.0 * near + far), vec2f(9.0), near == vec2f());
  return select(near.y - here, here - near.x, bend.x < bend.y);
}

// Where `farol_unproject` heads from `offset` as the pixel and its depth change. A difference of points would lose bits.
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
  // The point comes from the depth buffer, whose triangles were snapped to a grid.
  begin_shadows(offset, probe.normal, 1e-4 * length(offset));
  farol_visit_lights(probe.position);
}
