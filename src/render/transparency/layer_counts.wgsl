// The most layers of glass that any sample of a pixel has.
fn layers_at_pixel(pixel: vec2u) -> u32 {
  var most = 0.0;
  for (var i = 0u; i < SAMPLES; i++) { most = max(most, textureLoad(glass_layer_counts, pixel, i32(i)).r); }
  return u32(255.0 * most + 0.5);
}
