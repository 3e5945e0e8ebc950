// Like the picture, each level of the backdrop takes up the corner of its texture, which a larger view may have grown.

fn size_at_level(size: vec2u, level: u32) -> vec2u { return max(size >> vec2u(level), vec2u(1u)); }

// The level at which this size has become one texel.
fn last_level(size: vec2u) -> u32 { return firstLeadingBit(size.x | size.y); }
