// Reads the table entry that `store_list` wrote: an offset and a count.
fn farol_list_at(word: u32) -> FarolList {
  let first = farol_lists[word];
  if (first == FAROL_NO_ROOM) { return FarolList(); }
  return FarolList(first, first + farol_lists[word + 1u], true);
}
