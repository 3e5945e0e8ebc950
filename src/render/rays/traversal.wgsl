// Finds which of some rays are blocked. The shader defines `bvh_blocks(hit: BvhHit, bundle: RayBundle) -> bool`, which
// says whether a triangle that they cross counts.

// One ray, or one for each MSAA sample of a pixel. Those lie so close together that they share a traversal.
struct RayBundle {
  // The middle ray starts at `anchor + offset`. The two are kept apart, for precision far from the origin.
  anchor: vec3f,
  offset: vec3f,
  // From its start to its end.
  span: vec3f,
  // Rays 0 to 3 start at -spread[0], -spread[1], spread[1] and spread[0] from there.
  spread: mat2x3f,
  // 1 if all end where the middle ray does, and 0 if they are parallel.
  convergence: f32,
  // A bit for each ray.
  rays: u32,
  // Only objects on these layers are met.
  layers: u32,
}

fn one_ray(anchor: vec3f, offset: vec3f, span: vec3f, layers: u32) -> RayBundle {
  return RayBundle(anchor, offset, span, mat2x3f(), 1.0, 1u, layers);
}

// A bundle in the space of the world or of a mesh.
struct LocalBundle {
  origin: vec3f,
  span: vec3f,
  inverse_span: vec3f,
  spread: mat2x3f,
}

fn local_bundle(origin: vec3f, span: vec3f, spread: mat2x3f) -> LocalBundle {
  let size = abs(span);
  let least = 1e-12 * max(max(size.x, size.y), max(size.z, 1e-20));
  let inverse_span = 1.0 / select(span, vec3f(least), size < vec3f(least));
  return LocalBundle(origin, span, inverse_span, spread);
}

fn bundle_in_world(bundle: RayBundle) -> LocalBundle {
  return local_bundle(bundle.anchor + bundle.offset, bundle.span, bundle.spread);
}

fn bvh_rows(block: u32) -> mat3x4f {
  let at = block * BVH_BLOCK_VECTORS;
  return mat3x4f(bitcast<vec4f>(bvh[at]), bitcast<vec4f>(bvh[at + 1u]), bitcast<vec4f>(bvh[at + 2u]));
}

fn bvh_tail(block: u32) -> vec4u { return bvh[block * BVH_BLOCK_VECTORS + BVH_TAIL]; }

fn bundle_in_mesh(bundle: RayBundle, rows: mat3x4f) -> LocalBundle {
  let axes = mat3x3f(rows[0].xyz, rows[1].xyz, rows[2].xyz);
  let from_object = bundle.offset + (bundle.anchor - vec3f(rows[0].w, rows[1].w, rows[2].w));
  let spread = mat2x3f(bundle.spread[0] * axes, bundle.spread[1] * axes);
  return local_bundle(from_object * axes, bundle.span * axes, spread);
}

fn start_of_ray(spread: mat2x3f, ray: u32) -> vec3f {
  if (SAMPLES == 1u) { return vec3f(); }
  return select(spread[0], spread[1], ray == 1u || ray == 2u) * select(1.0, -1.0, ray < 2u);
}

// Each of a word's bytes, as 1 + byte / 1024. GPUs convert half floats several times faster than integers.
fn biased_bytes(word: u32) -> vec4f {
  let pairs = (vec2u(word, word >> 8u) & vec2u(0x00FF00FFu)) | vec2u(0x3C003C00u);
  return vec4f(unpack2x16float(pairs.x), unpack2x16float(pairs.y)).xzyw;
}

