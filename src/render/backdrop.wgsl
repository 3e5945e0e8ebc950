// Copies what has been shaded so far, with its samples averaged.

@group(0) @binding(1) var color: ColorTexture;

@fragment
fn copy(point: ScreenPoint) -> @location(0) vec4f {
  // The picture's edge is repeated over the rest of the texture, which the smaller levels blur into it.
  let pixel = min(vec2u(point.pixel.xy), frame.size - 1u);
  var sum = vec4f();
  for (var i = 0u; i < SAMPLES; i++) { sum += textureLoad(color, pixel, i32(i)); }
  return sum / f32(SAMPLES);
}
