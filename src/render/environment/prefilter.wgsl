// Converts a panorama to a cube map that is prefiltered for each roughness, after Karis, "Real Shading in Unreal Engine
// 4" (2013). Each pass draws one face of one level. These are fragment shaders, since in compute shaders SwiftShader
// samples garbage at the edges of a cube's faces.

// The side of the face being drawn, which is a power of two.
fn output_side(point: ScreenPoint) -> u32 { return 1u << u32(round(log2(point.pixel.x / point.uv.x))); }

fn direction_in(point: ScreenPoint, within: vec2f) -> vec3f {
  let at = 2.0 * (floor(point.pixel.xy) + within) / f32(output_side(point)) - 1.0;
  let side = 1.0 - 2.0 * f32(face & 1u);
  if (face < 2u) { return normalize(vec3f(side, -at.y, -side * at.x)); }
  if (face < 4u) { return normalize(vec3f(at.x, side, side * at.y)); }
  return normalize(vec3f(side * at.x, -at.y, side));
}

@fragment
fn project(point: ScreenPoint) -> @location(0) vec4f {
  // Enough taps that a sun of one pixel is not missed.
  let taps = 1u + textureDimensions(panorama).x / (3u * output_side(point));
  var sum = vec3f();
  for (var i = 0u; i < taps * taps; i++) {
    sum += sample_panorama(panorama, filtering,
                           direction_in(point, (vec2f(vec2u(i % taps, i / taps)) + 0.5) / f32(taps)));
  }
  return vec4f(sum / f32(taps * taps), 1.0);
}

@fragment
fn shrink(point: ScreenPoint) -> @location(0) vec4f {
  return vec4f(textureSampleLevel(source, filtering, direction_in(point, vec2f(0.5)), 0.0).rgb, 1.0);
}

// Filtered importance sampling: each sample reads the level of `source` whose texels match its solid angle. Colbert and
// Křivánek, "GPU-Based Importance Sampling" (GPU Gems 3, 2007). `source` has the size of the output's level 1.
@fragment
fn blur(point: ScreenPoint) -> @location(0) vec4f {
  const NORMAL = vec3f(0.0, 0.0, 1.0);
  let side = textureDimensions(source).x;
  let level = 1u + firstLeadingBit(side / output_side(point));
  let alpha = roughness_of_level(level) * roughness_of_level(level);
  let count = min(4u << (2u * level), 2048u);
  let texels_per_steradian = 6.0 * f32(side * side) / (4.0 * PI);
  let axes = axes_around(direction_in(point, vec2f(0.5)));
  var sum = vec4f();
  for (var i = 0u; i < count; i++) {
    let facet = visible_facet(alpha, NORMAL, i, count);
    let light = reflect(-NORMAL, facet);
    // The samples are ordered by height, so the rest are below the horizon too.
    if (light.z <= 0.0) { break; }
    let steradians = 4.0 / (f32(count) * ggx_density(vec2f(alpha), facet));
    let source_level = 0.5 * log2(2.0 * steradians * texels_per_steradian);
    sum += light.z * vec4f(textureSampleLevel(source, filtering, axes * light, source_level).rgb, 1.0);
  }
  return vec4f(sum.rgb / sum.a, 1.0);
}
