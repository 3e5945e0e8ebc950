fn farol_cell_label(point: FarolPoint) -> u32 { return farol_tile_index(farol_view.tiles, point.pixel); }

// A layer's list counts only between its depths: with MSAA, a centroid can lie outside those of all samples.
fn farol_find_list(point: FarolPoint) -> FarolList {
  if (!farol_in_viewport(point.pixel)) { return FarolList(); }
  let depth = farol_view_position(point.position).z;
  let layers = 1u + farol_view.has_depth * farol_view.shades_off_depth;
  for (var layer = 0u; layer < layers; layer++) {
    let word = 8u * farol_cell_label(point) + 4u * layer;
    if (depth >= bitcast<f32>(farol_lists[word]) && depth <= bitcast<f32>(farol_lists[word + 1u])) {
      return farol_list_at(word + 2u);
    }
  }
  return FarolList();
}
