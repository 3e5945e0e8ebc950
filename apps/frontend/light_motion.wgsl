// Moves each light by one of 64 offsets, scaled by its range.

@group(0) @binding(0) var<storage, read_write> lights: array<FarolLightRecord>;
// xyz is the offset. w caps the range, for lights that have none.
@group(0) @binding(1) var<uniform> steps: array<vec4f, 64>;

@compute @workgroup_size(256)
fn drift(@builtin(global_invocation_id) thread: vec3u) {
  if (thread.x >= arrayLength(&lights)) { return; }
  let step = steps[thread.x % 64u];
  lights[thread.x].position += step.xyz * min(lights[thread.x].range, step.w);
}
