// Hands the picture's depth to the host: of a pixel's samples, the nearest.

override REVERSED = true;

@fragment
fn copy_depth(point: ScreenPoint) -> @builtin(frag_depth) f32 {
  var nearest = 0.0;
  for (var i = 0u; i < SAMPLES; i++) {
    nearest = max(nearest, textureLoad(depth, vec2u(point.pixel.xy) - target_origin, i32(i)));
  }
  return select(1.0 - nearest, nearest, REVERSED);
}
