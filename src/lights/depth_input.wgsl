@group(1) @binding(0) var depth_texture: DepthTexture;

// Reversed, so 0 is where nothing was drawn. The pixel counts from the viewport's corner.
fn load_depth(pixel: vec2u, sample_index: u32) -> f32 {
  let depth = textureLoad(depth_texture, pixel + vec2u(farol_view.viewport_origin), i32(sample_index));
  return select(1.0 - depth, depth, farol_view.depth_is_reversed != 0u);
}

// From the pixel's corner, in WebGPU's standard pattern.
fn sample_position(sample_index: u32) -> vec2f {
  if (SAMPLES == 1u) { return vec2f(0.5); }
  return vec2f((vec2u(0x5173u, 0x7531u) >> vec2u(4u * sample_index)) & vec2u(15u)) / 8.0;
}

fn depth_of(offset: vec3f) -> f32 { return (farol_view.view_from_offset * offset).z; }
