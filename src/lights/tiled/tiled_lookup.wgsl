fn farol_cell_label(point: FarolPoint) -> u32 { return farol_tile_index(farol_view.tiles, point.pixel); }

// A span's list is valid only between its depths. With MSAA, a centroid can lie outside the depths of all samples.
fn farol_find_list(point: FarolPoint) -> FarolList {
  if (!farol_in_viewport(point.pixel)) { return FarolList(); }
  let depth = farol_view_position(point.position).z;
  let spans = 1u + farol_view.has_depth * farol_view.shades_off_depth;
  for (var span = 0u; span < spans; span++) {
    let word = FAROL_TILE_WORDS * farol_cell_label(point) + FAROL_SPAN_WORDS * span;
    if (depth >= bitcast<f32>(farol_lists[word]) && depth <= bitcast<f32>(farol_lists[word + FAROL_SPAN_FAR])) {
      return farol_list_at(word + FAROL_SPAN_LIST);
    }
  }
  return FarolList();
}
