// Asks for a cell at a point that will be shaded and is not in the depth buffer.
fn farol_mark(position: vec3f, pixel: vec2f) {
  let slice = farol_slice_bit(position, pixel);
  // A neighbour has nearly always set the bit already, and a load is cheaper than an atomic write.
  if ((atomicLoad(&farol_marks[slice.x]) & slice.y) == 0u) { atomicOr(&farol_marks[slice.x], slice.y); }
}
