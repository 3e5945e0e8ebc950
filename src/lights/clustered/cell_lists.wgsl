// Fills each cell's list with the lights that touch its box, with one thread for each cell. If a list would be slower
// than the tree, or does not fit in the pool, the cell's box is emptied, and its points walk the tree themselves.

// The first walk counts the lights, and remembers its results for this many leaves. A longer list needs a second walk.
const REMEMBERED_LEAVES = 32u;
// About what a point's own walk costs, in lights tested. A cell gives up if its list exceeds this, plus an allowance
// for the lights that reach the box's centre. Long lists are the slow tail of this pass: 128 was faster than 256 or
// 512.
const WALK_COST = 128u;

fn shines_towards(slot: u32, box: Box) -> bool {
  let cone = farol_cone(slot);
  return (cone.w == 0.0) | farol_touches_cone(box.low - farol_sphere(slot).xyz, box.high - box.low, cone);
}

// A bit for each of a leaf's lights that touches the box.
fn touching_lights(leaf: u32, box: Box) -> u32 {
  let in_range = farol_lights_in_range(leaf, box.low, box.high);
  if (farol_view.lights.cones_first == 0u) { return in_range; }
  // Four at a time, so that their loads overlap.
  var in_cones = 0u;
  for (var first = 0u; first < FAROL_BRANCHES; first += 4u) {
    if (extractBits(in_range, first, 4u) == 0u) { continue; }
    let slot = leaf * FAROL_BRANCHES + first;
    in_cones |= farol_bits(vec4(shines_towards(slot, box), shines_towards(slot + 1u, box),
                                shines_towards(slot + 2u, box), shines_towards(slot + 3u, box))) << first;
  }
  return in_range & in_cones;
}

// Appends the slots of a leaf's `touching` lights. Returns the word after the last one written.
fn write_slots(first_word: u32, leaf: u32, touching: u32) -> u32 {
  var word = first_word;
  for (var bits = touching; bits != 0u; bits &= bits - 1u) {
    farol_lists[word] = leaf * FAROL_BRANCHES + firstTrailingBit(bits);
    word++;
  }
  return word;
}

fn make_list(box: Box) -> FarolList {
  var remembered: array<u32, REMEMBERED_LEAVES>;
  var leaves = 0u;
  var count = 0u;
  var allowed = WALK_COST;
  var walk = farol_start_walk();
  var rest = walk;
  loop {
    let leaf = farol_next_leaf(&walk, box.low, box.high);
    if (leaf == FAROL_NO_LEAF) { break; }
    let touching = touching_lights(leaf, box);
    if (touching == 0u) { continue; }
    count += countOneBits(touching);
    // Nearly all lists are short, and skip the work of computing the allowance.
    if (count > WALK_COST / 2u) {
      let middle = 0.5 * (box.low + box.high);
      allowed += 3u * countOneBits(touching & farol_lights_in_range(leaf, middle, middle));
    }
    if (count > min(allowed, farol_view.longest_list)) { return FarolList(); }
    if (leaves < REMEMBERED_LEAVES) {
      remembered[leaves] = (leaf << 8u) | touching;
      leaves++;
      rest = walk;
    }
  }

  let list = reserve(count);
  if (!list.found) { return list; }
  var word = list.first;
  for (var i = 0u; i < leaves; i++) { word = write_slots(word, remembered[i] >> 8u, remembered[i] & 0xFFu); }
  while (word < list.end) {
    let leaf = farol_next_leaf(&rest, box.low, box.high);
    if (leaf == FAROL_NO_LEAF) { break; }
    let touching = touching_lights(leaf, box);
    // The two walks may round differently, and this one must not write into the next list.
    if (word + countOneBits(touching) > list.end) { return FarolList(); }
    word = write_slots(word, leaf, touching);
  }
  return FarolList(list.first, word, true);
}

@compute @workgroup_size(WORKGROUP_SIZE)
fn fill_lists(@builtin(global_invocation_id) thread: vec3u) {
  let tiles = farol_view.tiles;
  let item = item_index(thread);
  let tile_items = tiles.blocks_across * ((tiles.count.y + 7u) / 8u) * 64u;
  var cell = fitted_tile_count() + item - tile_items;
  if (item < tile_items) {
    let tile = tile_of_item(item);
    if (any(tile >= tiles.count)) { return; }
    cell = tile.y * tiles.count.x + tile.x;
  } else if (item - tile_items >= atomicLoad(&cursors.cells) || cell >= farol_view.cell_capacity) {
    return;
  }

  let at = cell * FAROL_CELL_WORDS;
  let box = Box(farol_load_corner(at), farol_load_corner(at + FAROL_CELL_HIGH));
  if (box.low.x > box.high.x) { return; }
  let list = make_list(box);
  if (!list.found) { store_box(cell, EMPTY_BOX); }
  farol_lists[at + FAROL_CELL_FIRST] = list.first;
  farol_lists[at + FAROL_CELL_LAST_WORD] |= list.end - list.first;
}
