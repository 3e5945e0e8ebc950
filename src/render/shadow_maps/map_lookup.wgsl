// Asks a light's shadow map about a point. The four texels around the point each hold a surface. If none of them lies
// above the plane of the point's own surface, it is lit. If all lie well before it, it is in shadow. Anything else is
// an edge or a crease, which the map is too coarse to decide. So there is no filter, no blur and no depth bias.
// For a faint light the map may also guess, from a point a little above the surface.

const MAP_UNSURE = 0u;
const MAP_LIT = 1u;
const MAP_DARK = 2u;
// Only a guess gives this.
const MAP_LIKELY_LIT = 3u;

// In texels. A surface counts as the point's own up to this height above its plane.
const OWN_SURFACE_TEXELS = 0.15;
// And as before the point, and not as the other side of a crease, from this distance on.
const WELL_BEFORE_TEXELS = 1.5;
// A guess is made for a point this high above the surface.
const GUESS_HEIGHT_TEXELS = 0.75;

// A point in the space of a face, whose z runs away from the light.
struct FacePoint {
  point: vec3f,
  normal: vec3f,
  // A tile's words are its middle in the atlas and its texels per unit of x / z, or of x if it is parallel; and its
  // layer above half of its size, which is 0 if it has no casters. All are 0 for a face that the view was not thought
  // to need.
  tile: vec4u,
  is_parallel: bool,
}

// Turning it off leaves the maps out of a shader, and rays decide.
override USES_MAPS = true;

fn has_maps() -> bool { return USES_MAPS && shadows.first_head != 0u; }

fn map_head(slot: u32) -> u32 {
  if (!has_maps()) { return 0u; }
  return shadow_table[shadows.first_head + slot / 4u][slot % 4u];
}

fn shadow_record(index: u32) -> vec4f { return bitcast<vec4f>(shadow_table[index]); }

// A cube's records are six tiles, for +x, -x, +y, -y, +z and -z.
fn on_cube(first: u32, point: vec3f, normal: vec3f) -> FacePoint {
  let size = abs(point);
  let on_x = size.x > max(size.y, size.z);
  let on_y = !on_x & (size.y > size.z);
  let turned = select(select(point, point.xzy, on_y), point.yzx, on_x);
  let mirror = vec3f(1.0, 1.0, select(1.0, -1.0, turned.z < 0.0));
  let side = select(select(4u, 2u, on_y), 0u, on_x) + u32(turned.z < 0.0);
  return FacePoint(turned * mirror, select(select(normal, normal.xzy, on_y), normal.yzx, on_x) * mirror,
                   shadow_table[first + side], false);
}

// The records of any other light are its three axes and a tile. A directional light has, for each cascade, a tile and
// then the cascade's origin with the depth at which it ends.
// `point` is from the light or, for a directional light, from the eye.
fn on_face(head: u32, point: vec3f, normal: vec3f) -> FacePoint {
  let first = head >> MAPPING_BITS;
  let mapping = head & ((1u << MAPPING_BITS) - 1u);
  if (mapping == CUBE_MAPPING) { return on_cube(first, point, normal); }
  let axes = mat3x3f(shadow_record(first).xyz, shadow_record(first + 1u).xyz, shadow_record(first + 2u).xyz);
  var tile = first + 3u;
  var from_origin = point;
  if (mapping == CASCADES_MAPPING) {
    let depth = (farol_view.view_from_offset * point).z;
    while (depth > shadow_record(tile + 1u).w) { tile += 2u; }
    from_origin += frame.eye - shadow_record(tile + 1u).xyz;
  }
  return FacePoint(from_origin * axes, normal * axes, shadow_table[tile], mapping == CASCADES_MAPPING);
}

// Four texels, in the order of `textureGather`.
struct MapTexels {
  is_on_tile: bool,
  // Of their surfaces, in texels: how far above the point's plane, and how far before the point.
  heights: vec4f,
  leads: vec4f,
  // As a bilinear filter has them.
  weights: vec4f,
}

// In metres, at the point. It is not positive if the face has no tile.
fn texel_size_at(on: FacePoint) -> f32 {
  return select(select(on.point.z, 1.0, on.is_parallel) / bitcast<f32>(on.tile.z), 0.0, on.tile.z == 0u);
}

fn has_casters(on: FacePoint) -> bool { return (on.tile.w & 0xFFFFu) != 0u; }

// The step across the face, in texels, that leads one texel up from the surface.
fn step_up(on: FacePoint) -> vec2f {
  return on.normal.xy - on.normal.z * select(on.point.xy / on.point.z, vec2f(), on.is_parallel);
}

