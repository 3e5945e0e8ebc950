struct ScreenPoint {
  @builtin(position) pixel: vec4f,
  @location(0) uv: vec2f,
}

@vertex
fn screen_triangle(@builtin(vertex_index) corner: u32) -> ScreenPoint {
  let uv = 2.0 * vec2f(vec2u(corner & 1u, corner >> 1u));
  return ScreenPoint(vec4f(2.0 * uv.x - 1.0, 1.0 - 2.0 * uv.y, 0.0, 1.0), uv);
}
