// Encodes the diagnostic views' numbers in the colour texture. A half float holds integers exactly only up to 2048, so
// a count takes two channels. A texel that nothing was drawn to is all zeros.

override SHOW = SHOW_SHADED;

struct ListReading {
  listed: u32,
  reaching: u32,
  fallback: bool,
}

fn encode_lists(reading: ListReading) -> vec4f {
  let texel = vec4f(vec4u(reading.listed % 2048u + 1u, reading.listed / 2048u, reading.reaching % 2048u,
                          reading.reaching / 2048u));
  return vec4f(select(texel.x, -texel.x, reading.fallback), texel.yzw);
}

fn decode_lists(texel: vec4f) -> ListReading {
  return ListReading(u32(abs(texel.x) - 1.0 + 2048.0 * texel.y), u32(texel.z + 2048.0 * texel.w), texel.x < 0.0);
}

fn encode_number(value: f32) -> vec4f {
  let exponent = floor(log2(max(abs(value), 1e-30)));
  return vec4f(value * exp2(-exponent), exponent, 0.0, 1.0);
}

fn decode_number(texel: vec4f) -> f32 { return texel.x * exp2(texel.y); }
