// Draws a texture at another size.

@group(0) @binding(0) var source: texture_2d<f32>;
@group(0) @binding(1) var filtering: sampler;

@fragment
fn shrink(point: ScreenPoint) -> @location(0) vec4f {
  return mean_over_texel(source, filtering, point.uv, vec2f(dpdx(point.uv.x), dpdy(point.uv.y)));
}

@fragment
fn stretch(point: ScreenPoint) -> @location(0) vec4f { return textureSampleLevel(source, filtering, point.uv, 0.0); }
