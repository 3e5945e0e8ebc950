// From the colour texture to the host's target, which is an attachment or the storage texture `output`.

// Shared with C++.
struct ResolveSettings {
  // The corner of the viewport in the host's target.
  target_origin: vec2u,
  // The share of light that is scattered.
  bloom: f32,
}

override HAS_BLOOM = false;
override LINEAR_OUTPUT = false;
override ENCODE_SRGB = false;
override TRANSPARENT = false;
override STRAIGHT_ALPHA = false;
override DITHER = false;

fn is_number_shown() -> bool { return SHOW != SHOW_SHADED && SHOW != SHOW_CELLS && SHOW != SHOW_NORMALS; }

fn shown_number(texel: vec4f) -> f32 {
  if (SHOW == SHOW_HEATMAP) { return f32(decode_lists(texel).listed); }
  return select(decode_number(texel), texel.x, SHOW == SHOW_OVERDRAW);
}

fn linear_value(texel: vec4f) -> vec3f {
  if (is_number_shown()) { return vec3f(shown_number(texel)); }
  return texel.rgb * select(1.0, exposure.remaining, SHOW == SHOW_SHADED);
}

// Each sample is tone mapped before they are averaged, or one bright sample would undo the smoothing of an edge.
fn resolve_sample(texel: vec4f, scattered: vec3f) -> vec3f {
  let value = linear_value(texel);
  if (LINEAR_OUTPUT) { return value; }
  if (is_number_shown()) { return false_color(value.x); }
  if (SHOW == SHOW_NORMALS) { return decode_srgb(0.5 * value + 0.5) * texel.a; }
  if (SHOW == SHOW_CELLS) { return decode_srgb(value); }
  return tone_map(select(value, mix(value, scattered, settings.bloom), HAS_BLOOM));
}

// Premultiplied. The tone mapper sees a colour as it would be if it covered its sample.
fn resolve_with_alpha(texel: vec4f, scattered: vec3f) -> vec4f {
  if (!TRANSPARENT) { return vec4f(resolve_sample(texel, scattered), 1.0); }
  if (LINEAR_OUTPUT) { return vec4f(resolve_sample(texel, scattered), texel.a); }
  return vec4f(resolve_sample(texel / max(texel.a, 1e-6), scattered), 1.0) * texel.a;
}

// Rounds to 8 bits after adding Roberts' R2 sequence, which stays under half a step, so a value that fits is kept.
fn dithered(encoded: vec3f, pixel: vec2u) -> vec3f {
  let noise = f32(pixel.x * 3242174889u + pixel.y * 2447445414u) * 0x1p-32f - 0.5;
  return round(255.0 * encoded + 0.98 * noise) / 255.0;
}

fn resolve(pixel: vec2u) -> vec4f {
  var scattered = vec3f();
  if (HAS_BLOOM) { scattered = sample_level(glare, glare_sampler, 0.5 * (vec2f(pixel) + 0.5), 0u); }

  var texels: array<vec4f, SAMPLES>;
  var all_alike = true;
  for (var i = 0u; i < SAMPLES; i++) {
    texels[i] = textureLoad(color, pixel, i32(i));
    all_alike &= all(texels[i] == texels[0]);
  }
  var mean = resolve_with_alpha(texels[0], scattered);
  // A mean across an edge would be a depth or a normal that no surface has.
  let takes_one_sample = SHOW == SHOW_DEPTH || SHOW == SHOW_NORMALS;
  if (SAMPLES > 1u && !all_alike && !takes_one_sample) {
    for (var i = 1u; i < SAMPLES; i++) { mean += resolve_with_alpha(texels[i], scattered); }
    mean /= f32(SAMPLES);
  }

  var shown = mean.rgb;
  if (TRANSPARENT && STRAIGHT_ALPHA) { shown /= max(mean.a, 1e-6); }
  if (is_number_shown() && !LINEAR_OUTPUT) { shown = with_legend(shown, pixel); }
  if (ENCODE_SRGB || DITHER) { shown = encode_srgb(shown); }
  if (DITHER) { shown = dithered(shown, pixel); }
  if (DITHER && !ENCODE_SRGB) { shown = decode_srgb(shown); }
  return vec4f(shown, select(1.0, mean.a, TRANSPARENT));
}

@fragment
fn resolve_fragment(point: ScreenPoint) -> @location(0) vec4f {
  return resolve(vec2u(point.pixel.xy) - settings.target_origin);
}

@compute @workgroup_size(8, 8)
fn resolve_thread(@builtin(global_invocation_id) pixel: vec3u) {
  if (all(pixel.xy < frame.size)) { textureStore(output, pixel.xy + settings.target_origin, resolve(pixel.xy)); }
}
