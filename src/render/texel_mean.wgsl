// What a texel of the next smaller level covers. Four taps, so that none is skipped where a side is odd.
fn mean_over_texel(larger: texture_2d<f32>, filtering: sampler, uv: vec2f, uv_per_texel: vec2f) -> vec4f {
  var sum = vec4f();
  for (var tap = 0u; tap < 4u; tap++) {
    let side = 2.0 * vec2f(vec2u(tap & 1u, tap >> 1u)) - 1.0;
    sum += textureSampleLevel(larger, filtering, uv + 0.25 * side * uv_per_texel, 0.0);
  }
  return 0.25 * sum;
}
