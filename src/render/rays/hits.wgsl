// What is known of a triangle that a bundle of rays crosses.

// Turning it off leaves masks out of a shader, for a scene that has none.
override BVH_HAS_MASKS = true;

struct BvhHit {
  quad: u32,
  is_second: bool,
  instance_tail: vec4u,
  quad_bits: u32,
  // In the mesh's space, from the middle ray's start.
  corners: mat3x3f,
  // The rest is in world space. The normal has unit length, and is on the side that is wound counter-clockwise.
  normal: vec3f,
  // How far the middle ray's start and end lie before the triangle's plane.
  start_height: f32,
  end_height: f32,
  // The largest of the coordinates from which those come, to which their rounding is proportional.
  magnitude: f32,
  // The longest side of the box around the connected part of the mesh, and the shortest.
  shell_size: f32,
  shell_thickness: f32,
  // The triangle's least height, roughly.
  width: f32,
}

fn longest_axis(v: vec3f) -> f32 { return max(abs(v.x), max(abs(v.y), abs(v.z))); }

fn of_triangle(quad_values: vec4f, is_second: bool) -> vec3f {
  return select(quad_values.xyz, quad_values.xzw, is_second);
}

fn hit_on(instance: u32, quad: u32, is_second: bool, local: LocalBundle) -> BvhHit {
  let coordinates = bvh_rows(quad);
  let placed = transpose(mat3x3f(of_triangle(coordinates[0], is_second), of_triangle(coordinates[1], is_second),
                                 of_triangle(coordinates[2], is_second)));
  let corners = mat3x3f(placed[0] - local.origin, placed[1] - local.origin, placed[2] - local.origin);
  let rows = bvh_rows(instance);
  let axes = mat3x3f(rows[0].xyz, rows[1].xyz, rows[2].xyz);
  let scales = inverseSqrt(vec3f(dot(axes[0], axes[0]), dot(axes[1], axes[1]), dot(axes[2], axes[2])));

  let sides = mat2x3f(placed[1] - placed[0], placed[2] - placed[0]);
  let side_lengths = max(abs(sides[0]), abs(sides[1]));
  // Dividing first keeps the products within a float's range at any scale.
  let per_side = 1.0 / max(longest_axis(side_lengths), 1e-30);
  let mesh_normal = cross(sides[0] * per_side, sides[1] * per_side);
  let normal = axes * mesh_normal;
  let per_length = inverseSqrt(max(dot(normal, normal), 1e-36));
  let start_height = -dot(mesh_normal, corners[0]) * per_length;
  let tail = bvh_tail(quad);
  let shell = bitcast<vec3f>(tail.xyz) * scales;
  return BvhHit(quad, is_second, bvh_tail(instance), tail.w, corners, normal * per_length, start_height,
                start_height + dot(mesh_normal, local.span) * per_length,
                longest_axis((abs(placed[0]) + side_lengths + abs(local.origin)) * scales),
                longest_axis(shell), min(shell.x, min(shell.y, shell.z)),
                longest_axis(mesh_normal) * longest_axis(side_lengths * scales));
}

fn wrap_texels(texels: vec2f, size: vec2f, wrap: vec2u) -> vec2u {
  const MIRROR = 1u;
  const CLAMP = 2u;
  let period = select(size, 2.0 * size, wrap == vec2u(MIRROR));
  let repeated = texels - period * floor((texels + 0.5) / period);
  let folded = select(min(repeated, 2.0 * size - 1.0 - repeated), texels, wrap == vec2u(CLAMP));
  return vec2u(clamp(folded, vec2f(), size - 1.0));
}

fn mask_texel(first_vector: u32, index: u32) -> f32 {
  return f32((bvh[first_vector + index / 16u][index / 4u % 4u] >> (8u * (index % 4u))) & 255u) / 255.0;
}

// `weights` are the barycentric coordinates of a point of the triangle.
fn mask_keeps(hit: BvhHit, weights: vec3f) -> bool {
  let has_vertex_alpha = (hit.instance_tail.y & BVH_VERTEX_ALPHA) != 0u;
  let corners = hit.instance_tail.w + hit.quad * select(2u, 3u, has_vertex_alpha);
  let uv = vec3f(dot(weights, of_triangle(bitcast<vec4f>(bvh[corners]), hit.is_second)),
                 dot(weights, of_triangle(bitcast<vec4f>(bvh[corners + 1u]), hit.is_second)), 1.0);
  // The members of a `BvhMask`.
  let at = hit.instance_tail.z * BVH_BLOCK_VECTORS;
  let u_row_and_factor = bitcast<vec4f>(bvh[at]);
  let v_row_and_cutoff = bitcast<vec4f>(bvh[at + 1u]);
  let size_and_wrap = bvh[at + 2u];
  let first_vector_and_nearest = bvh[at + BVH_TAIL];

  var alpha = u_row_and_factor.w;
  if (has_vertex_alpha) { alpha *= dot(weights, of_triangle(bitcast<vec4f>(bvh[corners + 2u]), hit.is_second)); }
  let image = first_vector_and_nearest.x;
  if (image != 0u) {
    let size = vec2f(size_and_wrap.xy);
    var texel = vec2f(dot(u_row_and_factor.xyz, uv), dot(v_row_and_cutoff.xyz, uv)) * size - 0.5;
    if (first_vector_and_nearest.y != 0u) { texel = floor(texel + 0.5); }
    let low = wrap_texels(floor(texel), size, size_and_wrap.zw) * vec2u(1u, size_and_wrap.x);
    let high = wrap_texels(floor(texel) + 1.0, size, size_and_wrap.zw) * vec2u(1u, size_and_wrap.x);
    let row_above = vec2f(mask_texel(image, low.x + low.y), mask_texel(image, high.x + low.y));
    let row_below = vec2f(mask_texel(image, low.x + high.y), mask_texel(image, high.x + high.y));
    let row = mix(row_above, row_below, fract(texel.y));
    alpha *= mix(row.x, row.y, fract(texel.x));
  }
  return alpha >= v_row_and_cutoff.w;
}

// Those of some rays through a triangle that meet it where no mask cuts it away.
fn rays_on_solid(hit: BvhHit, local: LocalBundle, convergence: f32, rays: u32) -> u32 {
  if (!BVH_HAS_MASKS || hit.instance_tail.z == 0u) { return rays; }
  var on_solid = 0u;
  let sides = mat2x3f(hit.corners[1] - hit.corners[0], hit.corners[2] - hit.corners[0]);
  for (var left = rays; left != 0u; left &= left - 1u) {
    let ray = firstTrailingBit(left);
    let start = start_of_ray(local.spread, ray);
    let span = local.span - convergence * start;
    // Cramer's rule.
    let across = cross(span, start - hit.corners[0]);
    let later_weights = vec2f(-dot(sides[1], across), dot(sides[0], across)) / dot(sides[0], cross(span, sides[1]));
    let weights = saturate(vec3f(1.0 - later_weights.x - later_weights.y, later_weights));
    on_solid |= u32(mask_keeps(hit, weights)) << ray;
  }
  return on_solid;
}
