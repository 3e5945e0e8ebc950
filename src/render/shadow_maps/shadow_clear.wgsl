// A render pass can clear only a whole layer of the texture, so a tile is cleared by drawing over it.
@fragment
fn clear() {}
