// Dear ImGui's triangles. Their colours are sRGB-encoded and are blended as they are.

// The scale and the offset that take a point of the display to clip space.
@group(0) @binding(0) var<uniform> clip_from_display: vec4f;
@group(0) @binding(1) var image: texture_2d<f32>;
@group(0) @binding(2) var linear: sampler;

struct Varyings {
  @builtin(position) clip: vec4f,
  @location(0) uv: vec2f,
  @location(1) color: vec4f,
}

@vertex
fn vertex(@location(0) position: vec2f, @location(1) uv: vec2f, @location(2) color: vec4f) -> Varyings {
  return Varyings(vec4f(position * clip_from_display.xy + clip_from_display.zw, 0.0, 1.0), uv, color);
}

@fragment
fn fragment(in: Varyings) -> @location(0) vec4f { return in.color * textureSampleLevel(image, linear, in.uv, 0.0); }
