// From a panorama to a cube that is blurred for each roughness (Karis 2013). A thread writes a texel of one face.

@group(0) @binding(0) var panorama: texture_2d<f32>;
@group(0) @binding(1) var source: texture_cube<f32>;
@group(0) @binding(2) var filtering: sampler;
@group(0) @binding(3) var output: texture_storage_2d_array<rgba16float, write>;

fn direction_in(texel: vec3u, within: vec2f) -> vec3f {
  let at = 2.0 * (vec2f(texel.xy) + within) / vec2f(textureDimensions(output)) - 1.0;
  let side = 1.0 - 2.0 * f32(texel.z & 1u);
  if (texel.z < 2u) { return normalize(vec3f(side, -at.y, -side * at.x)); }
  if (texel.z < 4u) { return normalize(vec3f(at.x, side, side * at.y)); }
  return normalize(vec3f(side * at.x, -at.y, side));
}

fn store(texel: vec3u, value: vec3f) {
  if (all(texel.xy < textureDimensions(output))) { textureStore(output, texel.xy, texel.z, vec4f(value, 1.0)); }
}

@compute @workgroup_size(8, 8)
fn project(@builtin(global_invocation_id) texel: vec3u) {
  // So many that a sun of one pixel is not missed.
  let taps = 1u + textureDimensions(panorama).x / (3u * textureDimensions(output).x);
  var sum = vec3f();
  for (var i = 0u; i < taps * taps; i++) {
    sum += sample_panorama(panorama, filtering,
                           direction_in(texel, (vec2f(vec2u(i % taps, i / taps)) + 0.5) / f32(taps)));
  }
  store(texel, sum / f32(taps * taps));
}

@compute @workgroup_size(8, 8)
fn shrink(@builtin(global_invocation_id) texel: vec3u) {
  store(texel, textureSampleLevel(source, filtering, direction_in(texel, vec2f(0.5)), 0.0).rgb);
}

// Each direction reads the level of `source` whose texels are as large as its share of the lobe (Colbert and Křivánek
// 2007). `source` has the size of level 1.
@compute @workgroup_size(8, 8)
fn blur(@builtin(global_invocation_id) texel: vec3u) {
  const NORMAL = vec3f(0.0, 0.0, 1.0);
  let side = textureDimensions(source).x;
  let level = 1u + firstLeadingBit(side / textureDimensions(output).x);
  let alpha = roughness_of_level(level) * roughness_of_level(level);
  let count = min(4u << (2u * level), 2048u);
  let texels_per_steradian = 6.0 * f32(side * side) / (4.0 * PI);
  let axes = axes_around(direction_in(texel, vec2f(0.5)));
  var sum = vec4f();
  for (var i = 0u; i < count; i++) {
    let facet = visible_facet(alpha, NORMAL, i, count);
    let light = reflect(-NORMAL, facet);
    // The rest are lower still.
    if (light.z <= 0.0) { break; }
    let steradians = 4.0 / (f32(count) * ggx_density(vec2f(alpha), facet));
    let source_level = 0.5 * log2(2.0 * steradians * texels_per_steradian);
    sum += light.z * vec4f(textureSampleLevel(source, filtering, axes * light, source_level).rgb, 1.0);
  }
  store(texel, sum.rgb / sum.a);
}
