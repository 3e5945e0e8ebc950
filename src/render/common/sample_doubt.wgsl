// Draws a tilted plane over one pixel, and sees whether each sample got the depth of its standard position.

// No two positions on a rasteriser's grid of sixteenths get the same depth.
fn tilted_depth(in_pixel: vec2f) -> f32 { return 0.25 + dot(in_pixel, vec2f(0.25, 0.25 / 16.0)); }

@vertex
fn tilted_plane(@builtin(vertex_index) corner: u32) -> @builtin(position) vec4f {
  let in_pixel = 2.0 * vec2f(vec2u(corner & 1u, corner >> 1u));
  return vec4f(2.0 * in_pixel.x - 1.0, 1.0 - 2.0 * in_pixel.y, tilted_depth(in_pixel), 1.0);
}

@fragment
fn depth_only() {}

@compute @workgroup_size(1)
fn judge() {
  for (var i = 0u; i < SAMPLES; i++) {
    if (abs(textureLoad(depth, vec2u(), i32(i)) - tilted_depth(sample_position(i))) > 1e-4) { sample_doubt_px = 1.0; }
  }
}
