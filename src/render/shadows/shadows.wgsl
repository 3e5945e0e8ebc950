// How much of a light its shadow maps let through to a point. shadow_table.cpp writes what this reads.
//
// The point is lifted along its triangle's normal until every texel that the filter reads lies below it, if that texel
// shows the same plane. That takes no bias in depth, which would detach shadows, and nothing to tune.

// These say for certain what is found out below. Left to a branch, what is skipped costs nearly as much as doing it.
override ONE_SHADOW_TAP = false;
override ONLY_CUBE_SHADOWS = false;

struct Receiver {
  offset: vec3f,
  normal: vec3f,
  // How far the point may be from where the maps have it, in metres.
  rounding: f32,
  // The most that a step across a cube's face, in both directions, leaves the plane.
  cube_slant: f32,
}

var<private> receiver: Receiver;

// `normal` is the triangle's own, on the side that is seen.
fn begin_shadows(offset: vec3f, normal: vec3f, rounding: f32) {
  let size = abs(normal);
  receiver = Receiver(offset, normal, rounding + 0.3 * farol_rounding_at(frame.eye + offset),
                      size.x + size.y + size.z - min(size.x, min(size.y, size.z)));
}

fn shadow_record(index: u32) -> vec4f { return bitcast<vec4f>(shadow_table[index]); }

// Where a face lies in the maps.
struct ShadowTile {
  middle: vec2f,
  // 0 if nothing casts a shadow in it.
  scale: f32,
  layer: i32,
}

fn shadow_tile(index: u32) -> ShadowTile {
  let words = shadow_table[index];
  return ShadowTile(bitcast<vec2f>(words.xy), bitcast<f32>(words.z), i32(words.w));
}

// Four bilinear taps, which make a tent over three texels by three.
fn filter_shadow(uv: vec2f, layer: i32, depth: f32) -> f32 {
  let corners = uv.xyxy + shadows.texel * vec4f(-0.5, -0.5, 0.5, 0.5);
  return 0.25 * (textureSampleCompareLevel(shadow_maps, shadow_sampler, corners.xy, layer, depth) +
                 textureSampleCompareLevel(shadow_maps, shadow_sampler, corners.zy, layer, depth) +
                 textureSampleCompareLevel(shadow_maps, shadow_sampler, corners.xw, layer, depth) +
                 textureSampleCompareLevel(shadow_maps, shadow_sampler, corners.zw, layer, depth));
}

// `nearness` is the inverse of the distance along the face's axis.
fn lamp_shadow(uv: vec2f, layer: i32, nearness: f32) -> f32 {
  if (ONE_SHADOW_TAP || shadows.one_tap != 0u) {
    return textureSampleCompareLevel(shadow_maps, shadow_sampler, uv, layer, SHADOW_NEAR * nearness);
  }
  return filter_shadow(uv, layer, SHADOW_NEAR * nearness);
}

// `at` goes from -1 to 1 over a tile whose scale is its half size.
fn uv_within(tile: ShadowTile, at: vec2f) -> vec2f {
  let inner = vec2f(tile.scale - SHADOW_RIM_TEXELS * shadows.texel);
  return tile.middle + clamp(at * tile.scale, -inner, inner);
}

fn shadow_axes(first: u32) -> mat3x3f {
  return mat3x3f(shadow_record(first).xyz, shadow_record(first + 1u).xyz, shadow_record(first + 2u).xyz);
}

// Six tiles, for +x, -x, +y, -y, +z and -z.
fn cube_shadow(first: u32, reach: f32, to_light: vec3f, normal: vec3f) -> f32 {
  let lift = reach * receiver.cube_slant * farol_largest(abs(to_light)) + receiver.rounding;
  let point = normal * lift - to_light;
  let size = abs(point);
  let on_x = size.x > max(size.y, size.z);
  let on_z = size.z >= max(size.x, size.y);
  let along = select(select(point.y, point.z, on_z), point.x, on_x);
  let tile = shadow_tile(first + select(select(2u, 4u, on_z), 0u, on_x) + (bitcast<u32>(along) >> 31u));
  if ((tile.scale == 0.0) | (ONLY_CUBE_SHADOWS & (reach == 0.0))) { return 1.0; }
  let nearness = 1.0 / abs(along);
  let across = vec2f(select(point.x, point.y, on_x), select(point.z, point.y, on_z));
  return lamp_shadow(tile.middle + across * (nearness * tile.scale), tile.layer, nearness);
}

// Three axes, the first two over the half width, and a tile. Beside the first axis is how far out shadows go.
fn cone_shadow(first: u32, reach: f32, light: FarolLight, normal: vec3f) -> f32 {
  let point = (normal * (reach / light.inverse_distance + receiver.rounding) - light.to_light) * shadow_axes(first);
  let nearness = 1.0 / point.z;
  let at = point.xy * nearness;
  if (point.z <= 0.0 || max(abs(at.x), abs(at.y)) > shadow_record(first).w) { return 1.0; }
  let tile = shadow_tile(first + 3u);
  return lamp_shadow(uv_within(tile, at), tile.layer, nearness);
}

// The origin with the half width, and then a tile.
fn cascade_shadow(first: u32, axes: mat3x3f, normal: vec3f) -> f32 {
  let tile = shadow_tile(first + 1u);
  if (tile.scale == 0.0) { return 1.0; }
  let square = shadow_record(first);
  let turned = normal * axes;
  // As `cube_slant`, with a little for surfaces that curve.
  let slant = abs(turned.x) + abs(turned.y) + 0.25;
  let lift = 1.5 * shadows.texel / tile.scale * slant + receiver.rounding / square.w;
  let point = (receiver.offset + (frame.eye - square.xyz)) * axes / square.w + turned * lift;
  if (max(abs(point.x), abs(point.y)) > 1.0) { return 1.0; }
  return filter_shadow(uv_within(tile, point.xy), tile.layer, max(1.0 - point.z, 0.0) / SHADOW_PARALLEL_REACH);
}

// Three axes, and three records for each cascade: its two, and the depths at which it fades and ends.
fn parallel_shadow(first: u32, normal: vec3f) -> f32 {
  let axes = shadow_axes(first);
  let depth = (farol_view.view_from_offset * receiver.offset).z;
  var cascade = first + 3u;
  while (depth > shadow_record(cascade + 2u).y) { cascade += 3u; }
  let depths = shadow_record(cascade + 2u);
  let shadow = cascade_shadow(cascade, axes, normal);
  if (depth <= depths.x) { return shadow; }
  return mix(shadow, cascade_shadow(cascade + 3u, axes, normal), (depth - depths.x) / (depths.y - depths.x));
}

// From 0 in full shadow to 1. A `translucent` surface does not shade its own other side.
fn shadow_of(light: FarolLight, translucent: bool) -> f32 {
  // A head is 0 for no shadow. Its low bits are the light's first record. The whole, as a float, is how far the filter
  // reaches for each metre from the light: positive for a cube, and negative for all else.
  let head = shadow_table[shadows.first_head + light.slot / 4u][light.slot % 4u];
  let first = head & SHADOW_RECORD_MASK;
  let reach = bitcast<f32>(head);
  let normal = select(receiver.normal, -receiver.normal, translucent && dot(receiver.normal, light.to_light) < 0.0);
  if (ONLY_CUBE_SHADOWS || reach > 0.0) { return cube_shadow(first, reach, light.to_light, normal); }
  if (head == 0u) { return 1.0; }
  if (FAROL_DIRECTIONAL_LIGHTS && farol_sphere(light.slot).w < 0.0) { return parallel_shadow(first, normal); }
  return cone_shadow(first, -reach, light, normal);
}
