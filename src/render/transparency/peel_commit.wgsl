// Puts a peeled layer of glass into the depth buffer.
@fragment
fn commit(point: ScreenPoint, @builtin(sample_index) sample_index: u32) -> @builtin(frag_depth) f32 {
  let depth = textureLoad(peeled_depth, vec2u(point.pixel.xy), i32(sample_index));
  if (!is_peeled(depth)) { discard; }
  return depth;
}
