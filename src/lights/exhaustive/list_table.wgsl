// Reads a table's (offset, count).
fn farol_list_at(word: u32) -> FarolList {
  let first = farol_lists[word];
  if (first == FAROL_NO_ROOM) { return FarolList(); }
  return FarolList(first, first + farol_lists[word + 1u], true);
}
