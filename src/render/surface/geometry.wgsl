// The vertex stages.

struct Placed {
  @builtin(position) @invariant clip: vec4f,
  // With MSAA the pixel's centre may lie off the triangle, in a place that the surface never reaches.
  @location(0) @interpolate(perspective, centroid) offset: vec3f,
}

// The one position function. Depth `equal` compares bits, so every pass must come here.
fn place(object: u32, position: vec3f) -> Placed {
  let rows = objects[object].world_from_mesh_rows;
  let offset = vec4f(position, 0.0) * rows + (vec3f(rows[0].w, rows[1].w, rows[2].w) - frame.eye);
  return Placed(frame.clip_from_offset * vec4f(offset, 1.0), offset);
}

@vertex
fn bare_vertex(@location(0) object: u32, @location(1) position: vec3f) -> Placed { return place(object, position); }

struct Vertex {
  @builtin(instance_index) instance: u32,
  @builtin(vertex_index) index: u32,
  @location(0) object: u32,
  @location(1) position: vec3f,
  @location(2) normal: vec3f,
  @location(3) tangent: vec4f,
  @location(4) uv0: vec2f,
  @location(5) uv1: vec2f,
  @location(6) color: vec4f,
  @location(7) uv23: vec4f,
}

struct Varyings {
  @builtin(position) @invariant clip: vec4f,
  @location(0) @interpolate(perspective, centroid) offset: vec3f,
  @location(1) @interpolate(perspective, centroid) normal: vec3f,
  @location(2) @interpolate(flat) instance_and_layers: vec2u,
  // Derivatives are right only from the centres of pixels.
  @location(3) centre_offset: vec3f,
  @location(4) uvs: vec4f,
  // w has the bitangent's sign.
  @location(5) @interpolate(perspective, centroid) tangent: vec4f,
  @location(6) @interpolate(perspective, centroid) color: vec4f,
  @location(7) @interpolate(flat) material: u32,
  // x and y are the clip position's z and w, at the pixel's centre. z is how far rounding may move this point between
  // two views of its triangle, in metres.
  @location(8) depth_and_rounding: vec3f,
  @location(9) @interpolate(flat) object_and_vertex: vec2u,
  @location(10) uv23: vec4f,
  @location(11) centre_color: vec4f,
  // For a volume, the symmetric matrix whose quadratic form is the object's squared scale along a direction.
  @location(12) @interpolate(flat) scale_diagonal: vec3f,
  @location(13) @interpolate(flat) scale_yz_zx_xy: vec3f,
}

fn direction_of(v: vec3f) -> vec3f { return v * inverseSqrt(max(dot(v, v), 1e-36)); }

fn toward_eye_from(offset: vec3f) -> vec3f { return direction_of(frame.toward_eye.xyz - frame.toward_eye.w * offset); }

// A mask must come out the same in the prepass and in shading, but an adapter may take the centroid at another place in
// each. So a masked surface takes what its alpha may depend on from the pixel's centre.
fn vertex_color(in: Varyings) -> vec4f { return select(in.color, saturate(in.centre_color), MASKED); }
fn surface_offset(in: Varyings) -> vec3f { return select(in.offset, in.centre_offset, MASKED); }

@vertex
fn vertex(in: Vertex) -> Varyings { return varyings_of(in); }

// For a draw that the CPU cannot know to be needless: it then makes no fragments.
fn clipped_if(is_needless: bool, varyings: Varyings) -> Varyings {
  var out = varyings;
  if (is_needless) { out.clip = vec4f(2.0, 2.0, 2.0, 1.0); }
  return out;
}

fn varyings_of(in: Vertex) -> Varyings {
  let object = objects[in.object];
  let placed = place(in.object, in.position);
  var out: Varyings;
  out.clip = placed.clip;
  out.offset = placed.offset;
  out.centre_offset = placed.offset;
  out.instance_and_layers = vec2u(in.instance, object.layers);
  out.material = object.material;

  let rows = mat3x3f(object.world_from_mesh_rows[0].xyz, object.world_from_mesh_rows[1].xyz,
                     object.world_from_mesh_rows[2].xyz);
  if (HAS_NORMALS) {
    let cofactors = mat3x3f(cross(rows[1], rows[2]), cross(rows[2], rows[0]), cross(rows[0], rows[1]));
    out.normal = direction_of(in.normal * cofactors) * object.handedness;
  }
  if (HAS_TANGENTS) { out.tangent = vec4f(direction_of(in.tangent.xyz * rows), in.tangent.w * object.handedness); }
  if (HAS_VOLUME) {
    out.scale_diagonal = vec3f(dot(rows[0], rows[0]), dot(rows[1], rows[1]), dot(rows[2], rows[2]));
    out.scale_yz_zx_xy = vec3f(dot(rows[1], rows[2]), dot(rows[2], rows[0]), dot(rows[0], rows[1]));
  }
  out.uvs = vec4f(select(vec2f(), in.uv0, HAS_UV0), select(vec2f(), in.uv1, HAS_UV1));
  if (HAS_UV23) { out.uv23 = in.uv23; }
  if (HAS_COLORS && !MASKED) { out.color = in.color; }
  if (HAS_COLORS && MASKED) { out.centre_color = in.color; }
  if (BLENDED) { out.object_and_vertex = vec2u(in.object, in.index); }
  out.depth_and_rounding = vec3f(placed.clip.zw, 1e-6 * length(placed.offset));
  return out;
}
