// The visibility pass traces the shadows of opaque surfaces ahead of shading, and leaves them in records of four words.
// A point's entries are the lights that every point visits, and then those of its list. A record holds:
//   x        Its source, with CONTINUED if the next record in the pool is the same point's. The source is the list's
//            first word. A point without a list has a record for each run of slots that its walk of the lights' tree
//            finds, whose source is OF_SLOTS above the difference between its slots and its entries.
//   y, z, w  Without MSAA, a bit for each of 96 entries whose light arrives. With MSAA, y has that for 32 entries, and
//            z and w have the low and the high bit of how many of four samples it misses.
// A pixel's texel in `visibility_heads` is its record, if one is enough. Otherwise each of its words stands for a
// sample, and has INDIRECT above the index in `visibility_pool` of the sample's first record. If the sample has none,
// that is 0, or AVERAGED above the share of all its light that arrives, in 16 bits.

const RECORD_ENTRIES = select(96u, 32u, SAMPLES > 1u);
const INDIRECT = 0x80000000u;
const CONTINUED = 0x40000000u;
const OF_SLOTS = 0x20000000u;
const AVERAGED = 0x40000000u;

fn slot_of_entry(source: u32, entry: u32) -> u32 {
  if (FAROL_FIXED_COUNT != 0u) { return entry; }
  let always_count = farol_view.lights.always_count;
  let is_listed = (source < OF_SLOTS) & (entry >= always_count);
  let listed = farol_lists[select(0u, source + entry - always_count, is_listed)];
  return select(select(entry, (source + entry) % OF_SLOTS, source >= OF_SLOTS), listed, is_listed);
}
