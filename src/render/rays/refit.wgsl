// Fits a posed mesh's tree to its vertices, with one workgroup for each mesh: first the quads, and then the nodes, a
// level at a time from the deepest.

// Shared with C++.
struct RefitJob {
  first_node: u32,
  first_quad: u32,
  quad_count: u32,
  // From this vector of the BVH on are the four vertices of each quad. Then comes a word for each level, which says
  // where it starts in a list of the nodes by level, one more for the list's end, and that list.
  order: u32,
  level_count: u32,
  first_vertex: u32,
}

const THREADS = 256u;
const FAR = 3e38;

fn word_at(index: u32) -> u32 { return bvh[index / 4u][index % 4u]; }

fn gather_quad(block: u32, vertices: vec4u) {
  for (var axis = 0u; axis < 3u; axis++) {
    let at = 3u * vertices + axis;
    bvh[block * BVH_BLOCK_VECTORS + axis] =
        bitcast<vec4u>(vec4f(positions[at.x], positions[at.y], positions[at.z], positions[at.w]));
  }
}

fn least_of_rows(rows: mat3x4f) -> vec3f {
  let columns = transpose(rows);
  return min(min(columns[0], columns[1]), min(columns[2], columns[3]));
}

// Its lowest corner and its highest.
fn box_of(link: u32) -> mat2x3f {
  if (link == 0u) { return mat2x3f(vec3f(FAR), vec3f(-FAR)); }
  let at = (link & BVH_LINK_BLOCK) * BVH_BLOCK_VECTORS;
  let rows = mat3x4f(bitcast<vec4f>(bvh[at]), bitcast<vec4f>(bvh[at + 1u]), bitcast<vec4f>(bvh[at + 2u]));
  if ((link & BVH_QUAD_LINK) != 0u) { return mat2x3f(least_of_rows(rows), -least_of_rows(rows * -1.0)); }
  return mat2x3f(rows[0].xyz, rows[0].xyz + vec3f(rows[0].w, rows[1].w, rows[2].w));
}

fn fit_node(block: u32) {
  let at = block * BVH_BLOCK_VECTORS;
  let links = bvh[at + BVH_TAIL];
  var boxes = array(box_of(links.x), box_of(links.y), box_of(links.z), box_of(links.w));
  let low = min(min(boxes[0][0], boxes[1][0]), min(boxes[2][0], boxes[3][0]));
  let high = max(max(boxes[0][1], boxes[1][1]), max(boxes[2][1], boxes[3][1]));
  let size = high - low;
  let margin = BVH_SIDE_MARGIN * max(max(size.x, size.y), max(size.z, 1e-20)) +
               BVH_COORDINATE_MARGIN * max(abs(low), abs(high));
  let origin = low - margin;
  let extent = size + 2.0 * margin;
  var lows = vec3u();
  var highs = vec3u();
  for (var child = 0u; child < 4u; child++) {
    let low_steps = (min(boxes[child][0], origin + extent) - margin - origin) / extent * 255.0 - BVH_STEP_MARGIN;
    let high_steps = (max(boxes[child][1], origin) + margin - origin) / extent * 255.0 + (1.0 + BVH_STEP_MARGIN);
    lows |= vec3u(clamp(low_steps, vec3f(), vec3f(255.0))) << vec3u(8u * child);
    highs |= vec3u(clamp(high_steps, vec3f(), vec3f(255.0))) << vec3u(8u * child);
  }
  bvh[at] = bitcast<vec4u>(vec4f(origin, extent.x));
  bvh[at + 1u] = vec4u(lows, bitcast<u32>(extent.y));
  bvh[at + 2u] = vec4u(highs, bitcast<u32>(extent.z));
}

@compute @workgroup_size(THREADS)
fn refit(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) thread: u32) {
  let job = jobs[group.x];
  for (var quad = thread; quad < job.quad_count; quad += THREADS) {
    gather_quad(job.first_quad + quad, bvh[job.order + quad] + job.first_vertex);
  }
  let level_starts = 4u * (job.order + job.quad_count);
  let nodes_by_level = level_starts + job.level_count + 1u;
  for (var level = job.level_count; level > 0u; level--) {
    storageBarrier();
    let end = word_at(level_starts + level);
    for (var i = word_at(level_starts + level - 1u) + thread; i < end; i += THREADS) {
      fit_node(job.first_node + word_at(nodes_by_level + i));
    }
  }
}
