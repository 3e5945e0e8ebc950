// Order-independent transparency, by a linked list of fragments for each pixel (Yang et al. 2010). The surfaces are
// drawn three times:
//   1. `list_fragment` adds each fragment's plane and alpha to its pixel's list.
//   2. `attenuate` dims what lies behind them all, for which their order does not matter.
//   3. Shading adds each one's light, less what the listed fragments before it take away (fragment_order.wgsl).
// A pixel with a single fragment needs no list. There step 2 does nothing, and step 3 blends as usual.

// Keeps a slope, as a share of its nearness, within the range of a half float.
const SLOPE_SCALE = 1024.0;
// Alpha is listed as an optical density in fixed point, in which this value halves the light. Fragments arrive in any
// order, and sums of whole numbers do not depend on it.
const HALVING_DENSITY = 4096.0;
const FACES_THE_EYE = 1u << 31u;
const IS_THIN = 1u << 30u;

struct Fragment {
  // At the pixel's centre. It is positive, and linear across the screen.
  nearness: f32,
  packed_slope: u32,
  object: u32,
  density: u32,
  // From the high bits down: the two flags, the triangle's first vertex, and four bits for the samples covered.
  triangle_and_samples: u32,
}

// It takes derivatives. The density and the samples are left 0.
fn fragment_at(in: Varyings, front_facing: bool) -> Fragment {
  // In an orthographic view, stored depth gets coarser as the far plane moves away, so distance is used in its place.
  let parallel_nearness = fragment_layout.depth_beyond_all + dot(in.centre_offset, frame.toward_eye.xyz);
  let nearness = select(in.clip.z, parallel_nearness, frame.toward_eye.w == 0.0);
  let slope = select(vec2f(dpdxFine(nearness), dpdyFine(nearness)), vec2f(), LINES || POINTS);
  let scaled = clamp(slope * (SLOPE_SCALE / max(nearness, 1e-30)), vec2f(-6e4), vec2f(6e4));
  let flags = select(0u, FACES_THE_EYE, front_facing) | select(0u, IS_THIN, LINES || POINTS);
  return Fragment(nearness, pack2x16float(scaled), in.object_and_vertex.x, 0u,
                  flags | ((in.object_and_vertex.y << 4u) % IS_THIN));
}

// A band may start at any row. A fragment that only serves derivatives may lie outside it.
fn pixel_in_band(pixel: vec2f) -> u32 {
  let at = (vec2u(pixel) - fragment_layout.origin) % fragment_layout.band_size;
  return at.y * fragment_layout.band_size.x + at.x;
}

// Fragments are stored as five arrays of words, so that neighbouring pixels read adjacent memory. The low 16 bits of
// the object share a word with the density, and its high bits share one with the link to the next fragment.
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

struct FragmentList {
  // If not, the pixel has no need of one.
  exists: bool,
  first: u32,
  // Of all the fragments that were left out as too far, as a mean over the samples.
  tail_density: f32,
}

fn fragment_list_at(position: vec2f) -> FragmentList {
  if ((fragment_lists[FRAGMENT_COUNT_WORD] | fragment_lists[OVERFLOW_WORD]) == 0u) { return FragmentList(); }
  let pixel = pixel_in_band(position);
  var tail_density = 0u;
  if (fragment_lists[OVERFLOW_WORD] != 0u) { tail_density = fragment_lists[tail_density_word(pixel)]; }
  return FragmentList(fragment_lists[length_word(pixel)] > 1u || tail_density != 0u, fragment_lists[head_word(pixel)],
                      f32(tail_density) / f32(SAMPLES));
}

fn is_behind_glass() -> bool { return fragment_layout.is_behind_glass != 0u; }

// Those of a blended fragment's samples that this step draws. The depth test has yet to see them.
fn samples_to_blend(in: Varyings, depth_slope: vec2f, sample_mask: u32) -> u32 {
  if (!is_behind_glass()) { return sample_mask; }
  let plane = depth_plane(in, depth_slope);
  var behind = 0u;
  for (var i = 0u; i < SAMPLES; i++) {
    let has_glass = is_peeled(textureLoad(prepass_depth, vec2u(in.clip.xy), i32(i)));
    behind |= select(0u, 1u << i, has_glass && lead_at_sample(plane, in.clip.xy, i) < -plane.doubt);
  }
  return behind & sample_mask;
}

