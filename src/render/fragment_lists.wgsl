// Blends surfaces in their true order at each sample, whatever the order of drawing. They are drawn three times:
//   1. `list_fragment` adds each fragment's plane and alpha to its pixel's list.
//   2. `cover` dims what lies behind them all, for which their order does not matter.
//   3. Shading adds each one's light, less what the listed fragments before it take away.
// Where there is no whole list, step 2 does nothing, and step 3 blends as usual.
//
// The buffer holds the count of fragments; for each pixel of the band, the length of its list and its first fragment;
// and then the fragments, which count from 1.

@group(1) @binding(3) var<storage, read_write> filled_lists: array<atomic<u32>>;
@group(1) @binding(9) var<storage> fragment_lists: array<u32>;

// Keeps a slope, as a share of its depth, within the range of a half float.
const SLOPE_SCALE = 1024.0;
// Alpha is listed as a density: so many steps halve the light. Sums of whole numbers do not depend on their order,
// which is a race.
const HALVING_DENSITY = 4096.0;
const EVERY_SAMPLE = 15u;

struct Fragment {
  // At the pixel's centre.
  depth: f32,
  packed_slope: u32,
  // Each in 16 bits.
  object_and_density: u32,
  // From the top: whether it faces the eye, the triangle's first vertex, and the samples covered.
  triangle_and_samples: u32,
}

// It takes derivatives. The density and the samples are left 0.
fn fragment_at(in: Varyings, front_facing: bool) -> Fragment {
  let slope = select(vec2f(dpdxFine(in.clip.z), dpdyFine(in.clip.z)), vec2f(), LINES || POINTS);
  let scaled = clamp(slope * (SLOPE_SCALE / max(in.clip.z, 1e-30)), vec2f(-6e4), vec2f(6e4));
  return Fragment(in.clip.z, pack2x16float(scaled), in.object_and_vertex.x << 16u,
                  select(0u, 1u << 31u, front_facing) | (in.object_and_vertex.y << 4u));
}

fn slope_of_fragment(fragment: Fragment) -> vec2f {
  return unpack2x16float(fragment.packed_slope) * (fragment.depth / SLOPE_SCALE);
}

fn samples_in(mask: u32) -> vec4<bool> {
  return (vec4u(select(mask, EVERY_SAMPLE, SAMPLES == 1u)) & vec4u(1u, 2u, 4u, 8u)) != vec4u();
}

// A band may start at any row. A fragment that only serves derivatives may lie outside it.
fn word_of_pixel(pixel: vec2f) -> u32 {
  let at = (vec2u(pixel) - frame.tangle.origin) % frame.tangle.band_size;
  return 1u + WORDS_PER_PIXEL * (at.y * frame.tangle.band_size.x + at.x);
}

// Each of a fragment's five words lies among those of its kind, so that neighbours read theirs together. The last is
// the next fragment of its list.
fn word_of_fragment(fragment: u32, word: u32) -> u32 {
  return frame.tangle.first_fragment_word + word * frame.tangle.fragment_capacity + fragment - 1u;
}

// Alpha as it is blended, which leaves out what the prepass drew.
fn blended_alpha(in: Varyings, front_facing: bool) -> f32 {
  let alpha = alpha_at(in, front_facing);
  return select(saturate(alpha), 0.0, is_solid(in, alpha));
}

@fragment
fn list_fragment(in: Varyings, @builtin(front_facing) front_facing: bool, @builtin(sample_mask) sample_mask: u32) {
  let halvings = -log2(max(1.0 - blended_alpha(in, front_facing), 1e-9));
  let density = min(u32(HALVING_DENSITY * halvings + 0.5), 0xFFFFu);
  let fragment = fragment_at(in, front_facing);
  let samples = unhidden_samples(in.clip, slope_of(in.clip.z), sample_mask);
  if (density == 0u || samples == 0u) { return; }

  let pixel = word_of_pixel(in.clip.xy);
  if (atomicAdd(&filled_lists[pixel], 1u) >= LONGEST_FRAGMENT_LIST) { return; }
  let at = atomicAdd(&filled_lists[0], 1u) + 1u;
  if (at > frame.tangle.fragment_capacity) { return; }
  atomicStore(&filled_lists[word_of_fragment(at, 0u)], bitcast<u32>(fragment.depth));
  atomicStore(&filled_lists[word_of_fragment(at, 1u)], fragment.packed_slope);
  atomicStore(&filled_lists[word_of_fragment(at, 2u)], fragment.object_and_density | density);
  atomicStore(&filled_lists[word_of_fragment(at, 3u)], fragment.triangle_and_samples | samples);
  atomicStore(&filled_lists[word_of_fragment(at, 4u)], atomicExchange(&filled_lists[pixel + 1u], at));
}

