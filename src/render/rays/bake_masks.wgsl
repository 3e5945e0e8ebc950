// Draws the alpha that a material's own shader gives each quad of an object, into that quad's tile of an image.

// Shared with C++.
struct BakeJob {
  object: u32,
  // A quad's tile is at this vector plus twice its block, as a `BvhInstance`'s `mask_corners` are.
  tile_corners: u32,
  // Its four `BakedVertex` are at this vector plus its block times their vectors.
  vertices: u32,
  // Of the object's square in the image.
  side_texels: u32,
}

// Shared with C++.
struct BakedVertex {
  normal: vec4f,
  tangent: vec4f,
  uv01: vec4f,
  color: vec4f,
  uv23: vec4f,
}

// Shared with C++.
const BAKED_VERTEX_VECTORS = 5u;

fn bvh_floats(vector: u32) -> vec4f { return bitcast<vec4f>(bvh[vector]); }

// `index` counts six for each block, and `job_vector` is where the `BakeJob` is.
@vertex
fn baking_vertex(@builtin(vertex_index) index: u32, @builtin(instance_index) job_vector: u32) -> Varyings {
  let words = bvh[job_vector];
  let job = BakeJob(words.x, words.y, words.z, words.w);
  let quad = index / 6u;
  let corner = (0x320210u >> (4u * (index % 6u))) & 3u;
  let at = job.vertices + (4u * quad + corner) * BAKED_VERTEX_VECTORS;
  let uv01 = bvh_floats(at + 2u);
  var out = varyings_of(Vertex(0u, index, job.object, transpose(bvh_rows(quad))[corner], bvh_floats(at).xyz,
                               bvh_floats(at + 1u), uv01.xy, uv01.zw, bvh_floats(at + 3u), bvh_floats(at + 4u)));
  // Lookups end at the middles of a tile's outer texels, and its drawing at their edges.
  let tile = job.tile_corners + 2u * quad;
  let outward = select(vec2f(-0.5), vec2f(0.5), vec2(corner == 1u || corner == 2u, corner >= 2u));
  let uv = vec2f(bvh_floats(tile)[corner], bvh_floats(tile + 1u)[corner]) + outward / f32(job.side_texels);
  out.clip = vec4f(2.0 * uv.x - 1.0, 1.0 - 2.0 * uv.y, 0.5, 1.0);
  return out;
}

// The cutoff is stored as a half.
@fragment
fn bake_mask(in: Varyings) -> @location(0) vec4f {
  return vec4f(saturate(0.501 + alpha_at(in, true) - materials[in.material].alpha_cutoff));
}
