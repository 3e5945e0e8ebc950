// The order of the tree's leaves: first the lights that reach everywhere, then each size class along a Hilbert curve,
// then the slots that give no light. A class's curve has steps in proportion to its lights' size, so it needs no scene
// bounds, and neither an outlier nor a clump can spoil it. Keys are 64 bits, low word first. For spots without a range,
// the leading digits encode the direction, so that a node's cone is narrow.

const CURVE_BITS = 19u;
const DIRECTION_BITS = 3u;
const STEPS_PER_RADIUS = 16.0;

// Skilling, "Programming the Hilbert curve" (2004). The index comes out transposed: its bits are dealt out over the
// three components in turn.
fn hilbert_transpose(cell: vec3u, bits: u32) -> vec3u {
  var p = cell;
  for (var bit = 1u << (bits - 1u); bit > 1u; bit >>= 1u) {
    let below = bit - 1u;
    p.x ^= select(0u, below, (p.x & bit) != 0u);
    let swap_y = select((p.x ^ p.y) & below, 0u, (p.y & bit) != 0u);
    p ^= vec3u(select(swap_y, below, (p.y & bit) != 0u), swap_y, 0u);
    let swap_z = select((p.x ^ p.z) & below, 0u, (p.z & bit) != 0u);
    p ^= vec3u(select(swap_z, below, (p.z & bit) != 0u), 0u, swap_z);
  }
  p.y ^= p.x;
  p.z ^= p.y;
  var parity = p.z >> 1u;
  for (var shift = 1u; shift < 32u; shift <<= 1u) { parity ^= parity >> shift; }
  return p ^ vec3u(parity);
}

fn sort_key(light: FarolPrepared) -> vec2u {
  if (is_dark(light)) { return vec2u(0xFFFFFFFFu); }
  if (reaches_everywhere(light)) { return vec2u(); }

  let bound = farol_bounding_sphere(light);
  let is_unlimited = light.sphere.w == 0.0;
  let bits = CURVE_BITS - select(0u, DIRECTION_BITS, is_unlimited);
  // A light far from the origin joins a larger class, whose curve extends far enough to hold it.
  let half_curve = f32(1u << (bits - 1u));
  let size = max(select(bound.w, 1.0, is_unlimited), farol_largest(abs(bound.xyz)) * STEPS_PER_RADIUS / half_curve);
  let power_of_4 = clamp(ceil(0.5 * log2(size)), -20.0, 40.0);
  let steps = bound.xyz * exp2(-2.0 * power_of_4) * STEPS_PER_RADIUS + half_curve;
  var index = hilbert_transpose(vec3u(clamp(steps, vec3f(), vec3f(2.0 * half_curve - 1.0))), bits);
  // Each component of the direction is quantised to five steps, so that the world's axes fall in the middle of a step.
  if (is_unlimited) { index |= hilbert_transpose(vec3u(2.5 + 2.0 * light.cone.xyz), DIRECTION_BITS) << vec3u(bits); }

  var key = vec2u(u32(power_of_4 + 21.0) + select(0u, 64u, is_unlimited), 0u);
  for (var bit = CURVE_BITS; bit > 0u; bit--) {
    let digit = dot((index >> vec3u(bit - 1u)) & vec3u(1u), vec3u(4u, 2u, 1u));
    key = vec2u((key.x << 3u) | digit, (key.y << 3u) | (key.x >> 29u));
  }
  return key;
}