fn density_of(alpha: f32) -> u32 { return min(u32(HALVING_DENSITY * -log2(max(1.0 - alpha, 1e-9)) + 0.5), 0xFFFFu); }

// Alpha as it is blended, which leaves out what the prepass drew.
fn blended_alpha(in: Varyings, front_facing: bool) -> f32 {
  let alpha = alpha_at(in, front_facing);
  return select(saturate(alpha), 0.0, is_solid(in, alpha));
}

fn is_behind_empty_layer() -> bool { return is_behind_glass() && fragment_layout.glass_presence == 0u; }

@vertex
fn blending_vertex(in: Vertex) -> Varyings { return clipped_if(is_behind_empty_layer(), varyings_of(in)); }

// The rounds that mend an overflow are always recorded, since the CPU cannot know of one. Without one they end here.
@vertex
fn listing_vertex(in: Vertex) -> Varyings {
  return clipped_if(listing_round == LIST_NOTHING || is_behind_empty_layer(), varyings_of(in));
}

@fragment
fn list_fragment(in: Varyings, @builtin(front_facing) front_facing: bool, @builtin(sample_mask) sample_mask: u32) {
  let density = density_of(blended_alpha(in, front_facing));
  let fragment = fragment_at(in, front_facing);
  let depth_slope = depth_slope_of(in);
  var samples = samples_to_blend(in, depth_slope, sample_mask) & 15u;
  if (!is_behind_glass()) { samples = unhidden_samples(depth_plane(in, depth_slope), in.clip.xy, samples); }
  if (density == 0u || samples == 0u) { return; }

  let pixel = pixel_in_band(in.clip.xy);
  let nearness_bits = bitcast<u32>(max(fragment.nearness, 1e-37));
  if (listing_round == SELECT_NEAREST) {
    select_nearest(pixel, nearness_bits);
  } else if (listing_round == LIST_NEAREST && nearness_bits <= atomicLoad(&filled_lists[tail_nearness_word(pixel)])) {
    atomicAdd(&filled_lists[tail_density_word(pixel)], density * countOneBits(samples));
  } else {
    add_to_list(pixel, fragment, density, samples);
  }
}

// Keeps the greatest values in a pixel's scratch words, in falling order, whatever the order of the calls.
fn select_nearest(pixel: u32, nearness_bits: u32) {
  let first = atomicLoad(&filled_lists[head_word(pixel)]);
  let end = first + atomicLoad(&filled_lists[length_word(pixel)]);
  if (first == end || nearness_bits <= atomicLoad(&filled_lists[end - 1u])) { return; }
  var carried = nearness_bits;
  for (var word = first; word < end && carried != 0u; word++) {
    carried = min(atomicMax(&filled_lists[word], carried), carried);
  }
}

fn add_to_list(pixel: u32, fragment: Fragment, density: u32, samples: u32) {
  var at = 0u;
  if (atomicAdd(&filled_lists[length_word(pixel)], 1u) < LONGEST_FRAGMENT_LIST) {
    at = atomicAdd(&filled_lists[FRAGMENT_COUNT_WORD], 1u) + 1u;
  }
  if (at == 0u || at > fragment_layout.fragment_capacity) {
    atomicStore(&filled_lists[OVERFLOW_WORD], 1u);
    return;
  }
  atomicStore(&filled_lists[word_of_fragment(at, 0u)], bitcast<u32>(fragment.nearness));
  atomicStore(&filled_lists[word_of_fragment(at, 1u)], fragment.packed_slope);
  atomicStore(&filled_lists[word_of_fragment(at, 2u)], (fragment.object << 16u) | density);
  atomicStore(&filled_lists[word_of_fragment(at, 3u)], fragment.triangle_and_samples | samples);
  let next = atomicExchange(&filled_lists[head_word(pixel)], at);
  atomicStore(&filled_lists[word_of_fragment(at, 4u)], ((fragment.object >> 16u) << FRAGMENT_LINK_BITS) | next);
}

@fragment
fn attenuate(in: Varyings, @builtin(front_facing) front_facing: bool, @builtin(sample_mask) sample_mask: u32) -> Blend {
  let alpha = blended_alpha(in, front_facing);
  let samples = samples_to_blend(in, depth_slope_of(in), sample_mask);
  if (alpha == 0.0 || !fragment_list_at(in.clip.xy).exists) { discard; }
  return Blend(vec4f(0.0, 0.0, 0.0, alpha), samples);
}