// `shift` is in texels. Beyond the tile, it takes the nearest ones.
fn texels_around(on: FacePoint, shift: vec2f) -> MapTexels {
  let texel_size = texel_size_at(on);
  let half_size = f32(on.tile.w & 0xFFFFu);
  let from_middle = on.point.xy / texel_size;
  let wanted = round(from_middle + shift);
  let corner = clamp(wanted, vec2f(1.0 - half_size), vec2f(half_size - 1.0));
  let uv = (bitcast<vec2f>(on.tile.xy) + corner) * shadows.texel;
  let stored = textureGather(shadow_maps, shadow_sampler, uv, i32(on.tile.w >> 16u));
  let xs = corner.x - from_middle.x + vec4f(-0.5, 0.5, 0.5, -0.5);
  let ys = corner.y - from_middle.y + vec4f(0.5, 0.5, -0.5, -0.5);
  let beside = on.normal.x * xs + on.normal.y * ys;
  let past = saturate(from_middle + shift - corner + 0.5);
  let weights = vec4f(1.0 - past.x, past.x, past.x, 1.0 - past.x) * vec4f(past.y, past.y, 1.0 - past.y, 1.0 - past.y);
  let is_on_tile = all(corner == wanted);
  let point = on.point / texel_size;
  if (on.is_parallel) {
    let leads = point.z - half_size * (1.0 - stored * SHADOW_PARALLEL_REACH);
    return MapTexels(is_on_tile, beside - leads * on.normal.z, leads, weights);
  }
  // The surfaces' distances, as shares of the point's.
  let shares = SHADOW_NEAR / max(stored * on.point.z, vec4f(SHADOW_NEAR / 16.0));
  // A ray passes a surface that the lamp lies in, and rounding may put that before the lamp.
  let leads = select((1.0 - shares) * point.z, vec4f(), shares < vec4f(1e-3));
  return MapTexels(is_on_tile, shares * beside - (1.0 - shares) * dot(on.normal, point), leads, weights);
}

// If not, the point may be in the corner of a room that pokes between the texels.
fn shows_surface(texels: MapTexels) -> bool { return texels.is_on_tile & any(texels.heights > vec4f(-1.0)); }

// A height in texels, lowered to where any wall between the point and a lamp that grazes it is sure to reach.
fn below_lamp(on: FacePoint, height: f32) -> f32 {
  return select(min(height, -0.5 * dot(on.normal, on.point) / texel_size_at(on)), height, on.is_parallel);
}

// One of the four texels is sure to show a wall that stands beside the point, so MAP_LIT is never a leak.
fn guess_from_map(on: FacePoint) -> u32 {
  let texels = texels_around(on, GUESS_HEIGHT_TEXELS * step_up(on));
  let blocks = (texels.heights > vec4f(below_lamp(on, 0.9 * GUESS_HEIGHT_TEXELS))) & (texels.leads > vec4f());
  let vote = select(MAP_LIKELY_LIT, MAP_DARK, dot(texels.weights, vec4f(blocks)) > 0.5);
  return select(MAP_LIT, vote, any(blocks) | !shows_surface(texels));
}

// Whether a point in the air is in the light. It needs no normal.
fn is_in_open(on: FacePoint) -> bool {
  let texels = texels_around(on, vec2f());
  return texel_size_at(on) > 0.0 && (!has_casters(on) || all(texels.leads < vec4f()));
}

// `spread` is as in a `RayBundle`.
fn ask_map(on: FacePoint, spread: mat2x3f) -> u32 {
  let up = step_up(on);
  let own_surface = vec4f(below_lamp(on, OWN_SURFACE_TEXELS));
  // The map must be asked at each MSAA sample if those lie in other texels.
  let reach = sqrt(max(dot(spread[0], spread[0]), dot(spread[1], spread[1]))) / texel_size_at(on);
  let lookups = select(2u, 6u, SAMPLES > 1u && reach > 0.5);
  var is_lit = true;
  var is_dark = true;
  for (var i = 0u; i < lookups && (is_lit | is_dark); i++) {
    // The second lookup is a texel higher up, where a wall that stands beside the point is sure to show.
    var shift = select(vec2f(), up * inverseSqrt(max(dot(up, up), 0.01)), i == 1u);
    if (i >= 2u) { shift = reach * select(vec2f(-1.0), vec2f(1.0), (vec2u(i) & vec2u(1u, 2u)) != vec2u()); }
    if (i == 1u && !is_lit) { continue; }
    let texels = texels_around(on, shift);
    is_lit &= shows_surface(texels) & all(texels.heights < own_surface);
    is_dark &= texels.is_on_tile & all(texels.heights > own_surface) &
               all(texels.leads > vec4f(WELL_BEFORE_TEXELS));
  }
  return select(select(MAP_UNSURE, MAP_DARK, is_dark), MAP_LIT, is_lit);
}
