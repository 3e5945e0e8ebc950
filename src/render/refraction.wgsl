// What is seen through glass: the frame so far, and the surroundings where that is empty.

@group(0) @binding(5) var backdrop: texture_2d<f32>;

// `offset` is where the ray leaves the glass. Roughness blurs from one pixel up to the picture's height.
fn nits_behind(offset: vec3f, direction: vec3f, roughness: f32) -> vec3f {
  let clip = frame.clip_from_offset * vec4f(offset, 1.0);
  let size = vec2f(frame.size);
  let pixel = (vec2f(0.5, -0.5) * clip.xy / max(clip.w, 1e-20) + 0.5) * size;
  let level = roughness * log2(size.y);
  // Four taps hide the corners of a small level's texels.
  let reach = 0.4 * (exp2(level) - 1.0);
  var seen = vec4f();
  for (var tap = 0u; tap < 4u; tap++) {
    let at = clamp(pixel + reach * (2.0 * vec2f(vec2u(tap & 1u, tap >> 1u)) - 1.0), vec2f(0.5), size - 0.5);
    seen += 0.25 * textureSampleLevel(backdrop, trilinear, at / vec2f(textureDimensions(backdrop)), level);
  }
  return seen.rgb / exposure.stored + (1.0 - seen.a) * surrounding_nits(direction, roughness);
}
