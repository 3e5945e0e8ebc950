// Shared with C++.
struct Shadows {
  // The size of a texel in the shadow maps' coordinates. It is 0 in a view without shadows.
  texel: f32,
  // Whether point and spot lights get one bilinear tap instead of four.
  one_tap: u32,
  // The shadow table holds records and, from this element on, one word for each light's slot: the head that shadow_of
  // decodes.
  first_head: u32,
}
