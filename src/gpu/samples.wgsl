// From the pixel's corner, in WebGPU's standard pattern.
fn sample_position(sample_index: u32) -> vec2f {
  if (SAMPLES == 1u) { return vec2f(0.5); }
  return vec2f((vec2u(0x5173u, 0x7531u) >> vec2u(4u * sample_index)) & vec2u(15u)) / 8.0;
}
