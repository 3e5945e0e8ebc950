// Looks up how much of a light reaches a point, in the shadow maps. shadow_table.cpp writes the table that this reads.
//
// Acne is avoided by a normal offset: the point is lifted along its triangle's normal until it is above that triangle's
// plane in every texel that the filter reads. So there is no depth bias, which would detach shadows, and nothing to
// tune.

// These fix at compile time what is otherwise tested at run time, where a skipped branch costs nearly as much as its
// work. Leaving out cones and cascades makes shading about 7% faster.
override ONE_SHADOW_TAP = false;
override ONLY_CUBE_SHADOWS = false;

struct Receiver {
  offset: vec3f,
  normal: vec3f,
  // A bound on the rounding error between this point and the same point in the maps, in metres.
  rounding: f32,
  // The farthest that a unit step along both axes of any cube face can move off the surface's plane.
  cube_slant: f32,
}

var<private> receiver: Receiver;

// `normal` is the triangle's geometric normal, on the side that is seen.
fn begin_shadows(offset: vec3f, normal: vec3f, rounding: f32) {
  let size = abs(normal);
  receiver = Receiver(offset, normal, rounding + 0.3 * farol_rounding_at(frame.eye + offset),
                      size.x + size.y + size.z - min(size.x, min(size.y, size.z)));
}

fn shadow_record(index: u32) -> vec4f { return bitcast<vec4f>(shadow_table[index]); }

// A face's position in the atlas, in texture coordinates.
struct ShadowTile {
  middle: vec2f,
  // From the face's coordinates to the atlas's. It is 0 if the face has no casters.
  scale: f32,
  layer: i32,
}

fn shadow_tile(index: u32) -> ShadowTile {
  let words = shadow_table[index];
  return ShadowTile(bitcast<vec2f>(words.xy), bitcast<f32>(words.z), i32(words.w));
}

// Percentage-closer filtering with four bilinear taps, which make a tent filter over 3 by 3 texels.
fn filter_shadow(uv: vec2f, layer: i32, depth: f32) -> f32 {
  let corners = uv.xyxy + shadows.texel * vec4f(-0.5, -0.5, 0.5, 0.5);
  return 0.25 * (textureSampleCompareLevel(shadow_maps, shadow_sampler, corners.xy, layer, depth) +
                 textureSampleCompareLevel(shadow_maps, shadow_sampler, corners.zy, layer, depth) +
                 textureSampleCompareLevel(shadow_maps, shadow_sampler, corners.xw, layer, depth) +
                 textureSampleCompareLevel(shadow_maps, shadow_sampler, corners.zw, layer, depth));
}

// For point and spot lights. `inverse_distance` is measured along the face's axis.
fn local_light_shadow(uv: vec2f, layer: i32, inverse_distance: f32) -> f32 {
  if (ONE_SHADOW_TAP || shadows.one_tap != 0u) {
    return textureSampleCompareLevel(shadow_maps, shadow_sampler, uv, layer, SHADOW_NEAR * inverse_distance);
  }
  return filter_shadow(uv, layer, SHADOW_NEAR * inverse_distance);
}

// Maps `at`, which runs from -1 to 1 across the tile, to the atlas, and keeps the filter inside the tile.
fn uv_within(tile: ShadowTile, at: vec2f) -> vec2f {
  let inner = vec2f(tile.scale - SHADOW_BORDER_TEXELS * shadows.texel);
  return tile.middle + clamp(at * tile.scale, -inner, inner);
}

fn shadow_axes(first: u32) -> mat3x3f {
  return mat3x3f(shadow_record(first).xyz, shadow_record(first + 1u).xyz, shadow_record(first + 2u).xyz);
}

// A cube's records are six tiles, for +x, -x, +y, -y, +z and -z.
fn cube_shadow(first: u32, reach: f32, to_light: vec3f, normal: vec3f) -> f32 {
  let lift = reach * receiver.cube_slant * farol_largest(abs(to_light)) + receiver.rounding;
  let point = normal * lift - to_light;
  let size = abs(point);
  let on_x = size.x > max(size.y, size.z);
  let on_z = size.z >= max(size.x, size.y);
  let along = select(select(point.y, point.z, on_z), point.x, on_x);
  let tile = shadow_tile(first + select(select(2u, 4u, on_z), 0u, on_x) + (bitcast<u32>(along) >> 31u));
  if ((tile.scale == 0.0) | (ONLY_CUBE_SHADOWS & (reach == 0.0))) { return 1.0; }
  let inverse_distance = 1.0 / abs(along);
  let across = vec2f(select(point.x, point.y, on_x), select(point.z, point.y, on_z));
  return local_light_shadow(tile.middle + across * (inverse_distance * tile.scale), tile.layer, inverse_distance);
}