// The first fragment of a pixel's list, or 0 if it has no need of one, or no whole one. If room ran out, no pixel of the band
// has one, since which of them got it is a race, and would flicker.
fn fragment_list_at(pixel: vec2f) -> u32 {
  let count = fragment_lists[0];
  if (count == 0u || count > frame.tangle.fragment_capacity) { return 0u; }
  let word = word_of_pixel(pixel);
  let length = fragment_lists[word];
  return select(0u, fragment_lists[word + 1u], length > 1u && length <= LONGEST_FRAGMENT_LIST);
}

@fragment
fn cover(in: Varyings, @builtin(front_facing) front_facing: bool) -> @location(0) vec4f {
  let alpha = blended_alpha(in, front_facing);
  if (alpha == 0.0 || fragment_list_at(in.clip.xy) == 0u) { discard; }
  return vec4f(0.0, 0.0, 0.0, alpha);
}

fn let_through(density: vec4f) -> vec4f { return exp2(-density / HALVING_DENSITY); }

// The share of a fragment's light that the others of its list let through, in the mean of its samples and at most.
fn share_let_through(own: Fragment, sample_mask: u32, list: u32) -> vec2f {
  let own_slope = slope_of_fragment(own);
  let own_order = vec2u(own.object_and_density >> 16u, own.triangle_and_samples >> 4u);
  let sample_offsets = mat4x2f(sample_position(0u) - 0.5, sample_position(1u) - 0.5, sample_position(2u) - 0.5,
                               sample_position(3u) - 0.5);
  var density_before = vec4u();
  // Of the fragment itself, and of any that a triangle listed twice makes: these share what they show together.
  var twins = vec4f();
  var twins_density = vec4u();
  for (var at = list; at != 0u; at = fragment_lists[word_of_fragment(at, 4u)]) {
    let other = Fragment(bitcast<f32>(fragment_lists[word_of_fragment(at, 0u)]),
                         fragment_lists[word_of_fragment(at, 1u)], fragment_lists[word_of_fragment(at, 2u)],
                         fragment_lists[word_of_fragment(at, 3u)]);
    let tilt = slope_of_fragment(other) - own_slope;
    let lead = other.depth - own.depth + select(tilt * sample_offsets, vec4f(), SAMPLES == 1u);
    // Rasterisers snap vertices, so two triangles of one plane differ by a share of its slope, in depth and in slope.
    let snapping = 0.05 * steepness_of(own_slope + slope_of_fragment(other));
    let rounding = 2e-6 * max(own.depth, other.depth);
    let doubt = rounding + select(0.0, snapping, steepness_of(tilt) <= snapping + rounding);
    let covers = samples_in(other.triangle_and_samples);
    let density = vec4u(other.object_and_density & 0xFFFFu);
    // In one plane the later object is on top, and then front faces and later vertices, so that decals hold.
    let order = vec2u(other.object_and_density >> 16u, other.triangle_and_samples >> 4u);
    let is_later = select(order.x > own_order.x, order.y > own_order.y, order.x == own_order.x);
    let is_before = lead > vec4f(select(doubt, -doubt, is_later));
    density_before += select(vec4u(), density, covers & is_before);
    if (all(order == own_order)) {
      let is_twin = covers & (abs(lead) <= vec4f(doubt));
      twins += vec4f(is_twin);
      twins_density += select(vec4u(), density, is_twin);
    }
  }
  var through = let_through(vec4f(density_before));
  if (all(through < vec4f(1e-6))) { return vec2f(); }
  if (any(twins > vec4f(1.0))) {
    let count = max(twins, vec4f(1.0));
    let together = max(vec4f(twins_density), vec4f(1.0));
    through *= (1.0 - let_through(together)) / (count * (1.0 - let_through(together / count)));
  }
  // Its entry in the list leaves out the samples that opaque surfaces hide.
  let seen = samples_in(sample_mask) & (twins > vec4f());
  let shares = select(vec4f(), through, seen);
  return vec2f(dot(shares, vec4f(1.0)) / max(dot(vec4f(seen), vec4f(1.0)), 1.0),
               max(max(shares.x, shares.y), max(shares.z, shares.w)));
}
