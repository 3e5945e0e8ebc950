// Alpha masks. mask_coverage.hpp describes how they keep their coverage in the distance.

// The layout of an f32. Read as an integer, its bits are a fixed-point logarithm of its value.
const MANTISSA_BITS = 23u;
const EXPONENT_BIAS = 127u;

// The index of the cell that holds `uv`, in a grid whose cell sizes are powers of two with these biased exponents.
fn dither_cell(uv: vec2f, exponents: vec2u) -> vec2u {
  let cells_per_unit = bitcast<vec2f>((2u * EXPONENT_BIAS - exponents) << vec2u(MANTISSA_BITS));
  return bitcast<vec2u>(vec2i(floor(uv * cells_per_unit)));
}

// A value from 0 to 1 for each cell of a grid in texture space, whose cells are one or two pixels wide. So the pattern
// moves with the surface, and cards that overlap have unrelated patterns. No step rounds, so that the prepass and
// shading get the same value from the same coordinates, however each is compiled.
fn mask_dither(uv: vec2f, pixel_size_uv: vec2f) -> f32 {
  // The steps of the golden ratio sequence and of the R2 sequence, times 2^32. Both spread their values evenly.
  const GOLDEN_STEP = 0x9e3779b9u;
  const R2_STEPS = vec2u(0xc13fa9a9u, 0x91e10da5u);
  // The first tile of a texture keeps at least 8x8 cells, or all cards of a pixel or two would get the same value.
  let in_first_tile = abs(uv - 0.5) < 0.5 + pixel_size_uv;
  let cell_size = clamp(pixel_size_uv, vec2f(1e-9), select(vec2f(1e9), vec2f(0.09), in_first_tile));
  let logarithm = bitcast<vec2u>(cell_size) + (1u << (MANTISSA_BITS - 1u));
  // As the surface recedes, rows and columns change to the next coarser grid one by one, so the pattern never jumps.
  let coarser = dither_cell(uv, (logarithm >> vec2u(MANTISSA_BITS)) + 1u);
  let head_start = (coarser * GOLDEN_STEP) >> vec2u(32u - MANTISSA_BITS);
  let cell = dither_cell(uv, (logarithm + head_start) >> vec2u(MANTISSA_BITS));
  return f32((dot(cell, R2_STEPS) + 0x80000000u) >> 8u) * 0x1p-24f;
}

// Adjusts the filtered alpha of the base colour texture, so that the material's cutoff keeps the right share of it.
fn alpha_keeping_coverage(in: Varyings, alpha: f32) -> f32 {
  let uv = texture_uv(in, BASE_COLOR_TEXTURE);
  let pixel_size_uv = max(abs(dpdx(uv)), abs(dpdy(uv)));
  // Most fragments are wholly clear or solid, or near enough to need no adjustment.
  if (alpha == 0.0 || alpha == 1.0) { return alpha; }
  let coverage = &materials[in.material].mask;
  let pixel_size_texels = pixel_size_uv * (*coverage).size_texels;
  let minification = max(pixel_size_texels.x, pixel_size_texels.y);
  if (minification <= 1.0) { return alpha; }
  let level = clamp(log2(minification), 0.0, f32(MASK_LEVEL_COUNT) - 0.001);
  let both_levels = (*coverage).thresholds[u32(level)];
  // A blend of two levels is about as blurred as the coarser one, so it takes that level's thresholds early.
  let range = mix(both_levels.xy, both_levels.zw, saturate(1.5 * fract(level)));
  if (range.y == 0.0) { return alpha - range.x; }
  let above_threshold = alpha - (*coverage).cutoff - (range.x + range.y * mask_dither(uv, pixel_size_uv));
  // A dithered fragment stands for a solid texel or a clear one. Giving it their contrast lets vertex alpha and custom
  // shaders act on it as they do at full resolution.
  let contrast = 1.0 + 32.0 * range.y * range.y;
  return clamp((*coverage).cutoff + contrast * above_threshold, 0.0, (*coverage).highest_alpha);
}

// Only masked materials have a fragment stage in the passes that draw only depth.
@fragment
fn mask(in: Varyings, @builtin(front_facing) front_facing: bool) {
  if (alpha_at(in, front_facing) < materials[in.material].alpha_cutoff) { discard; }
}
