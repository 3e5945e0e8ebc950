fn farol_cell_label(point: FarolPoint) -> u32 { return point.instance; }

// Each instance has a cell: its box, and its list. A triangle seen edge-on can be shaded at a point outside its box.
fn farol_find_list(point: FarolPoint) -> FarolList {
  if (point.instance >= farol_view.cell_capacity) { return FarolList(); }
  let cell = farol_load_cell(point.instance);
  if (!farol_holds(cell, point.position)) { return FarolList(); }
  return FarolList(cell.first, cell.first + cell.last_word, true);
}
