// Before shading: guesses how bright the frame will be, from the light at a few of its points, so that it is stored in
// the middle of a half float's range. The guess may be off a hundredfold either way at no cost.

const PROBES_ACROSS = 8u;
const PROBES = PROBES_ACROSS * PROBES_ACROSS;
const TYPICAL_NITS_PER_LUX = 0.1;

var<private> lux: f32;
// For each probe, the logarithm of the light found times its weight, the weight, and `lux_of_some_light`.
var<workgroup> findings: array<vec3f, PROBES>;

fn farol_on_light(light: FarolLight) {
  var shadow = 1.0;
  // A light that every probe is shaded from may still make a bright patch.
  if (shadows.texel > 0.0) { shadow = max(shadow_of(light, false), 0.003); }
  lux += luminance(light.intensity) * light.attenuation * shadow;
}

// What one of the lights gives at a fair distance, for a frame in which no probe meets any.
fn lux_of_some_light(probe: u32, position: vec3f) -> f32 {
  let slot = probe * farol_view.lights.light_count / PROBES;
  let sphere = farol_sphere(slot);
  let way = min(distance(position, sphere.xyz), 0.5 * farol_range(sphere));
  return luminance(farol_color(slot).rgb) / max(way * way, 1e-6);
}

@compute @workgroup_size(PROBES_ACROSS, PROBES_ACROSS)
fn estimate(@builtin(local_invocation_id) grid: vec3u, @builtin(local_invocation_index) probe: u32) {
  let pixel = (2u * grid.xy + 1u) * frame.size / (2u * PROBES_ACROSS);
  let centre = vec2f(pixel) + 0.5;
  var stored_depth = 0.0;
  if (PREPASS) { stored_depth = textureLoad(prepass_depth, pixel, 0); }
  // Where there is no depth, some point of the ray among the things in view stands in.
  let some_depth = mix(hints.depth_range.x, hints.depth_range.y, unpack2x16unorm(hash(probe)).x);
  var offset = farol_ray_point(centre, some_depth) * farol_view.view_from_offset;
  if (stored_depth > 0.0) { offset = farol_unproject(centre, stored_depth); }

  // A probe has no normal, so it steps back towards the eye.
  begin_shadows(offset, normalize(frame.toward_eye.xyz - frame.toward_eye.w * offset), 0.02 * length(offset));
  farol_visit_lights(frame.eye + offset);
  let weight = select(0.0, select(1e-3, 1.0, stored_depth > 0.0), lux > 0.0);
  findings[probe] = vec3f(weight * log2(clamp(lux, 1e-20, 1e20)), weight, lux_of_some_light(probe, frame.eye + offset));
  workgroupBarrier();
  if (probe != 0u) { return; }

  var sum = vec3f();
  for (var i = 0u; i < PROBES; i++) { sum += findings[i]; }
  let typical_lux = select(min(sum.z / f32(PROBES), 1e20), exp2(sum.x / max(sum.y, 1e-9)), sum.y > 0.0);
  let log_glow = log2(max(hints.glow_nits, 1e-20));
  var log_typical = select(0.0, log_glow, hints.glow_nits > 0.0);
  var lit_nits = hints.environment_nits + TYPICAL_NITS_PER_LUX * typical_lux;
  if (hints.white_nits > 0.0) { lit_nits = hints.white_nits; }
  if (lit_nits > 0.0) {
    let log_lit = log2(lit_nits);
    // What glows may fill the view or be a speck of it, so meet it half-way.
    log_typical = max(log_lit, 0.5 * (log_lit + log_glow));
  }
  // A power of two, which changes no digits.
  exposure.stored = STORED_TYPICAL * exp2(-round(log_typical));
  // Until the frame has been measured.
  exposure.remaining = MIDDLE_GREY / STORED_TYPICAL;
}
