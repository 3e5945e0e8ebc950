// Copies what has been shaded so far, with its samples averaged, and halves that again and again.

fn is_needless() -> bool { return peel.layer != 0u && is_empty(peel.area); }

@compute @workgroup_size(8, 8)
fn copy(@builtin(global_invocation_id) texel: vec3u) {
  if (any(texel.xy >= frame.size) || is_needless()) { return; }
  var sum = vec4f();
  var weights = 0.0;
  for (var i = 0u; i < SAMPLES; i++) {
    // At an edge within a peeled group, the samples that this layer does not cover may already hold its glass.
    var weight = 1.0;
    if (peel.layer != 0u && !is_peeled(textureLoad(peeled_depth, texel.xy, i32(i)))) { weight = 0x1p-20f; }
    sum += weight * textureLoad(color, texel.xy, i32(i));
    weights += weight;
  }
  textureStore(output, texel.xy, sum / weights);
}

@compute @workgroup_size(8, 8)
fn shrink(@builtin(global_invocation_id) texel: vec3u) {
  let level = last_level(textureDimensions(color)) - last_level(textureDimensions(output));
  let size = size_at_level(frame.size, level);
  if (any(texel.xy >= size) || is_needless()) { return; }
  let larger_size = size_at_level(frame.size, level - 1u);
  let ratio = vec2f(larger_size) / vec2f(size);
  // Along a side that was one texel already, the taps would reach past the picture.
  let spread = select(ratio, vec2f(), larger_size == size);
  textureStore(output, texel.xy, mean_over_texel(larger, filtering, (vec2f(texel.xy) + 0.5) * ratio, spread));
}
