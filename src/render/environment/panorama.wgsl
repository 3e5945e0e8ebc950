// An equirectangular image has +Y at its top, +X in its middle and +Z a quarter further right.
fn sample_panorama(image: texture_2d<f32>, wrapping: sampler, direction: vec3f) -> vec3f {
  // atan2 is undefined at the poles.
  let level = select(direction.xz, vec2f(1e-9, 0.0), all(direction.xz == vec2f()));
  let uv = vec2f(0.5 + atan2(level.y, level.x) / (2.0 * PI), 0.5 - atan2(direction.y, length(level)) / PI);
  return textureSampleLevel(image, wrapping, uv, 0.0).rgb;
}
