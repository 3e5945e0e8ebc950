// Glare, as the mean of blurs that double in width: halve the picture again and again, then go back up and mix.

// Shared with C++.
struct BloomLevels {
  count: u32,
  // Of the texture of level 0.
  first_width: u32,
}

// Brighter than this when exposed, one sample of a highlight would flicker as a large blot.
const BRIGHTEST_SCATTERED = 200.0;

// The level that is read.
fn source_level() -> u32 {
  return countLeadingZeros(textureDimensions(source).x) - countLeadingZeros(levels.first_width);
}

// The mean of four taps of that level around a position in its texels.
fn sample_around(texel: vec2f, reach: f32) -> vec3f {
  var sum = vec3f();
  for (var tap = 0u; tap < 4u; tap++) {
    sum += sample_level(source, filtering, texel + reach * (2.0 * vec2f(vec2u(tap & 1u, tap >> 1u)) - 1.0),
                        source_level());
  }
  return 0.25 * sum;
}

fn store(texel: vec2u, value: vec3f) {
  if (all(texel < textureDimensions(output))) { textureStore(output, texel, vec4f(value, 1.0)); }
}

@compute @workgroup_size(8, 8)
fn first_level(@builtin(global_invocation_id) texel: vec3u) {
  var sum = vec3f();
  for (var i = 0u; i < 4u * SAMPLES; i++) {
    let pixel = min(2u * texel.xy + vec2u(i & 1u, (i >> 1u) & 1u), frame.size - 1u);
    let exposed = textureLoad(color, pixel, i32(i / 4u)).rgb * exposure.remaining;
    sum += exposed * BRIGHTEST_SCATTERED / max(luminance(exposed), BRIGHTEST_SCATTERED);
  }
  store(texel.xy, sum / f32(4u * SAMPLES));
}

@compute @workgroup_size(8, 8)
fn shrink(@builtin(global_invocation_id) texel: vec3u) {
  store(texel.xy, sample_around(2.0 * vec2f(texel.xy) + 1.0, 0.8));
}

// `halved` is the picture of the level that is written, and counts as one more blur.
@compute @workgroup_size(8, 8)
fn spread(@builtin(global_invocation_id) texel: vec3u) {
  let blurs = f32(levels.count - source_level());
  let own = textureLoad(halved, min(texel.xy, textureDimensions(halved) - 1u), 0).rgb;
  store(texel.xy, (own + blurs * sample_around(0.5 * vec2f(texel.xy) + 0.25, 0.6)) / (blurs + 1.0));
}
