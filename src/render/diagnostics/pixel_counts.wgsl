// Sums what the heat map or the overdraw view left in the colour texture, with one thread for each row.

// Sums of light counts can overflow 32 bits, so the counts' low 11 bits and their other bits are summed separately.
// Shared with C++.
struct RowCounts {
  listed: vec2u,
  reaching: vec2u,
  opaque_pixels: u32,
  fallback_pixels: u32,
  longest_list: u32,
  covered_pixels: u32,
  shadings: u32,
}

@compute @workgroup_size(WORKGROUP_SIZE)
fn count_row(@builtin(global_invocation_id) thread: vec3u) {
  let y = item_index(thread);
  if (y >= frame.size.y) { return; }
  var row = RowCounts();
  for (var x = 0u; x < frame.size.x; x++) {
    let texel = textureLoad(color, vec2u(x, y), 0);
    if (texel.x == 0.0) { continue; }
    if (SHOW == SHOW_OVERDRAW) {
      row.covered_pixels++;
      row.shadings += u32(texel.x);
    } else {
      let reading = decode_lists(texel);
      row.listed += vec2u(reading.listed % 2048u, reading.listed / 2048u);
      row.reaching += vec2u(reading.reaching % 2048u, reading.reaching / 2048u);
      row.opaque_pixels++;
      row.fallback_pixels += u32(reading.fallback);
      row.longest_list = max(row.longest_list, reading.listed);
    }
  }
  rows[y] = row;
}