// A bit for each of a node's children whose box a ray may meet.
fn children_met(block: u32, local: LocalBundle) -> u32 {
  let at = block * BVH_BLOCK_VECTORS;
  let origin = bitcast<vec4f>(bvh[at]);
  let lows = bvh[at + 1u];
  let highs = bvh[at + 2u];
  let scale = vec3f(origin.w, bitcast<f32>(lows.w), bitcast<f32>(highs.w)) * (1024.0 / 255.0) * local.inverse_span;
  let is_backward = local.inverse_span < vec3f();
  let nears = select(lows.xyz, highs.xyz, is_backward);
  let fars = select(highs.xyz, lows.xyz, is_backward);
  var near_base = (origin.xyz - local.origin) * local.inverse_span - scale;
  var far_base = near_base;
  if (SAMPLES > 1u) {
    let widening = max(abs(local.spread[0]), abs(local.spread[1])) * abs(local.inverse_span);
    near_base -= widening;
    far_base += widening;
  }
  let enters = max(max(biased_bytes(nears.x) * scale.x + near_base.x, biased_bytes(nears.y) * scale.y + near_base.y),
                   max(biased_bytes(nears.z) * scale.z + near_base.z, vec4f()));
  let leaves = min(min(biased_bytes(fars.x) * scale.x + far_base.x, biased_bytes(fars.y) * scale.y + far_base.y),
                   min(biased_bytes(fars.z) * scale.z + far_base.z, vec4f(1.0)));
  let bits = select(vec4u(), vec4u(1u, 2u, 4u, 8u), enters <= leaves * 1.000001);
  return bits.x | bits.y | bits.z | bits.w;
}

const SECOND_TRIANGLE = 4u;

// Whether the z axis crosses a quad's triangles between 0 and 1: bit 0 for the first, and SECOND_TRIANGLE for the
// other.
// An edge's side is found by comparing two products. Their difference might be fused into one multiply-add, which
// rounds differently for the two triangles that share the edge, and would let a ray slip between them.
fn triangles_crossed(xs: vec4f, ys: vec4f, zs: vec4f) -> u32 {
  let lefts = xs * ys.yzwx;
  let rights = ys * xs.yzwx;
  let diagonal_left = xs.x * ys.z;
  let diagonal_right = ys.x * xs.z;
  let above = lefts >= rights;
  let below = lefts <= rights;
  let diagonal_above = diagonal_left >= diagonal_right;
  let diagonal_below = diagonal_left <= diagonal_right;
  let in_first = (above.x & above.y & diagonal_below) | (below.x & below.y & diagonal_above);
  let in_second = (above.z & above.w & diagonal_above) | (below.z & below.w & diagonal_below);

  let edges = abs(lefts - rights);
  let diagonal = abs(diagonal_left - diagonal_right);
  let areas = vec2f(edges.x + edges.y, edges.z + edges.w) + diagonal;
  let depths = vec2f(edges.y * zs.x + diagonal * zs.y + edges.x * zs.z,
                     edges.z * zs.x + edges.w * zs.z + diagonal * zs.w);
  let is_crossed = vec2(in_first, in_second) & (depths > vec2f()) & (depths < areas);
  return u32(is_crossed.x) | (u32(is_crossed.y) << SECOND_TRIANGLE);
}

// A bit for each of `rays` that crosses a quad's first triangle, and from SECOND_TRIANGLE on for its other. The space
// is sheared so that a ray runs along z (Woop, Benthin and Wald, "Watertight Ray/Triangle Intersection", 2013).
fn rays_crossing(block: u32, local: LocalBundle, convergence: f32, rays: u32) -> u32 {
  let size = abs(local.span);
  let along_x = size.x > max(size.y, size.z);
  let along_y = !along_x & (size.y > size.z);
  let axes = select(select(vec3u(0u, 1u, 2u), vec3u(2u, 0u, 1u), along_y), vec3u(1u, 2u, 0u), along_x);
  let vectors = block * BVH_BLOCK_VECTORS + axes;
  let origin = with_axis_last(local.origin, along_x, along_y);
  let span = with_axis_last(local.span, along_x, along_y);
  let per_z = with_axis_last(local.inverse_span, along_x, along_y).z;
  let zs = (bitcast<vec4f>(bvh[vectors.z]) - origin.z) * per_z;
  let xs = (bitcast<vec4f>(bvh[vectors.x]) - origin.x) - span.x * zs;
  let ys = (bitcast<vec4f>(bvh[vectors.y]) - origin.y) - span.y * zs;
  if (SAMPLES == 1u) { return triangles_crossed(xs, ys, zs); }

  let spread = mat2x3f(with_axis_last(local.spread[0], along_x, along_y),
                       with_axis_last(local.spread[1], along_x, along_y));
  var crossing = 0u;
  for (var left = rays; left != 0u; left &= left - 1u) {
    let ray = firstTrailingBit(left);
    let start = start_of_ray(spread, ray);
    let start_z = start.z * per_z;
    let own_zs = (zs - start_z) * (1.0 / max(1.0 - convergence * start_z, 1e-3));
    let shares = 1.0 - convergence * own_zs;
    let aside = start.xy - span.xy * start_z;
    crossing |= triangles_crossed(xs - aside.x * shares, ys - aside.y * shares, own_zs) << ray;
  }
  return crossing;
}

