// A pass can clear only a whole layer, so a tile is cleared by drawing.
@fragment
fn clear() {}
