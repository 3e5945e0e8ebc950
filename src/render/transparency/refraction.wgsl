// What is seen through glass: the frame so far, and the environment where that is empty.

// The mean of four taps around a place, which hide the corners of a small level's texels. In shares of the picture.
fn backdrop_around(place: vec2f, reach: vec2f, level: u32) -> vec4f {
  let size = vec2f(size_at_level(frame.size, level));
  let uv_per_texel = 1.0 / vec2f(size_at_level(textureDimensions(backdrop), level));
  let low = on_sampler_step(clamp((place - reach) * size, vec2f(0.5), size - 0.5)) * uv_per_texel;
  let high = on_sampler_step(clamp((place + reach) * size, vec2f(0.5), size - 0.5)) * uv_per_texel;
  return 0.25 * (textureSampleLevel(backdrop, trilinear, low, f32(level)) +
                 textureSampleLevel(backdrop, trilinear, vec2f(high.x, low.y), f32(level)) +
                 textureSampleLevel(backdrop, trilinear, vec2f(low.x, high.y), f32(level)) +
                 textureSampleLevel(backdrop, trilinear, high, f32(level)));
}

// `offset` is where the ray leaves the glass. Roughness blurs from one pixel up to the picture's height.
fn nits_behind(offset: vec3f, direction: vec3f, roughness: f32) -> vec3f {
  let clip = frame.clip_from_offset * vec4f(offset, 1.0);
  let place = vec2f(0.5, -0.5) * clip.xy / max(clip.w, 1e-20) + 0.5;
  let level = roughness * log2(f32(frame.size.y));
  let reach = 0.4 * (exp2(level) - 1.0) / vec2f(frame.size);
  // A place has other coordinates in each level, so the sampler cannot mix the two.
  let sharper = u32(level);
  let softer = min(sharper + 1u, last_level(frame.size));
  let seen = mix(backdrop_around(place, reach, sharper), backdrop_around(place, reach, softer), level - f32(sharper));
  return seen.rgb / exposure.stored + (1.0 - seen.a) * environment_nits(direction, roughness);
}
