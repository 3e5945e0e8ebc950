// The visibility pass traces the shadows of opaque surfaces ahead of shading, and leaves them in records of four words.
// A point's entries are the lights of its list, and then those that every point visits. A record holds:
//   x        The list's tag, by which a fragment checks that the record is for its own list.
//   y, z, w  Without MSAA, a bit for each of 96 entries whose light arrives. With MSAA, y has that for 32 entries, and z
//            and w have the low and the high bit of how many of four samples it misses.
// A pixel's texel in `visibility_heads` is its record, if one is enough. Otherwise each of its words has INDIRECT and the
// index in `visibility_pool` of the first of one sample's records, or 0 if that sample has none.

const RECORD_ENTRIES = select(96u, 32u, SAMPLES > 1u);
const INDIRECT = 0x80000000u;

// Lists do not overlap, so no two have the same middle.
fn tag_of(list: FarolList) -> u32 { return list.first + list.end; }

fn entry_count(list: FarolList) -> u32 { return list.end - list.first + farol_view.lights.always_count; }

fn slot_of_entry(list: FarolList, entry: u32) -> u32 {
  let at = list.first + entry;
  if (FAROL_FIXED_COUNT != 0u || at >= list.end) { return at - list.end; }
  return farol_lists[at];
}
