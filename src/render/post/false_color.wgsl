// Numbers as colours, on a logarithmic scale with a legend. The scales are fixed, so that pictures can be compared.

struct Scale {
  least: f32,
  // From one label to the next.
  factor: f32,
  steps: f32,
}

fn shown_scale() -> Scale {
  if (SHOW == SHOW_HEATMAP) { return Scale(1.0, 4.0, 6.0); }
  if (SHOW == SHOW_OVERDRAW) { return Scale(1.0, 2.0, 4.0); }
  if (SHOW == SHOW_ILLUMINANCE) { return Scale(0.1, 10.0, 6.0); }
  return Scale(0.1, 10.0, 4.0);
}

// Viridis (Smith and van der Walt, CC0), which is perceptually uniform.
fn viridis(along: f32) -> vec3f {
  var stops = array(0x540144u, 0x7B2D47u, 0x8B523Bu, 0x8E722Cu, 0x8C9121u, 0x80AE28u, 0x62C95Eu, 0x30DCADu, 0x25E7FDu);
  let at = saturate(along) * 8.0;
  let below = min(u32(at), 7u);
  return decode_srgb(mix(unpack4x8unorm(stops[below]).rgb, unpack4x8unorm(stops[below + 1u]).rgb, at - f32(below)));
}

// Black for zero.
fn false_color(value: f32) -> vec3f {
  let scale = shown_scale();
  return select(vec3f(), viridis(log2(max(value, 1e-9) / scale.least) / (log2(scale.factor) * scale.steps)),
                value > 0.0);
}

// Whether a label has ink at a position in dots from its top middle. It shows a whole number, or tenths below 1.
fn label_ink(value: f32, position: vec2f) -> bool {
  // Digits and a point, in 3 by 5 dots.
  var glyphs = array(0x7B6Fu, 0x749Au, 0x73E7u, 0x79E7u, 0x49EDu, 0x79CFu, 0x7BCFu, 0x4927u, 0x7BEFu, 0x79EFu, 0x2000u);
  let whole = u32(round(value));
  let length = select(floor(log2(value * 1.001) / log2(10.0)) + 1.0, 3.0, whole == 0u);
  let x = position.x + 2.0 * length - 0.5;
  if (x < 0.0 || x >= 4.0 * length || x % 4.0 >= 3.0 || position.y < 0.0 || position.y >= 5.0) { return false; }
  let place = u32(x / 4.0);
  var glyph = whole / u32(round(pow(10.0, length - 1.0 - f32(place)))) % 10u;
  if (whole == 0u) { glyph = vec3u(0u, 10u, u32(round(10.0 * value)))[place]; }
  return ((glyphs[glyph] >> (3u * u32(position.y) + u32(x % 4.0))) & 1u) != 0u;
}

// Draws the legend over the picture's bottom left corner, if it fits.
fn with_legend(picture: vec3f, pixel: vec2u) -> vec3f {
  const BAR = vec2f(150.0, 5.0);
  const BORDER = vec2f(14.0, 3.0);
  const PANEL = vec2f(BAR.x + 2.0 * BORDER.x, BAR.y + 7.0 + 2.0 * BORDER.y);
  let dot_px = max(round(f32(frame.size.y) / 300.0), 1.0);
  let in_panel = (vec2f(pixel) + 0.5 - vec2f(0.0, f32(frame.size.y))) / dot_px + vec2f(0.0, PANEL.y);
  if (in_panel.x >= PANEL.x || in_panel.y < 0.0 || any(vec2f(frame.size) < vec2f(1.0, 4.0) * PANEL * dot_px)) {
    return picture;
  }

  let in_bar = in_panel - BORDER;
  if (all(in_bar >= vec2f()) && all(in_bar < BAR)) { return viridis(in_bar.x / BAR.x); }
  let scale = shown_scale();
  let step = clamp(round(in_bar.x / BAR.x * scale.steps), 0.0, scale.steps);
  let label_top = vec2f(round(step / scale.steps * BAR.x) + 0.5, BAR.y + 2.0);
  return select(0.08 * picture, vec3f(1.0), label_ink(scale.least * pow(scale.factor, step), in_bar - label_top));
}
