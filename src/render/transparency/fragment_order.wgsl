// How much of a blended fragment is seen through the others of its pixel's list: see fragment_lists.wgsl. A vec4 has a
// value for each sample, or four times that of the only one.

// Rasterisers snap vertices to 1/256 pixel, so two triangles of one plane lie apart by that share of its slope.
const SNAPPING_PX = 0.01;
// A line or a point has one depth across its width.
const THIN_PX = 0.75;
// Planes whose slopes differ by less than this share may be the same.
const PARALLEL_SHARE = 0.1;

struct Shares {
  // Of the fragment's light. 0 where it is not `seen`.
  let_through: vec4f,
  seen: vec4<bool>,
  // If not, its pixel has no list, and it is blended in the order of drawing.
  is_listed: bool,
}

fn samples_in(mask: u32) -> vec4<bool> {
  return (vec4u(select(mask, 15u, SAMPLES == 1u)) & vec4u(1u, 2u, 4u, 8u)) != vec4u();
}

fn sum_of(values: vec4f) -> f32 { return dot(values, vec4f(1.0)); }

fn let_through(density: vec4f) -> vec4f { return exp2(-density / HALVING_DENSITY); }

fn slope_of_fragment(fragment: Fragment) -> vec2f {
  return unpack2x16float(fragment.packed_slope) * (fragment.nearness / SLOPE_SCALE);
}

// In one plane the later object is on top, and then front faces and later vertices, so that decals hold.
fn rank_in_plane(fragment: Fragment) -> vec2u {
  return vec2u(fragment.object, fragment.triangle_and_samples >> 4u);
}

// How far apart two fragments may be and yet count as lying in one plane. It is the same for either of them.
fn doubt_between(one: Fragment, other: Fragment) -> f32 {
  let slopes = mat2x2f(slope_of_fragment(one), slope_of_fragment(other));
  let steepness = steepness_of(slopes[0] + slopes[1]);
  let rounding = 2e-6 * max(one.nearness, other.nearness);
  let are_parallel = steepness_of(slopes[0] - slopes[1]) <= 0.5 * PARALLEL_SHARE * steepness + rounding;
  let is_thin = ((one.triangle_and_samples | other.triangle_and_samples) & IS_THIN) != 0u;
  return rounding + steepness * select(select(0.0, 0.5 * SNAPPING_PX, are_parallel), THIN_PX, is_thin);
}

// The fragments of a tail are not ordered among each other. They share what they show together by their densities.
fn share_of_tail(alpha: f32, tail_density: f32) -> f32 {
  let together = 1.0 - exp2(-tail_density / HALVING_DENSITY);
  return min(together * f32(density_of(alpha)) / (tail_density * alpha), 1.0);
}

fn shares_of(own: Fragment, alpha: f32, sample_mask: u32, list: FragmentList) -> Shares {
  let own_rank = rank_in_plane(own);
  let sample_offsets = mat4x2f(sample_position(0u) - 0.5, sample_position(1u) - 0.5, sample_position(2u) - 0.5,
                               sample_position(3u) - 0.5);
  var density_before = vec4u();
  // The fragment itself, and any that a triangle listed twice makes: these share what they show together.
  var twins = vec4f();
  var twins_density = vec4u();
  for (var at = list.first; at != 0u; at = fragment_after(at)) {
    let other = listed_fragment(at);
    let tilt = slope_of_fragment(other) - slope_of_fragment(own);
    let lead = other.nearness - own.nearness + select(tilt * sample_offsets, vec4f(), SAMPLES == 1u);
    let doubt = doubt_between(own, other);
    let covers = samples_in(other.triangle_and_samples);
    let density = vec4u(other.density);
    let rank = rank_in_plane(other);
    let is_later = select(rank.x > own_rank.x, rank.y > own_rank.y, rank.x == own_rank.x);
    density_before += select(vec4u(), density, covers & (lead > vec4f(select(doubt, -doubt, is_later))));
    if (all(rank == own_rank)) {
      let is_twin = covers & (abs(lead) <= vec4f(doubt));
      twins += vec4f(is_twin);
      twins_density += select(vec4u(), density, is_twin);
    }
  }
  var through = let_through(vec4f(density_before));
  if (list.tail_density > 0.0 && all(twins == vec4f())) {
    let covered = samples_in(sample_mask);
    return Shares(select(vec4f(), through * share_of_tail(saturate(alpha), list.tail_density), covered), covered, true);
  }
  if (any(twins > vec4f(1.0))) {
    let count = max(twins, vec4f(1.0));
    let together = max(vec4f(twins_density), vec4f(1.0));
    through *= (1.0 - let_through(together)) / (count * (1.0 - let_through(together / count)));
  }
  // Its entry in the list leaves out the samples that opaque surfaces hide.
  let seen = samples_in(sample_mask) & (twins > vec4f());
  return Shares(select(vec4f(), through, seen), seen, true);
}

fn shares_at(pixel: vec2f, own: Fragment, alpha: f32, sample_mask: u32) -> Shares {
  if (alpha <= 0.0 || sample_mask == 0u) { return Shares(); }
  let list = fragment_list_at(pixel);
  if (!list.exists) { return Shares(vec4f(1.0), vec4(true), false); }
  return shares_of(own, alpha, sample_mask, list);
}

struct Blend {
  @location(0) color: vec4f,
  @builtin(sample_mask) samples: u32,
}

// What the samples' light comes to after tone mapping, roughly.
fn shown_sum(exposed: vec4f) -> f32 { return sum_of(exposed / (1.0 + exposed)); }

// A fragment has one colour. So its light goes evenly to the samples that see it, or else all to those that see it
// best, which keeps an edge before a bright surface smooth. The sum is the same.
fn light_for_samples(light: vec3f, exposure_factor: f32, shares: Shares) -> Blend {
  let sum = sum_of(shares.let_through);
  let evenly = sum / max(sum_of(vec4f(shares.seen)), 1.0);
  let best = shares.let_through > vec4f(1.01 * evenly);
  if (!any(best)) { return Blend(vec4f(light * evenly, 0.0), 15u); }

  let gathered = sum / sum_of(vec4f(best));
  let exposed = luminance(light) * exposure_factor;
  let truly = shown_sum(exposed * shares.let_through);
  if (truly - shown_sum(exposed * gathered * vec4f(best)) < shown_sum(exposed * evenly * vec4f(shares.seen)) - truly) {
    return Blend(vec4f(light * gathered, 0.0), dot(vec4u(best), vec4u(1u, 2u, 4u, 8u)));
  }
  return Blend(vec4f(light * evenly, 0.0), 15u);
}
