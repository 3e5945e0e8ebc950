// A dispatch holds 65,535 workgroups a dimension, so a long run of items comes in rows.
fn item_index(thread: vec3u) -> u32 {
  return thread.y * ITEMS_PER_ROW + thread.x;
}
