fn farol_cell_label(point: FarolPoint) -> u32 {
  let tiles = farol_view.tiles;
  let slice = farol_slice_at(farol_view_position(point.position).z);
  return slice * tiles.count.x * tiles.count.y + farol_tile_index(tiles, point.pixel);
}

fn farol_find_list(point: FarolPoint) -> FarolList {
  let depth = farol_view_position(point.position).z;
  if (depth < farol_view.slices.near_depth || depth > farol_view.slices.far_depth || !farol_in_viewport(point.pixel)) {
    return FarolList();
  }
  return farol_list_at(2u * farol_cell_label(point));
}
