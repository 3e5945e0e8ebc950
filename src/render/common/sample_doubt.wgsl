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
  var is_standard = true;
  var is_mirrored = true;
  for (var i = 0u; i < SAMPLES; i++) {
    let stored = textureLoad(depth, vec2u(), i32(i));
    is_standard &= abs(stored - tilted_depth(sample_position(i))) <= 1e-4;
    is_mirrored &= abs(stored - tilted_depth(vec2f(1.0 - sample_position(i).x, sample_position(i).y))) <= 1e-4;
  }
  sample_doubt_px = select(select(1.0, 0.75, is_mirrored), 0.0, is_standard);
}
