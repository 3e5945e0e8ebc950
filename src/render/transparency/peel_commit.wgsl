// Two draws over the area of a layer of glass. Each has two triangles.

fn corner_of(area: vec4u, vertex: u32) -> vec4f {
  let corner = vertex % 3u + vertex / 3u;
  let pixel = select(AREA_LIMIT - area.zw, area.xy, vec2((corner & 1u) != 0u, corner >= 2u));
  let share = select(vec2f(pixel) / vec2f(frame.size), vec2f(), is_empty(area));
  return vec4f(2.0 * share.x - 1.0, 1.0 - 2.0 * share.y, 1.0, 1.0);
}

// Sets the peeled depth back to 1 where the last layer was, which is less work than clearing all of it.
@vertex
fn farther_area(@builtin(vertex_index) vertex: u32) -> @builtin(position) vec4f {
  return corner_of(peel.farther_area, vertex);
}

@fragment
fn reset() {}

@vertex
fn own_area(@builtin(vertex_index) vertex: u32) -> @builtin(position) vec4f { return corner_of(peel.area, vertex); }

// Puts the layer into the view's depth buffer.
@fragment
fn commit(@builtin(position) pixel: vec4f, @builtin(sample_index) sample_index: u32) -> @builtin(frag_depth) f32 {
  let depth = textureLoad(peeled_depth, vec2u(pixel.xy), i32(sample_index));
  if (!is_peeled(depth)) { discard; }
  return depth;
}
