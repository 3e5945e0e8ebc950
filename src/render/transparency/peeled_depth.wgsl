// What the passes around a peeled layer of glass know of it.

// An area is in pixels: its right and bottom ends, and then its left and top edges, each taken from AREA_LIMIT. So all
// four grow with the area, and all zeros is empty.
const AREA_LIMIT = 0x10000u;

// Shared with C++.
struct Peel {
  // From 1, which is the nearest. It is 0 for glass that is not peeled.
  layer: u32,
  layer_count: u32,
  // The GPU fills in these two. The second is that of the layer before, and lies within the first.
  area: vec4u,
  farther_area: vec4u,
}

fn is_empty(area: vec4u) -> bool { return area.x == 0u; }

// Whether a sample has a part in a peeled layer of glass. The others keep the depth that they were cleared to.
fn is_peeled(depth: f32) -> bool { return depth > 0.0 && depth < 1.0; }