const SHADOW_AXES_RECORDS = 3u;

// A single face's records are its three axes, the first two divided by its half width, and then its tile. The first
// record's w is the face coordinate beyond which nothing is in shadow.
fn cone_shadow(first: u32, reach: f32, light: FarolLight, normal: vec3f) -> f32 {
  let point = (normal * (reach / light.inverse_distance + receiver.rounding) - light.to_light) * shadow_axes(first);
  let inverse_distance = 1.0 / point.z;
  let at = point.xy * inverse_distance;
  if (point.z <= 0.0 || max(abs(at.x), abs(at.y)) > shadow_record(first).w) { return 1.0; }
  let tile = shadow_tile(first + SHADOW_AXES_RECORDS);
  return local_light_shadow(uv_within(tile, at), tile.layer, inverse_distance);
}

// A cascade's records are its origin with its half width, its tile, and the depths at which it starts to fade and ends.
const CASCADE_TILE = 1u;
const CASCADE_DEPTHS = 2u;
const CASCADE_RECORDS = 3u;

fn cascade_shadow(first: u32, axes: mat3x3f, normal: vec3f) -> f32 {
  let tile = shadow_tile(first + CASCADE_TILE);
  if (tile.scale == 0.0) { return 1.0; }
  let square = shadow_record(first);
  let turned = normal * axes;
  // Like `cube_slant`, with a margin for curved surfaces.
  let slant = abs(turned.x) + abs(turned.y) + 0.25;
  let lift = 1.5 * shadows.texel / tile.scale * slant + receiver.rounding / square.w;
  let point = (receiver.offset + (frame.eye - square.xyz)) * axes / square.w + turned * lift;
  if (max(abs(point.x), abs(point.y)) > 1.0) { return 1.0; }
  return filter_shadow(uv_within(tile, point.xy), tile.layer, max(1.0 - point.z, 0.0) / SHADOW_PARALLEL_REACH);
}

// A directional light's records are its three axes, and then those of each cascade.
fn parallel_shadow(first: u32, normal: vec3f) -> f32 {
  let axes = shadow_axes(first);
  let depth = (farol_view.view_from_offset * receiver.offset).z;
  var cascade = first + SHADOW_AXES_RECORDS;
  while (depth > shadow_record(cascade + CASCADE_DEPTHS).y) { cascade += CASCADE_RECORDS; }
  let depths = shadow_record(cascade + CASCADE_DEPTHS);
  let shadow = cascade_shadow(cascade, axes, normal);
  if (depth <= depths.x) { return shadow; }
  let next_shadow = cascade_shadow(cascade + CASCADE_RECORDS, axes, normal);
  return mix(shadow, next_shadow, (depth - depths.x) / (depths.y - depths.x));
}

// Returns 0 in full shadow and 1 in full light. A `translucent` surface does not shadow its own other side.
fn shadow_of(light: FarolLight, translucent: bool) -> f32 {
  // A light's head is one word, which is 0 if it has no shadow. The low bits index its first record. The whole word,
  // read as a float, is the filter's radius per metre from the light: positive for a cube, and negative otherwise.
  let head = shadow_table[shadows.first_head + light.slot / 4u][light.slot % 4u];
  let first = head & SHADOW_RECORD_MASK;
  let reach = bitcast<f32>(head);
  let normal = select(receiver.normal, -receiver.normal, translucent && dot(receiver.normal, light.to_light) < 0.0);
  if (ONLY_CUBE_SHADOWS || reach > 0.0) { return cube_shadow(first, reach, light.to_light, normal); }
  if (head == 0u) { return 1.0; }
  if (FAROL_DIRECTIONAL_LIGHTS && farol_sphere(light.slot).w < 0.0) { return parallel_shadow(first, normal); }
  return cone_shadow(first, -reach, light, normal);
}
