// Morphs and skins vertices, a thread for each vertex of each job. src/scene/pose.cpp is its reference.

// One attribute of one mesh in one pose. Places count 32-bit words, except those in `poses`, which count its elements.
// Shared with C++.
struct DeformJob {
  first_thread: u32,
  vertex_count: u32,
  stream: u32,
  components: u32,
  rest_place: u32,
  // For each vertex and one more, the place of its first displacement: a target's index, and then the components.
  starts_place: u32,
  // Each is a joint and its share.
  influences_place: u32,
  influences_per_vertex: u32,
  // Three rows a joint.
  joints_place: u32,
  weights_place: u32,
  weight_count: u32,
  output_place: u32,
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

fn source_vector(place: u32, components: u32) -> vec4f {
  var bits = vec4u(sources[place], sources[place + 1u], 0u, 0u);
  if (components > 2u) { bits.z = sources[place + 2u]; }
  if (components > 3u) { bits.w = sources[place + 3u]; }
  return bitcast<vec4f>(bits);
}

fn morphed(job: DeformJob, vertex: u32) -> vec4f {
  var value = source_vector(job.rest_place + vertex * job.components, job.components);
  if (job.weight_count == 0u) { return value; }
  let end = sources[job.starts_place + vertex + 1u];
  for (var place = sources[job.starts_place + vertex]; place < end; place += 1u + job.components) {
    let index = sources[place];
    if (index >= job.weight_count) { break; }
    let weight = poses[job.weights_place + index / 4u][index % 4u];
    if (weight != 0.0) { value += weight * source_vector(place + 1u, job.components); }
  }
  return value;
}

fn skinned(job: DeformJob, vertex: u32, value: vec4f) -> vec4f {
  var rows = mat3x4f();
  var has_joint = false;
  for (var i = 0u; i < job.influences_per_vertex; i++) {
    let place = job.influences_place + 2u * (vertex * job.influences_per_vertex + i);
    let share = bitcast<f32>(sources[place + 1u]);
    if (share == 0.0) { continue; }
    let joint = job.joints_place + 3u * sources[place];
    rows += share * mat3x4f(poses[joint], poses[joint + 1u], poses[joint + 2u]);
    has_joint = true;
  }
  if (!has_joint) { return value; }
  if (job.stream == POSITIONS) { return vec4f(vec4f(value.xyz, 1.0) * rows, 1.0); }

  // The vertex stage brings directions to unit length.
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
  for (var i = 0u; i < job.components; i++) { output[job.output_place + vertex * job.components + i] = value[i]; }
}
