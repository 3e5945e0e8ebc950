// Morphs and skins vertices, with one thread for each vertex of each job. src/scene/pose.cpp is the CPU reference.

// One attribute of one mesh in one pose. Offsets are in 32-bit words, except those into `poses`, which are in vec4f.
// Shared with C++.
struct DeformJob {
  first_thread: u32,
  vertex_count: u32,
  stream: u32,
  components: u32,
  rest_offset: u32,
  // A table with the offset of each vertex's first displacement, and one more entry for the end. A displacement is a
  // morph target's index followed by the components.
  starts_offset: u32,
  // An influence is a joint's index and its normalised weight.
  influences_offset: u32,
  influences_per_vertex: u32,
  // Each joint has three rows of a matrix.
  joints_offset: u32,
  weights_offset: u32,
  weight_count: u32,
  output_offset: u32,
}

struct DeformJobs {
  count: u32,
  list: array<DeformJob>,
}

const POSITIONS = 0u;
const NORMALS = 1u;
const COLORS = 5u;

fn job_of(thread: u32) -> DeformJob {
  var low = 0u;
  var high = jobs.count;
  while (high - low > 1u) {
    let middle = (low + high) / 2u;
    if (jobs.list[middle].first_thread <= thread) { low = middle; } else { high = middle; }
  }
  return jobs.list[low];
}

fn source_vector(offset: u32, components: u32) -> vec4f {
  var bits = vec4u(sources[offset], sources[offset + 1u], 0u, 0u);
  if (components > 2u) { bits.z = sources[offset + 2u]; }
  if (components > 3u) { bits.w = sources[offset + 3u]; }
  return bitcast<vec4f>(bits);
}

fn morphed(job: DeformJob, vertex: u32) -> vec4f {
  var value = source_vector(job.rest_offset + vertex * job.components, job.components);
  if (job.weight_count == 0u) { return value; }
  let end = sources[job.starts_offset + vertex + 1u];
  for (var offset = sources[job.starts_offset + vertex]; offset < end; offset += 1u + job.components) {
    let index = sources[offset];
    if (index >= job.weight_count) { break; }
    let weight = poses[job.weights_offset + index / 4u][index % 4u];
    if (weight != 0.0) { value += weight * source_vector(offset + 1u, job.components); }
  }
  return value;
}

fn skinned(job: DeformJob, vertex: u32, value: vec4f) -> vec4f {
  var rows = mat3x4f();
  var has_joint = false;
  for (var i = 0u; i < job.influences_per_vertex; i++) {
    let offset = job.influences_offset + 2u * (vertex * job.influences_per_vertex + i);
    let share = bitcast<f32>(sources[offset + 1u]);
    if (share == 0.0) { continue; }
    let joint = job.joints_offset + 3u * sources[offset];
    rows += share * mat3x4f(poses[joint], poses[joint + 1u], poses[joint + 2u]);
    has_joint = true;
  }
  if (!has_joint) { return value; }
  if (job.stream == POSITIONS) { return vec4f(vec4f(value.xyz, 1.0) * rows, 1.0); }

  // Normals are transformed by the cofactor matrix. The vertex stage normalises the results.
  let cofactors = mat3x3f(cross(rows[1].xyz, rows[2].xyz), cross(rows[2].xyz, rows[0].xyz),
                          cross(rows[0].xyz, rows[1].xyz));
  let handedness = select(1.0, -1.0, dot(rows[0].xyz, cofactors[0]) < 0.0);
  if (job.stream == NORMALS) { return vec4f(value.xyz * cofactors * handedness, 0.0); }
  return vec4f(vec4f(value.xyz, 0.0) * rows, value.w * handedness);
}

@compute @workgroup_size(WORKGROUP_SIZE)
fn deform(@builtin(global_invocation_id) thread: vec3u) {
  let job = job_of(item_index(thread));
  let vertex = item_index(thread) - job.first_thread;
  if (vertex >= job.vertex_count) { return; }
  var value = skinned(job, vertex, morphed(job, vertex));
  if (job.stream == COLORS) { value = saturate(value); }
  for (var i = 0u; i < job.components; i++) { output[job.output_offset + vertex * job.components + i] = value[i]; }
}
