// Draws a texture at another size.

@group(0) @binding(0) var source: texture_2d<f32>;
@group(0) @binding(1) var filtering: sampler;

// Four taps, so that no texel is skipped where a side is odd.
@fragment
fn shrink(point: ScreenPoint) -> @location(0) vec4f {
  let quarter = 0.25 * vec2f(dpdx(point.uv.x), dpdy(point.uv.y));
  var sum = vec4f();
  for (var tap = 0u; tap < 4u; tap++) {
    let side = 2.0 * vec2f(vec2u(tap & 1u, tap >> 1u)) - 1.0;
    sum += textureSampleLevel(source, filtering, point.uv + side * quarter, 0.0);
  }
  return 0.25 * sum;
}

@fragment
fn stretch(point: ScreenPoint) -> @location(0) vec4f { return textureSampleLevel(source, filtering, point.uv, 0.0); }
