// Level 0 of the bloom has half the picture's size. Like the picture, a level takes up the corner of its texture.

// Filters a level at a position in its texels, without reaching past the picture.
fn sample_level(texture: texture_2d<f32>, filtering: sampler, texel: vec2f, level: u32) -> vec3f {
  let used = vec2f(((frame.size - 1u) >> vec2u(level + 1u)) + 1u);
  return textureSampleLevel(texture, filtering,
                            clamp(texel, vec2f(0.5), used - 0.5) / vec2f(textureDimensions(texture)), 0.0).rgb;
}
