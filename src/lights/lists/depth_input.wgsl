// Returns reversed depth, which is 0 where nothing was drawn. `pixel` is relative to the viewport's corner.
fn load_depth(pixel: vec2u, sample_index: u32) -> f32 {
  let depth = textureLoad(depth_texture, pixel + vec2u(farol_view.viewport_origin), i32(sample_index));
  return select(1.0 - depth, depth, farol_view.depth_is_reversed != 0u);
}

fn depth_of(offset: vec3f) -> f32 { return (farol_view.view_from_offset * offset).z; }
