// Before shading: guesses how bright the frame will be, from the light at a few of its points, so that it is stored in
// the middle of a half float's range. The guess may be off a hundredfold either way at no cost.

const PROBES_ACROSS = 8u;
const PROBES = PROBES_ACROSS * PROBES_ACROSS;
const TYPICAL_NITS_PER_LUX = 0.1;
// A dim light may be all that most probes find. So what is typical is taken to be no less than these shares of the
// brightest probe, of a light that all may have missed, and of the strongest emission, lest those be clipped.
const LEAST_SHARE_OF_PROBE = 0x1p-6f;
const LEAST_SHARE_OF_MISSED = 0x1p-8f;
const LEAST_SHARE_OF_GLOW = 0x1p-12f;

struct Finding {
  lux: f32,
  weight: f32,
  // What one of the lights gives if nothing dims it but distance: at the probe, and well within its range.
  unhindered_lux: f32,
  within_range_lux: f32,
}

var<private> lux: f32;
var<private> strongest_lux: f32;
var<private> strongest: FarolLight;
var<workgroup> findings: array<Finding, PROBES>;

fn farol_on_light(light: FarolLight) {
  let own_lux = luminance(light.intensity) * light.attenuation;
  lux += own_lux;
  if (own_lux <= strongest_lux) { return; }
  strongest_lux = own_lux;
  strongest = light;
}

fn finding_at(probe: u32, offset: vec3f, is_on_surface: bool) -> Finding {
  if (hints.shows_lights == 0u) { return Finding(); }
  // A probe has no normal, so it steps back towards the eye.
  visit_lights_at(offset, normalize(frame.toward_eye.xyz - frame.toward_eye.w * offset), 1e-3 * length(offset));
  // One ray is enough for a guess. A light that every probe is shaded from may still make a bright patch.
  if (lux > 0.0 && visibility_at_point(strongest) == 0.0) {
    lux = max(lux - strongest_lux, 0.0) + 0.003 * strongest_lux;
  }
  var finding = Finding(min(lux, 1e20), select(0.0, select(1e-3, 1.0, is_on_surface), lux > 0.0), 0.0, 0.0);

  let slot = probe * farol_view.lights.light_count / PROBES;
  let sphere = farol_sphere(slot);
  // No probe misses a directional light.
  if (sphere.w < 0.0) { return finding; }
  let way = max(distance(frame.eye + offset, sphere.xyz), 0.1 * length(offset));
  let ways = vec2f(way, min(way, 0.5 * farol_range(sphere)));
  let some_lux = min(luminance(farol_color(slot).rgb) / max(ways * ways, vec2f(1e-6)), vec2f(1e20));
  finding.unhindered_lux = some_lux.x;
  finding.within_range_lux = some_lux.y;
  return finding;
}

// The typical illuminance, and the highest.
fn combined_lux() -> vec2f {
  var log_and_weight = vec2f();
  var brightest = 0.0;
  var unhindered = 0.0;
  var most_unhindered = 0.0;
  var within_range = 0.0;
  for (var i = 0u; i < PROBES; i++) {
    let finding = findings[i];
    log_and_weight += finding.weight * vec2f(log2(max(finding.lux, 1e-20)), 1.0);
    brightest = max(brightest, finding.lux);
    unhindered += finding.unhindered_lux / f32(PROBES);
    most_unhindered = max(most_unhindered, finding.unhindered_lux);
    within_range += finding.within_range_lux / f32(PROBES);
  }
  if (brightest == 0.0) { return vec2f(within_range, unhindered); }
  let least = max(LEAST_SHARE_OF_PROBE * brightest, LEAST_SHARE_OF_MISSED * most_unhindered);
  return vec2f(max(exp2(log_and_weight.x / log_and_weight.y), least), max(brightest, unhindered));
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

  findings[probe] = finding_at(probe, offset, stored_depth > 0.0);
  workgroupBarrier();
  if (probe != 0u) { return; }

  let found_lux = combined_lux();
  light_estimate = LightEstimate(found_lux.x / PI, found_lux.y / PI);
  let lit_nits = hints.environment_nits + TYPICAL_NITS_PER_LUX * found_lux.x;
  let log_glow = log2(max(hints.glow_nits, 1e-20));
  var log_typical = select(0.0, log_glow, hints.glow_nits > 0.0);
  if (lit_nits > 0.0) {
    let log_lit = log2(lit_nits);
    // What glows may fill the view or be a speck of it, so meet it half-way.
    log_typical = max(log_lit, max(0.5 * (log_lit + log_glow), log_glow + log2(LEAST_SHARE_OF_GLOW)));
  }
  // A power of two, which changes no digits.
  exposure.stored = STORED_TYPICAL * exp2(-round(log_typical));
  // Until the frame has been measured.
  exposure.remaining = MIDDLE_GREY / STORED_TYPICAL;
  exposure.unlit = 0.0;
}
