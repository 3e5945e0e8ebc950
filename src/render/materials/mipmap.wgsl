// Draws a texture at another size.

@fragment
fn shrink(point: ScreenPoint) -> @location(0) vec4f {
  let centre = point.uv * vec2f(textureDimensions(source));
  return mean_over_texel(source, filtering, centre, vec2f(dpdx(centre.x), dpdy(centre.y)));
}

@fragment
fn stretch(point: ScreenPoint) -> @location(0) vec4f { return textureSampleLevel(source, filtering, point.uv, 0.0); }
