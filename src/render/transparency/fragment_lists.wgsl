// Order-independent transparency, by a linked list of fragments for each pixel (Yang et al. 2010). The surfaces are
// drawn three times:
//   1. `list_fragment` adds each fragment's plane and alpha to its pixel's list.
//   2. `attenuate` dims what lies behind them all, for which their order does not matter.
//   3. Shading adds each one's light, less what the listed fragments before it take away (fragment_order.wgsl).
// Where there is no whole list, step 2 does nothing, and step 3 blends as usual.
//
// The buffer holds the count of fragments; for each pixel of the band, the length of its list and its first fragment;
// and then the fragments, which count from 1.

// Shared with C++.
struct FragmentLayout {
  // Of the pixels that have lists.
  origin: vec2u,
  band_size: vec2u,
  first_fragment_word: u32,
  fragment_capacity: u32,
  // In an orthographic view, a depth that is well beyond all surfaces.
  depth_beyond_all: f32,
}

// Shared with C++.
const WORDS_PER_PIXEL = 2u;
// Shared with C++.
const WORDS_PER_FRAGMENT = 5u;
// Each fragment reads the whole of its pixel's list, so the cost goes with the square of this.
// Shared with C++.
const LONGEST_FRAGMENT_LIST = 128u;
// The link to the next fragment takes so many bits of its word.
// Shared with C++.
const FRAGMENT_LINK_BITS = 24u;

// Keeps a slope, as a share of its nearness, within the range of a half float.
const SLOPE_SCALE = 1024.0;
// Alpha is listed as a density: so many steps halve the light. Sums of whole numbers do not depend on their order,
// which is a race.
const HALVING_DENSITY = 4096.0;
const FACES_THE_EYE = 1u << 31u;
const IS_THIN = 1u << 30u;

struct Fragment {
  // At the pixel's centre. It is positive, and linear across the screen.
  nearness: f32,
  packed_slope: u32,
  object: u32,
  density: u32,
  // From the top: the two flags, the triangle's first vertex, and four bits for the samples covered.
  triangle_and_samples: u32,
}

// It takes derivatives. The density and the samples are left 0.
fn fragment_at(in: Varyings, front_facing: bool) -> Fragment {
  // An orthographic view's own depth is only as fine as its far plane is near.
  let parallel_nearness = fragment_layout.depth_beyond_all + dot(in.centre_offset, frame.toward_eye.xyz);
  let nearness = select(in.clip.z, parallel_nearness, frame.toward_eye.w == 0.0);
  let slope = select(vec2f(dpdxFine(nearness), dpdyFine(nearness)), vec2f(), LINES || POINTS);
  let scaled = clamp(slope * (SLOPE_SCALE / max(nearness, 1e-30)), vec2f(-6e4), vec2f(6e4));
  let flags = select(0u, FACES_THE_EYE, front_facing) | select(0u, IS_THIN, LINES || POINTS);
  return Fragment(nearness, pack2x16float(scaled), in.object_and_vertex.x, 0u,
                  flags | ((in.object_and_vertex.y << 4u) % IS_THIN));
}

// A band may start at any row. A fragment that only serves derivatives may lie outside it.
fn word_of_pixel(pixel: vec2f) -> u32 {
  let at = (vec2u(pixel) - fragment_layout.origin) % fragment_layout.band_size;
  return 1u + WORDS_PER_PIXEL * (at.y * fragment_layout.band_size.x + at.x);
}

// Each of a fragment's five words lies among those of its kind, so that neighbours read theirs together. The low
// 16 bits of its object share a word with its density, and the others share the last with the link to the next fragment.
fn word_of_fragment(fragment: u32, word: u32) -> u32 {
  return fragment_layout.first_fragment_word + word * fragment_layout.fragment_capacity + fragment - 1u;
}

fn listed_fragment(at: u32) -> Fragment {
  let object_and_density = fragment_lists[word_of_fragment(at, 2u)];
  let object = (object_and_density >> 16u) | ((fragment_lists[word_of_fragment(at, 4u)] >> FRAGMENT_LINK_BITS) << 16u);
  return Fragment(bitcast<f32>(fragment_lists[word_of_fragment(at, 0u)]), fragment_lists[word_of_fragment(at, 1u)],
                  object, object_and_density & 0xFFFFu, fragment_lists[word_of_fragment(at, 3u)]);
}

fn fragment_after(at: u32) -> u32 { return fragment_lists[word_of_fragment(at, 4u)] % (1u << FRAGMENT_LINK_BITS); }

// The first fragment of a pixel's list, or 0 if it has no need of one, or no whole one. If room ran out, no pixel of
// the band has one, since which of them got it is a race, and would flicker.
fn fragment_list_at(pixel: vec2f) -> u32 {
  let count = fragment_lists[0];
  if (count == 0u || count > fragment_layout.fragment_capacity) { return 0u; }
  let word = word_of_pixel(pixel);
  let length = fragment_lists[word];
  return select(0u, fragment_lists[word + 1u], length > 1u && length <= LONGEST_FRAGMENT_LIST);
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
  let samples = unhidden_samples(in.clip, slope_of(in.clip.z), sample_mask) & 15u;
  if (density == 0u || samples == 0u) { return; }

  let pixel = word_of_pixel(in.clip.xy);
  if (atomicAdd(&filled_lists[pixel], 1u) >= LONGEST_FRAGMENT_LIST) { return; }
  let at = atomicAdd(&filled_lists[0], 1u) + 1u;
  if (at > fragment_layout.fragment_capacity) { return; }
  atomicStore(&filled_lists[word_of_fragment(at, 0u)], bitcast<u32>(fragment.nearness));
  atomicStore(&filled_lists[word_of_fragment(at, 1u)], fragment.packed_slope);
  atomicStore(&filled_lists[word_of_fragment(at, 2u)], (fragment.object << 16u) | density);
  atomicStore(&filled_lists[word_of_fragment(at, 3u)], fragment.triangle_and_samples | samples);
  let next = atomicExchange(&filled_lists[pixel + 1u], at);
  atomicStore(&filled_lists[word_of_fragment(at, 4u)], ((fragment.object >> 16u) << FRAGMENT_LINK_BITS) | next);
}

@fragment
fn attenuate(in: Varyings, @builtin(front_facing) front_facing: bool) -> @location(0) vec4f {
  let alpha = blended_alpha(in, front_facing);
  if (alpha == 0.0 || fragment_list_at(in.clip.xy) == 0u) { discard; }
  return vec4f(0.0, 0.0, 0.0, alpha);
}
