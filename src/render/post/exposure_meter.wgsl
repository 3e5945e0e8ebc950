// Chooses the exposure from the taps, as a continuous function of the scene's light.
//   1. Finds the luminance of the subject: the brightest part of what is lit, with all that is not far dimmer.
//   2. Leaves out the taps that are negligible beside it, just as the black ones.
//   3. Takes the key of the rest: the mean of the square roots of luminance, squared. That lies between the plain mean,
//      ruled by highlights, and the logarithmic one, ruled by the darkest corners.
//   4. Chooses what is shown as white, by how much of the light is from lights, the environment and emission.

const THREADS = 256u;
const TAP_COUNT = TAPS_ACROSS * TAPS_ACROSS;
const TAPS_PER_THREAD = TAP_COUNT / THREADS;
// A lamp in view counts as no more than this many times the key.
const HIGHLIGHT_LIMIT = 16.0;
// A tap is negligible if it is about this many times dimmer than the subject. With one such ratio, the exposure would
// leap as a large dim area passed it. So each lane of a vec4f meters with its own, and the results are averaged.
const NEGLIGIBLE_RATIOS = vec4f(24.0, 48.0, 96.0, 192.0);
// Few things are blacker. A mirror or a pane that shows less of its light is meant to look dark.
const LEAST_ALBEDO = 0.01;
// Keeps quotients and logarithms finite.
const TINY = 1e-18;

var<workgroup> partial_sums: array<mat2x4f, THREADS>;
var<private> own_taps: array<ExposureTap, TAPS_PER_THREAD>;

// Every thread gets the sum.
fn sum_of_all(thread: u32, sum: mat2x4f) -> mat2x4f {
  partial_sums[thread] = sum;
  for (var stride = THREADS / 4u; stride > 0u; stride /= 4u) {
    workgroupBarrier();
    if (thread < stride) {
      partial_sums[thread] += partial_sums[thread + stride] + partial_sums[thread + 2u * stride] +
          partial_sums[thread + 3u * stride];
    }
  }
  return workgroupUniformLoad(&partial_sums[0]);
}

// The first column holds weighted values, and the second their weights.
fn mean_of_all(thread: u32, sum: mat2x4f) -> vec4f {
  let total = sum_of_all(thread, sum);
  return total[0] / max(total[1], vec4f(TINY));
}

fn stored_environment() -> f32 { return hints.environment_nits * exposure.stored; }

// No more than a white surface would show, so that neither a highlight nor a lamp is taken for the subject.
fn diffuse_part(tap: ExposureTap) -> f32 { return min(tap.shown, tap.white + stored_environment()); }

// Fades in from half of the negligible luminance to twice that.
fn weight_beside(subject: vec4f, value: f32) -> vec4f {
  let rise = saturate((value * NEGLIGIBLE_RATIOS / max(subject, vec4f(TINY)) - 0.5) / 1.5);
  return rise * rise;
}

fn subject_luminance(thread: u32) -> vec4f {
  // The search starts from the root mean square, which is limited so that a few stray taps cannot rule it.
  var root_mean_square = 1e9;
  var root_glow = 0.0;
  for (var attempt = 0u; attempt < 3u; attempt++) {
    var sum = vec4f();
    for (var i = 0u; i < TAPS_PER_THREAD; i++) {
      let limited = min(diffuse_part(own_taps[i]), HIGHLIGHT_LIMIT * root_mean_square);
      sum += own_taps[i].coverage * vec4f(limited * limited, sqrt(own_taps[i].glow), 0.0, 0.0);
    }
    let mean = mean_of_all(thread, mat2x4f(sum, vec4f(f32(TAPS_PER_THREAD))));
    root_mean_square = sqrt(mean.x);
    root_glow = mean.y;
  }

  // Each step takes in dimmer taps, so the search follows light that fades evenly, and stops at a gap. Its start is
  // right for a subject that fills a sixteenth of the view.
  var subject = vec4f(4.0 * root_mean_square);
  for (var attempt = 0u; attempt < 3u; attempt++) {
    var sum = mat2x4f();
    for (var i = 0u; i < TAPS_PER_THREAD; i++) {
      let diffuse = diffuse_part(own_taps[i]);
      let weight = own_taps[i].coverage * weight_beside(subject, diffuse);
      sum += mat2x4f(weight * sqrt(diffuse), weight);
    }
    let root = mean_of_all(thread, sum);
    subject = root * root;
  }
  // Emission counts by the square of its share of half the view, so a small lamp leaves its room the subject.
  return max(subject, vec4f(4.0 * root_glow * root_glow));
}

