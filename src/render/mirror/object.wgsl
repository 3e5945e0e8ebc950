// Shared with C++.
struct Object {
  world_from_mesh_rows: mat3x4f,
  layers: u32,
  // -1 if the transform mirrors.
  handedness: f32,
  // The place of its material in that material's page.
  material: u32,
}
