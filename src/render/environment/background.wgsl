// Draws the environment where no surface is.

// The ray through a pixel is the intersection of the planes through its column and its row.
fn ray_direction(uv: vec2f) -> vec3f {
  let rows = transpose(frame.clip_from_offset);
  let along = cross(rows[0].xyz - (2.0 * uv.x - 1.0) * rows[3].xyz, rows[1].xyz - (1.0 - 2.0 * uv.y) * rows[3].xyz);
  return normalize(along) * sign(dot(along, rows[3].xyz - frame.toward_eye.xyz));
}

@fragment
fn background(point: ScreenPoint) -> @location(0) vec4f {
  let texel = sample_panorama(panorama, wrapping, ray_direction(point.uv));
  let nits = environment.ambient_nits + environment.unit_nits * texel;
  return vec4f(min(nits * exposure.stored, vec3f(BRIGHTEST_STORED)), 1.0);
}

@fragment
fn nothing() -> @location(0) vec4f { return vec4f(); }
