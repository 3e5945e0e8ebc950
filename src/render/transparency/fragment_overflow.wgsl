// Mends a band in which a pixel had too many fragments, or all of them too little room, so that the nearest still win:
//   1. `count_lengths` and `reserve_scratch` find the longest length that all lists can have at once.
//   2. The surfaces are drawn again, and each pixel with more selects so many of its nearest fragments, and one more.
//   3. `keep_tail_nearness` notes that last one, and empties the lists.
//   4. The surfaces are listed again. Those no nearer than that one are the pixel's tail, and only their sum is kept.
// No result depends on the order in which fragments arrive.

// Nearly always there is nothing to do, and few threads find that out sooner than many.
// Shared with C++.
const OVERFLOW_THREADS = 16384u;

fn has_overflowed() -> bool { return atomicLoad(&filled_lists[OVERFLOW_WORD]) != 0u; }

@compute @workgroup_size(WORKGROUP_SIZE)
fn count_lengths(@builtin(global_invocation_id) thread: vec3u) {
  if (!has_overflowed()) { return; }
  for (var pixel = thread.x; pixel < band_pixel_count(); pixel += OVERFLOW_THREADS) {
    let length = min(atomicLoad(&filled_lists[length_word(pixel)]), LONGEST_FRAGMENT_LIST);
    atomicAdd(&filled_lists[HISTOGRAM_WORD + length], 1u);
  }
}

fn longest_length_that_fits() -> u32 {
  var longer_lists = band_pixel_count();
  var room = fragment_layout.fragment_capacity;
  for (var length = 0u; length < LONGEST_FRAGMENT_LIST; length++) {
    longer_lists -= atomicLoad(&filled_lists[HISTOGRAM_WORD + length]);
    if (longer_lists > room) { return length; }
    room -= longer_lists;
  }
  return LONGEST_FRAGMENT_LIST;
}

// The scratch words take the place of the fragments, each of which has several words. A pixel's length and head then
// say where its own lie.
@compute @workgroup_size(WORKGROUP_SIZE)
fn reserve_scratch(@builtin(global_invocation_id) thread: vec3u) {
  if (thread.x == 0u) { listing_round = select(LIST_NOTHING, SELECT_NEAREST, has_overflowed()); }
  if (!has_overflowed()) { return; }
  let longest = longest_length_that_fits();
  for (var pixel = thread.x; pixel < band_pixel_count(); pixel += OVERFLOW_THREADS) {
    let count = select(0u, longest + 1u, atomicLoad(&filled_lists[length_word(pixel)]) > longest);
    let first = fragment_layout.first_fragment_word + atomicAdd(&filled_lists[SCRATCH_CURSOR_WORD], count);
    for (var word = first; word < first + count; word++) { atomicStore(&filled_lists[word], 0u); }
    atomicStore(&filled_lists[length_word(pixel)], count);
    atomicStore(&filled_lists[head_word(pixel)], first);
  }
}

@compute @workgroup_size(WORKGROUP_SIZE)
fn keep_tail_nearness(@builtin(global_invocation_id) thread: vec3u) {
  if (!has_overflowed()) { return; }
  if (thread.x == 0u) {
    listing_round = LIST_NEAREST;
    atomicStore(&filled_lists[FRAGMENT_COUNT_WORD], 0u);
  }
  for (var pixel = thread.x; pixel < band_pixel_count(); pixel += OVERFLOW_THREADS) {
    let count = atomicExchange(&filled_lists[length_word(pixel)], 0u);
    let first = atomicExchange(&filled_lists[head_word(pixel)], 0u);
    var tail_nearness = 0u;
    if (count > 0u) { tail_nearness = atomicLoad(&filled_lists[first + count - 1u]); }
    atomicStore(&filled_lists[tail_nearness_word(pixel)], tail_nearness);
    atomicStore(&filled_lists[tail_density_word(pixel)], 0u);
  }
}
