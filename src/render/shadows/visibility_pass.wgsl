// Writes the visibility records, in two kernels. The first has a thread for each pixel, and finishes those for which
// one record is enough. For the others it leaves a job in the place of each record, so that they do not hold up their
// neighbours. The second kernel has a thread for each place in the pool.

// Whether a point that gets no records gets its mean visibility, for surface shaders that cannot trace.
override AVERAGES_LEFTOVERS = false;

// A job's first word has this bit and CONTINUED, above three bytes: its count of entries, the number of its record
// and its sample. Then come its pixel, its source and, if it is one of several, its `lamps_lux`.
const JOB = 0x80000000u;

// Goes through a point's entries, a record at a time.
struct RecordWalk {
  list: FarolList,
  count: u32,
  tree: FarolWalk,
}

// After the last, the result has no entries.
fn next_record(walk: ptr<function, RecordWalk>, radius: f32) -> Entries {
  let list = (*walk).list;
  let first = (*walk).count * RECORD_ENTRIES;
  let is_searched = !list.found && farol_view.lights.first_leaf != 0u;
  let total = select(farol_view.lights.light_count, entry_count(list), list.found || is_searched);
  let left = total - min(first, total);
  var entries = Entries(select(OF_SLOTS, list.first, list.found), first, min(left, RECORD_ENTRIES));
  let low = frame.eye + receiver.offset - radius;
  let high = frame.eye + receiver.offset + radius;
  // naga cannot pass a pointer to a member.
  var tree = (*walk).tree;
  while (is_searched && entries.count == 0u) {
    let leaf = farol_next_leaf(&tree, low, high);
    if (leaf == FAROL_NO_LEAF) { break; }
    let in_range = farol_lights_in_range(leaf, low, high);
    if (in_range == 0u) { continue; }
    entries.source = OF_SLOTS | ((leaf * FAROL_BRANCHES + firstTrailingBit(in_range) - first) % OF_SLOTS);
    entries.count = 1u + firstLeadingBit(in_range) - firstTrailingBit(in_range);
  }
  (*walk).tree = tree;
  (*walk).count += u32(entries.count > 0u);
  return entries;
}

// Returns at least 1. If there are several, it also weighs the lights, which each of them needs.
fn count_records(list: FarolList, radius: f32) -> u32 {
  weighed_lux = vec2f();
  if (list.found && entry_count(list) <= RECORD_ENTRIES) { return 1u; }
  var walk = RecordWalk(list, 0u, farol_start_walk());
  while (walk.count <= MAX_RECORDS) {
    let entries = next_record(&walk, radius);
    if (entries.count == 0u) { break; }
    if (may_have_faint_lamps()) { guess_entries(entries, radius, false); }
  }
  return max(walk.count, 1u);
}

// Returns the sample's word of the head.
fn leave_jobs(pixel: vec2u, sample_index: u32, list: FarolList, radius: f32) -> u32 {
  let capacity = arrayLength(&visibility_pool);
  let count = count_records(list, radius);
  var first = capacity;
  // The second test keeps the cursor from wrapping around.
  if (count <= MAX_RECORDS && atomicLoad(&pool_use.cursor) < AVERAGED) {
    first = 1u + atomicAdd(&pool_use.cursor, count);
  } else {
    atomicStore(&pool_use.has_unrecordable_points, 1u);
  }
  var walk = RecordWalk(list, 0u, farol_start_walk());
  for (var i = 0u; i < count && first + i < capacity; i++) {
    let entries = next_record(&walk, radius);
    let bytes = (entries.count << 16u) | (i << 8u) | sample_index;
    visibility_pool[first + i] = vec4u(JOB | select(0u, CONTINUED, i + 1u < count) | bytes, pixel.x | (pixel.y << 16u),
                                       entries.source, bitcast<u32>(select(0.0, lamps_lux(), count > 1u)));
  }
  if (first + count <= capacity) { return INDIRECT | first; }
  if (!AVERAGES_LEFTOVERS) { return INDIRECT; }
  return INDIRECT | AVERAGED | pack2x16unorm(vec2f(mean_visibility(list), 0.0));
}

fn head_of(pixel: vec2u) -> vec4u {
  var head = vec4u(INDIRECT);
  for (var left = samples_with_depth(pixel); left != 0u;) {
    let sample_index = firstTrailingBit(left);
    let seen = receiver_at(pixel, sample_index);
    receiver = seen.receiver;
    let list = farol_list_for(FarolPoint(frame.eye + receiver.offset, vec2f(pixel) + 0.5, FAROL_ON_DEPTH, 0xFFFFFFFFu));
    if (receiver.rays == ALL_SAMPLES && list.found && entry_count(list) <= RECORD_ENTRIES) {
      let entries = Entries(list.first, 0u, entry_count(list));
      return vec4u(list.first, finish_record(entries, guess_entries(entries, seen.radius, false)));
    }
    let word = leave_jobs(pixel, sample_index, list, seen.radius);
    head = select(head, vec4u(word), (vec4u(left & seen.samples) & vec4u(1u, 2u, 4u, 8u)) != vec4u());
    left &= ~seen.samples;
  }
  return head;
}

@compute @workgroup_size(8, 8)
fn trace_pixels(@builtin(global_invocation_id) thread: vec3u) {
  let pixel = vec2u(thread.x, rows.x + thread.y);
  if (pixel.x < frame.size.x && pixel.y < rows.y) { textureStore(visibility_heads, pixel, head_of(pixel)); }
}

@compute @workgroup_size(WORKGROUP_SIZE)
fn trace_jobs(@builtin(global_invocation_id) thread: vec3u) {
  let index = 1u + item_index(thread);
  let cursor = atomicLoad(&pool_use.cursor);
  if (index == 1u) { atomicMax(&pool_use.most_wanted, 1u + cursor); }
  if (index > min(cursor, arrayLength(&visibility_pool) - 1u)) { return; }
  let job = visibility_pool[index];
  if ((job.x & JOB) == 0u) { return; }
  let bytes = (vec3u(job.x) >> vec3u(0u, 8u, 16u)) & vec3u(255u);
  let seen = receiver_at(vec2u(job.y & 0xFFFFu, job.y >> 16u), bytes.x);
  receiver = seen.receiver;
  weighed_lux = vec2f(bitcast<f32>(job.w));
  let entries = Entries(job.z, bytes.y * RECORD_ENTRIES, bytes.z);
  let guessed = guess_entries(entries, seen.radius, bytes.y > 0u || (job.x & CONTINUED) != 0u);
  visibility_pool[index] = vec4u(job.z | (job.x & CONTINUED), finish_record(entries, guessed));
}
