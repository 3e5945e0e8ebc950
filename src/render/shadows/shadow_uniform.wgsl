// Shared with C++.
struct Shadows {
  // The size of a texel in the shadow maps' coordinates. It is 0 in a view without shadows.
  texel: f32,
  // Whether points and spots get one bilinear tap, and not four.
  one_tap: u32,
  // The shadow table holds records, and from this element on a word for each light's slot: its head.
  first_head: u32,
}
