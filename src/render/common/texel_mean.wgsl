// Samplers round positions to 1/256 texel. Snapping to that grid first gives the same weights at any texture size.
fn on_sampler_step(texel: vec2f) -> vec2f { return round(256.0 * texel) / 256.0; }

// The mean over one texel of the next smaller mip level, whose `centre` and `size` are in the larger level's texels. It
// takes four taps, so that no texel is skipped where a side is odd.
fn mean_over_texel(larger: texture_2d<f32>, filtering: sampler, centre: vec2f, size: vec2f) -> vec4f {
  var sum = vec4f();
  for (var tap = 0u; tap < 4u; tap++) {
    let side = 2.0 * vec2f(vec2u(tap & 1u, tap >> 1u)) - 1.0;
    let uv = on_sampler_step(centre + 0.25 * side * size) / vec2f(textureDimensions(larger));
    sum += textureSampleLevel(larger, filtering, uv, 0.0);
  }
  return 0.25 * sum;
}
