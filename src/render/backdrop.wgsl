// Copies what has been shaded so far, with its samples averaged, and halves that again and again.

@group(0) @binding(1) var color: ColorTexture;
@group(0) @binding(2) var larger: texture_2d<f32>;
@group(0) @binding(3) var filtering: sampler;
@group(0) @binding(4) var output: texture_storage_2d<rgba16float, write>;

@compute @workgroup_size(8, 8)
fn copy(@builtin(global_invocation_id) texel: vec3u) {
  if (any(texel.xy >= textureDimensions(output))) { return; }
  // The picture's edge is repeated over the rest of the texture, which the smaller levels blur into it.
  let pixel = min(texel.xy, frame.size - 1u);
  var sum = vec4f();
  for (var i = 0u; i < SAMPLES; i++) { sum += textureLoad(color, pixel, i32(i)); }
  textureStore(output, texel.xy, sum / f32(SAMPLES));
}

@compute @workgroup_size(8, 8)
fn shrink(@builtin(global_invocation_id) texel: vec3u) {
  let size = textureDimensions(output);
  if (any(texel.xy >= size)) { return; }
  let uv_per_texel = 1.0 / vec2f(size);
  let uv = (vec2f(texel.xy) + 0.5) * uv_per_texel;
  textureStore(output, texel.xy, mean_over_texel(larger, filtering, uv, uv_per_texel));
}
