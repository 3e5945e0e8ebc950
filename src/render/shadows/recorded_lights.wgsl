// Shades with the visibility records, and so skips the lights that do not arrive.

struct Records {
  are_found: bool,
  first: vec4u,
  // Where the first is in the pool, if it is there.
  pool_index: u32,
  // What stands in if there are none.
  mean_visibility: f32,
}

// Set while a recorded light is being shaded.
var<private> is_visibility_recorded: bool;
var<private> recorded_visibility: f32;

// `word` is a sample's, from a head that is INDIRECT.
fn records_of_sample(word: u32) -> Records {
  let index = word & ~INDIRECT;
  if (index == 0u || index >= AVERAGED) { return Records(false, vec4u(), 0u, unpack2x16unorm(word).x); }
  return Records(true, visibility_pool[index], index, 0.0);
}

fn visibility_in(record: vec4u, bit: u32) -> f32 {
  if (SAMPLES == 1u) { return 1.0; }
  return 1.0 - 0.25 * f32(((record.z >> bit) & 1u) + 2u * ((record.w >> bit) & 1u));
}

// Calls `farol_on_light` as `farol_visit` does, for the lights that arrive.
fn visit_recorded(position: vec3f, layers: u32, records: Records) {
  if (layers == 0u) { return; }
  is_visibility_recorded = true;
  var record = records.first;
  var first_entry = 0u;
  loop {
    // Two at a time, as in `farol_visit`.
    for (var bits = record.y; bits != 0u; bits &= bits - 1u) {
      let first_bit = firstTrailingBit(bits);
      bits &= bits - 1u;
      let second_bit = select(firstTrailingBit(bits), first_bit, bits == 0u);
      let first = farol_candidate(slot_of_entry(record.x & ~CONTINUED, first_entry + first_bit), true);
      let second = farol_candidate(slot_of_entry(record.x & ~CONTINUED, first_entry + second_bit), true);
      recorded_visibility = visibility_in(record, first_bit);
      farol_test_light(first, position, layers);
      recorded_visibility = visibility_in(record, second_bit);
      if (bits != 0u) { farol_test_light(second, position, layers); }
    }
    first_entry += 32u;
    record = select(vec4u(record.xzw, 0u), vec4u(record.x, vec3u()), SAMPLES > 1u);
    if ((record.y | record.z | (record.x & CONTINUED)) == 0u) { break; }
    if (first_entry % RECORD_ENTRIES == 0u) {
      record = visibility_pool[records.pool_index + first_entry / RECORD_ENTRIES];
    }
  }
}
