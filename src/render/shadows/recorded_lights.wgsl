// Shades with the visibility records, and so skips the lights that do not arrive.

struct Records {
  first: vec4u,
  // Where the first is in the pool, if it is there.
  pool_index: u32,
}

// Set while a recorded light is being shaded.
var<private> is_visibility_recorded: bool;
var<private> recorded_visibility: f32;

fn records_of_sample(head: vec4u, sample_index: u32) -> Records {
  let index = head[sample_index] & ~INDIRECT;
  if (index == 0u) { return Records(head, 0u); }
  return Records(visibility_pool[index], index);
}

// Calls `farol_on_light` as `farol_visit` does, for the lights that arrive.
fn visit_recorded(position: vec3f, layers: u32, list: FarolList, records: Records) {
  if (layers == 0u) { return; }
  is_visibility_recorded = true;
  recorded_visibility = 1.0;
  var record = records.first;
  var first_entry = 0u;
  loop {
    for (var bits = record.y; bits != 0u; bits &= bits - 1u) {
      let bit = firstTrailingBit(bits);
      if (SAMPLES > 1u) { recorded_visibility = 1.0 - 0.25 * f32(((record.z >> bit) & 1u) + 2u * ((record.w >> bit) & 1u)); }
      farol_test_light(farol_candidate(slot_of_entry(list, first_entry + bit), true), position, layers);
    }
    first_entry += 32u;
    if (first_entry >= entry_count(list)) { break; }
    record = record.xzww;
    if (first_entry % RECORD_ENTRIES == 0u) { record = visibility_pool[records.pool_index + first_entry / RECORD_ENTRIES]; }
  }
}
