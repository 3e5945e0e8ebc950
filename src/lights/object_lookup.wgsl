fn farol_cell_label(point: FarolPoint) -> u32 { return point.instance; }

fn farol_find_list(point: FarolPoint) -> FarolList {
  if (point.instance >= farol_view.pool_first / 2u) { return FarolList(); }
  return farol_list_at(2u * point.instance);
}