fn weight_of(tap: ExposureTap, subject: vec4f) -> vec4f { return tap.coverage * weight_beside(subject, tap.shown); }

fn key_luminance(thread: u32, subject: vec4f) -> vec4f {
  var root_key = vec4f(1e9);
  for (var attempt = 0u; attempt < 3u; attempt++) {
    var sum = mat2x4f();
    for (var i = 0u; i < TAPS_PER_THREAD; i++) {
      let weight = weight_of(own_taps[i], subject);
      sum += mat2x4f(weight * min(vec4f(sqrt(own_taps[i].shown)), sqrt(HIGHLIGHT_LIMIT) * root_key), weight);
    }
    root_key = mean_of_all(thread, sum);
  }
  return root_key * root_key;
}

// Where the light of the taps that count comes from.
struct Sources {
  // What the lights typically make of a white surface.
  white: vec4f,
  // Of all that is shown.
  glow_share: vec4f,
  // Of the light that falls on the rest.
  environment_share: vec4f,
}

fn sources_of_light(thread: u32, subject: vec4f) -> Sources {
  var root_white_and_weight = mat2x4f();
  var environment_and_lit = mat2x4f();
  for (var i = 0u; i < TAPS_PER_THREAD; i++) {
    let tap = own_taps[i];
    let weight = weight_of(tap, subject);
    let lit = weight * (1.0 - tap.glow / max(tap.shown, TINY));
    root_white_and_weight += mat2x4f(weight * sqrt(tap.white), weight);
    environment_and_lit += mat2x4f(lit * stored_environment() / max(tap.white + stored_environment(), TINY), lit);
  }
  root_white_and_weight = sum_of_all(thread, root_white_and_weight);
  environment_and_lit = sum_of_all(thread, environment_and_lit);
  let total_weight = max(root_white_and_weight[1], vec4f(TINY));
  let root_white = root_white_and_weight[0] / total_weight;
  return Sources(root_white * root_white, 1.0 - environment_and_lit[1] / total_weight,
                 environment_and_lit[0] / max(environment_and_lit[1], vec4f(TINY)));
}

// The stored luminance that is shown as 1. Metering the picture makes white and black things grey alike, so where
// nearly all the light is of a known strength, that is metered.
fn metered_white(key: vec4f, sources: Sources) -> f32 {
  let by_lights = log2(max(key, LEAST_ALBEDO * sources.white) / MIDDLE_GREY);
  let by_environment = log2(max(key, vec4f(stored_environment())));
  let by_glow = log2(max(key, vec4f(hints.glow_nits * exposure.stored)));
  let by_light = mix(by_lights, by_environment, smoothstep(vec4f(0.6), vec4f(1.0), sources.environment_share));
  return exp2(dot(mix(by_light, by_glow, smoothstep(vec4f(0.9), vec4f(1.0), sources.glow_share)), vec4f(0.25)));
}

// For a frame in which every tap is black. Something small may still lie between them.
fn estimated_white() -> f32 {
  let white_nits = max(light_estimate.typical_nits, max(hints.environment_nits, hints.glow_nits));
  return exposure.stored * select(1.0, white_nits, white_nits > 0.0);
}

@compute @workgroup_size(THREADS)
fn meter(@builtin(local_invocation_index) thread: u32) {
  for (var i = 0u; i < TAPS_PER_THREAD; i++) { own_taps[i] = taps[i * THREADS + thread]; }
  let subject = subject_luminance(thread);
  let key = key_luminance(thread, subject);
  let sources = sources_of_light(thread, subject);
  if (thread != 0u) { return; }
  var white = estimated_white();
  if (all(key > vec4f())) { white = metered_white(key, sources); }
  exposure.remaining = 1.0 / white;
  exposure.unlit = select(white, exposure.stored, hints.unlit_is_luminance != 0u);
  metered = exposure.stored * exposure.remaining;
}
