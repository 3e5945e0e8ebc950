// After shading: chooses the exposure from the frame itself. The key is the mean of the square roots of luminance,
// squared, which lies between the plain mean, ruled by highlights, and the logarithmic one, ruled by the darkest
// corners. Pixels with no light at all do not count.

const THREADS_ACROSS = 16u;
const THREADS = THREADS_ACROSS * THREADS_ACROSS;
const TAPS_ACROSS = 4u;
const TAPS = TAPS_ACROSS * TAPS_ACROSS;
// A lamp in view counts as no more than this many times the key.
const HIGHLIGHT_LIMIT = 16.0;

var<workgroup> partial_sums: array<vec2f, THREADS>;

// Every thread gets the quotient of the sums of x and of y.
fn mean_of_all(thread: u32, sum: vec2f) -> f32 {
  partial_sums[thread] = sum;
  for (var stride = THREADS / 4u; stride > 0u; stride /= 4u) {
    workgroupBarrier();
    if (thread < stride) {
      partial_sums[thread] += partial_sums[thread + stride] + partial_sums[thread + 2u * stride] +
          partial_sums[thread + 3u * stride];
    }
  }
  let total = workgroupUniformLoad(&partial_sums[0]);
  return total.x / max(total.y, 1e-9);
}

// The root of the luminance somewhere in one of a thread's cells, and its weight.
fn tap(grid: vec2u, thread: u32, i: u32) -> vec2f {
  let cell = grid * TAPS_ACROSS + vec2u(i % TAPS_ACROSS, i / TAPS_ACROSS);
  // Jittered, or a regular scene could hide between the taps.
  let at = (vec2f(cell) + 0.999 * unpack2x16unorm(hash(thread * TAPS + i))) / f32(THREADS_ACROSS * TAPS_ACROSS);
  let texel = textureLoad(color, vec2u(at * vec2f(frame.size)), 0);
  let stored = luminance(texel.rgb);
  return vec2f(sqrt(stored / max(texel.a, 1e-3)), select(0.0, texel.a, stored > 0.0));
}

// Roots and weights, without a loop, so that the taps wait for memory together.
fn four_taps(grid: vec2u, thread: u32, i: u32) -> mat2x4f {
  return transpose(mat4x2f(tap(grid, thread, i), tap(grid, thread, i + 1u), tap(grid, thread, i + 2u),
                           tap(grid, thread, i + 3u)));
}

fn sum_below(taps: mat2x4f, limit: f32) -> vec2f {
  return vec2f(dot(min(taps[0], vec4f(limit)), taps[1]), dot(vec4f(1.0), taps[1]));
}

@compute @workgroup_size(THREADS_ACROSS, THREADS_ACROSS)
fn meter(@builtin(local_invocation_id) grid: vec3u, @builtin(local_invocation_index) thread: u32) {
  let taps = array(four_taps(grid.xy, thread, 0u), four_taps(grid.xy, thread, 4u), four_taps(grid.xy, thread, 8u),
                   four_taps(grid.xy, thread, 12u));
  var root_key = 1e9;
  for (var attempt = 0u; attempt < 3u; attempt++) {
    let limit = sqrt(HIGHLIGHT_LIMIT) * root_key;
    root_key = mean_of_all(thread, sum_below(taps[0], limit) + sum_below(taps[1], limit) + sum_below(taps[2], limit) +
                                       sum_below(taps[3], limit));
  }
  if (thread != 0u) { return; }
  let key = root_key * root_key;
  // With nothing to measure, the estimate is the best there is.
  exposure.remaining = MIDDLE_GREY / select(STORED_TYPICAL, key, key > 0.0);
  if (hints.white_nits > 0.0) { exposure.remaining = 1.0 / max(hints.white_nits * exposure.stored, key); }
  metered = exposure.stored * exposure.remaining;
}
