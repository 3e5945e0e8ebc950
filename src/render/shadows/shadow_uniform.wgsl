// Shared with C++.
struct Shadows {
  // The box around everything that casts a shadow.
  casters_centre: vec3f,
  casters_diagonal: f32,
  // Whether the view has visibility records.
  has_records: u32,
  // The element of the shadow table at which the slots' heads start. It is 0 in a view without maps.
  first_head: u32,
  // The size of a texel in the shadow maps' coordinates.
  texel: f32,
}
