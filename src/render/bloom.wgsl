// Glare, as the mean of blurs that double in width: halve the picture again and again, then go back up and mix.

@group(0) @binding(1) var<uniform> exposure: Exposure;
@group(0) @binding(2) var color: ColorTexture;
@group(0) @binding(3) var source: texture_2d<f32>;
@group(0) @binding(4) var filtering: sampler;

// Brighter than this when exposed, one sample of a highlight would flicker as a large blot.
const BRIGHTEST_SCATTERED = 200.0;

// The level that is read.
fn source_level() -> u32 { return countLeadingZeros(textureDimensions(source).x) - countLeadingZeros(frame.bloom_width); }

@fragment
fn first_level(point: ScreenPoint) -> @location(0) vec4f {
  var sum = vec3f();
  for (var i = 0u; i < 4u * SAMPLES; i++) {
    let pixel = min(2u * vec2u(point.pixel.xy) + vec2u(i & 1u, (i >> 1u) & 1u), frame.size - 1u);
    let exposed = textureLoad(color, pixel, i32(i / 4u)).rgb * exposure.remaining;
    sum += exposed * BRIGHTEST_SCATTERED / max(luminance(exposed), BRIGHTEST_SCATTERED);
  }
  return vec4f(sum / f32(4u * SAMPLES), 1.0);
}

@fragment
fn shrink(point: ScreenPoint) -> @location(0) vec4f {
  return vec4f(sample_around(source, filtering, 2.0 * point.pixel.xy, source_level(), 0.8), 1.0);
}

// Blended over the level above, which counts as one of the blurs that it then holds.
@fragment
fn spread(point: ScreenPoint) -> @location(0) vec4f {
  let blurs = f32(frame.bloom_levels - source_level());
  return vec4f(sample_around(source, filtering, 0.5 * point.pixel.xy, source_level(), 0.6), 1.0) * blurs / (blurs + 1.0);
}
