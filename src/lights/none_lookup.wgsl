fn farol_cell_label(point: FarolPoint) -> u32 { return 0u; }
fn farol_find_list(point: FarolPoint) -> FarolList { return FarolList(); }
