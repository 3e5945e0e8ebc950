// Writes the visibility records, in two kernels. The first has a thread for each pixel, and finishes those for which one
// record is enough. For the others it leaves a job in the place of each record, so that they do not hold up their
// neighbours. The second kernel has a thread for each place in the pool.

// A job's words are these bits, above its sample and the number of its record; its pixel; and its list's first and end.
const JOB = 0x80000000u;
const JOB_IS_GROUP = 0x40000000u;

fn farol_on_light(light: FarolLight) {}

// Whether a light's range and cone may hold a point within `radius` of a position.
fn may_reach(slot: u32, position: vec3f, radius: f32) -> bool {
  let sphere = farol_sphere(slot);
  if (sphere.w < 0.0) { return true; }
  let to_light = sphere.xyz - position;
  let distance = length(to_light);
  let gap = distance - radius;
  if (gap <= 0.0) { return true; }
  if (gap * gap * sphere.w >= 1.0) { return false; }
  if (farol_view.lights.cones_first == 0u) { return true; }
  let cone = farol_cone(slot);
  return cone.w == 0.0 || length(to_light / distance + cone.xyz) <= sqrt(cone.w) + radius / gap;
}

fn trace_record(seen: DepthReceiver, list: FarolList, first_entry: u32) -> vec4u {
  receiver = seen.receiver;
  let position = frame.eye + receiver.offset;
  let radius = seen.radius + farol_rounding_at(position);
  let count = min(entry_count(list) - first_entry, RECORD_ENTRIES);
  var words = vec3u();
  for (var first = 0u; first < count; first += 32u) {
    // The rays come after all that needs none, so that threads do not wait for each other's at every light.
    var bits = vec3u();
    var unsure = 0u;
    for (var i = 0u; i < min(count - first, 32u); i++) {
      let slot = slot_of_entry(list, first_entry + first + i);
      if (!may_reach(slot, position, radius)) { continue; }
      let known = shadow_without_rays(light_from_receiver(slot), false);
      bits.x |= u32(known == MAP_LIT) << i;
      unsure |= u32(known == MAP_UNSURE) << i;
    }
    for (; unsure != 0u; unsure &= unsure - 1u) {
      let i = firstTrailingBit(unsure);
      let reaching = rays_reaching(light_from_receiver(slot_of_entry(list, first_entry + first + i)), false);
      let missed = countOneBits(receiver.rays ^ reaching);
      bits |= vec3u(u32(reaching != 0u), missed & 1u, (missed >> 1u) & 1u) << vec3u(i);
    }
    words = select(select(words, bits.xxx, vec3u(first) == vec3u(0u, 32u, 64u)), bits, SAMPLES > 1u);
  }
  return vec4u(tag_of(list), words);
}

fn list_at(pixel: vec2u, offset: vec3f) -> FarolList {
  return farol_list_for(FarolPoint(frame.eye + offset, vec2f(pixel) + 0.5, FAROL_ON_DEPTH, 0xFFFFFFFFu));
}

// Returns the sample's word of the head.
fn leave_jobs(pixel: vec2u, sample_index: u32, list: FarolList, flags: u32) -> u32 {
  let capacity = arrayLength(&visibility_pool);
  let count = max((entry_count(list) + RECORD_ENTRIES - 1u) / RECORD_ENTRIES, 1u);
  // The first tests keep the cursor from wrapping around.
  if (!list.found || count > MAX_RECORDS || atomicLoad(&pool_cursor) >= capacity) { return INDIRECT; }
  let first = 1u + atomicAdd(&pool_cursor, count);
  for (var i = 0u; i < count && first + i < capacity; i++) {
    visibility_pool[first + i] = vec4u(JOB | flags | (i << 2u) | sample_index, pixel.x | (pixel.y << 16u), list.first, list.end);
  }
  return INDIRECT | select(0u, first, first + count <= capacity);
}

fn head_of(pixel: vec2u) -> vec4u {
  var head = vec4u(INDIRECT);
  if (textureLoad(prepass_depth, pixel, 0) > 0.0) {
    let seen = receiver_at(pixel, 0u, true);
    if (seen.receiver.rays == ALL_SAMPLES) {
      let list = list_at(pixel, seen.receiver.offset);
      if (list.found && entry_count(list) <= RECORD_ENTRIES) { return trace_record(seen, list, 0u); }
      return vec4u(leave_jobs(pixel, 0u, list, JOB_IS_GROUP));
    }
  }
  for (var i = 0u; SAMPLES > 1u && i < SAMPLES; i++) {
    let depth = textureLoad(prepass_depth, pixel, i32(i));
    if (depth == 0.0) { continue; }
    head[i] = leave_jobs(pixel, i, list_at(pixel, farol_unproject(vec2f(pixel) + sample_position(i), depth)), 0u);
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
  if (index > min(atomicLoad(&pool_cursor), arrayLength(&visibility_pool) - 1u)) { return; }
  let job = visibility_pool[index];
  if ((job.x & JOB) == 0u) { return; }
  let seen = receiver_at(vec2u(job.y & 0xFFFFu, job.y >> 16u), job.x & 3u, (job.x & JOB_IS_GROUP) != 0u);
  visibility_pool[index] = trace_record(seen, FarolList(job.z, job.w, true), ((job.x >> 2u) & 0xFFFFu) * RECORD_ENTRIES);
}