fn with_axis_last(v: vec3f, is_x: bool, is_y: bool) -> vec3f { return select(select(v, v.zxy, is_y), v.yzx, is_x); }

// Returns those of `rays` that a quad does not block.
fn rays_past_quad(instance: u32, quad: u32, local: LocalBundle, bundle: RayBundle, rays: u32) -> u32 {
  var left = rays;
  var crossing = rays_crossing(quad, local, bundle.convergence, rays);
  while (crossing != 0u) {
    let first_bit = firstTrailingBit(crossing) & SECOND_TRIANGLE;
    let crossing_this = (crossing >> first_bit) & 15u;
    crossing &= ~(15u << first_bit);
    let hit = hit_on(instance, quad, first_bit != 0u, local);
    if (bvh_blocks(hit, bundle)) { left &= ~rays_on_solid(hit, local, bundle.convergence, crossing_this); }
  }
  return left;
}

// A stack entry is a node's block, above a bit for each of its children that is still to be visited.
const PENDING_BITS = 4u;
const PENDING_CHILDREN = 15u;
// In a function it would be cleared for every ray.
var<private> bvh_stack: array<u32, BVH_TOP_LEVELS + BVH_MESH_LEVELS>;

// Returns the bits of the rays that nothing blocks.
fn bvh_unblocked(bundle: RayBundle) -> u32 {
  var rays = bundle.rays;
  var local = bundle_in_world(bundle);
  var height = 0u;
  // The entries from this height on belong to the mesh of `instance`.
  var instance_height = 0u;
  var instance = 0u;
  var pending = 1u;
  loop {
    if ((pending & PENDING_CHILDREN) == 0u) {
      if (height == 0u) { break; }
      if (height == instance_height) {
        local = bundle_in_world(bundle);
        instance_height = 0u;
      }
      height--;
      pending = bvh_stack[height];
    }
    var link = bvh[(pending >> PENDING_BITS) * BVH_BLOCK_VECTORS + BVH_TAIL][firstTrailingBit(pending)];
    pending &= pending - 1u;

    if ((link & BVH_INSTANCE_LINK) != 0u) {
      instance = link & BVH_LINK_BLOCK;
      let tail = bvh_tail(instance);
      link = select(0u, tail.x, (tail.y & bundle.layers) != 0u);
      bvh_stack[height] = pending;
      height += u32((pending & PENDING_CHILDREN) != 0u);
      instance_height = height;
      pending = 0u;
      local = bundle_in_mesh(bundle, bvh_rows(instance));
    }
    if ((link & BVH_QUAD_LINK) != 0u) {
      rays = rays_past_quad(instance, link & BVH_LINK_BLOCK, local, bundle, rays);
      if (rays == 0u) { break; }
    } else if (link != 0u) {
      let met = children_met(link, local);
      if (met != 0u) {
        if ((pending & PENDING_CHILDREN) != 0u) {
          bvh_stack[height] = pending;
          height++;
        }
        pending = (link << PENDING_BITS) | met;
      }
    }
  }
  return rays;
}
