// glTF's metallic-roughness material.

struct Surface {
  base_color: vec3f,
  alpha: f32,
  // A unit vector in world space, on the side that is seen.
  normal: vec3f,
  metallic: f32,
  emissive: vec3f,
  roughness: f32,
  occlusion: f32,
}

fn texture_uv(in: Varyings, texture: u32) -> vec2f {
  let mapping = materials[in.material].mappings[texture];
  let uv_set = mapping[0].w;
  var uv = select(in.uvs.xy, in.uvs.zw, HAS_UV1 && uv_set == 1.0);
  if (HAS_UV23) { uv = select(uv, select(in.uv23.xy, in.uv23.zw, uv_set == 3.0), uv_set >= 2.0); }
  return vec4f(uv, 1.0, 0.0) * mapping;
}

// A general shader has the flags of all textures set, and must also ask whether this material has the texture. The
// answer is the same for a whole draw call, so a branch on it may take derivatives.
fn has_texture(flag: bool, texture: u32) -> bool {
  return flag && (!ANY_TEXTURES || texture_locations.by_texture[texture].x != NO_TEXTURE_SLOT);
}

// White if the material does not have that texture.
fn material_texel(in: Varyings, texture: u32) -> vec4f {
  if (!has_texture(true, texture)) { return vec4f(1.0); }
  var location = vec2u(texture, 0u);
  if (texture >= FIXED_TEXTURE_SLOTS) { location = texture_locations.by_texture[texture].xy; }
  return sample_slot(location.x, location.y, texture_uv(in, texture));
}

fn base_color_at(in: Varyings) -> vec4f {
  var color = materials[in.material].base_color;
  if (HAS_COLORS) { color *= vertex_color(in); }
  if (HAS_BASE_COLOR_TEXTURE) {
    var texel = material_texel(in, BASE_COLOR_TEXTURE);
    if (MASKED && !HAS_SOLID_PART) { texel.a = alpha_keeping_coverage(in, texel.a); }
    color *= texel;
  }
  return color;
}

// Whether this fragment of a blended surface is drawn with the opaque ones, as a mask. The margin leaves a fragment to
// blending if rounding may have made the prepass discard it.
fn is_solid(in: Varyings, alpha: f32) -> bool {
  return HAS_SOLID_PART && alpha >= materials[in.material].alpha_cutoff * 1.001;
}

// The tangent, with the bitangent's sign, that follows a texture's axes over the surface.
fn tangent_from_uv(in: Varyings, uv: vec2f, normal: vec3f) -> vec4f {
  let steps = mat2x3f(dpdx(in.centre_offset), dpdy(in.centre_offset));
  let uv_steps = mat2x2f(dpdx(uv), dpdy(uv));
  let orientation = sign(determinant(uv_steps));
  let along_u = direction_of(steps * vec2f(uv_steps[1].y, -uv_steps[0].y) * orientation);
  // An image's v runs down, and a normal map's y up.
  let against_v = steps * vec2f(uv_steps[1].x, -uv_steps[0].x) * orientation;
  return vec4f(along_u, select(-1.0, 1.0, dot(cross(normal, along_u), against_v) >= 0.0));
}

fn side_seen(front_facing: bool) -> f32 { return select(-1.0, 1.0, front_facing || !DOUBLE_SIDED); }

// The flat normal of the triangle, on the side that is seen.
fn triangle_normal(in: Varyings, toward_eye: vec3f) -> vec3f {
  let normal = direction_of(cross(direction_of(dpdx(in.centre_offset)), direction_of(dpdy(in.centre_offset))));
  return select(-normal, normal, dot(normal, toward_eye) >= 0.0);
}

// The mesh's own normal, on its front.
fn front_normal(in: Varyings, side: f32, toward_eye: vec3f) -> vec3f {
  if (HAS_NORMALS) { return direction_of(in.normal); }
  return side * triangle_normal(in, toward_eye);
}

// Tangent, bitangent and normal.
fn tangent_axes(in: Varyings, uv: vec2f, normal: vec3f) -> mat3x3f {
  var tangent = in.tangent;
  if (!HAS_TANGENTS) { tangent = tangent_from_uv(in, uv, normal); }
  let along_u = direction_of(tangent.xyz - normal * dot(normal, tangent.xyz));
  return mat3x3f(along_u, cross(normal, along_u) * select(-1.0, 1.0, tangent.w >= 0.0), normal);
}

fn mapped_normal(axes: mat3x3f, texel: vec4f, scale: f32) -> vec3f {
  let bump = 2.0 * texel.xyz - 1.0;
  return direction_of(axes * vec3f(bump.xy * scale, bump.z));
}

fn normal_at(in: Varyings, front_facing: bool, toward_eye: vec3f) -> vec3f {
  let side = side_seen(front_facing);
  var normal = front_normal(in, side, toward_eye);
  if (has_texture(HAS_NORMAL_TEXTURE, NORMAL_TEXTURE)) {
    normal = mapped_normal(tangent_axes(in, texture_uv(in, NORMAL_TEXTURE), normal), material_texel(in, NORMAL_TEXTURE),
                           materials[in.material].normal_scale);
  }
  return normal * side;
}

fn gltf_surface_at(in: Varyings, front_facing: bool, toward_eye: vec3f) -> Surface {
  let base_color = base_color_at(in);
  let material = &materials[in.material];
  var surface = Surface(base_color.rgb, base_color.a, normal_at(in, front_facing, toward_eye),
                        select(0.0, (*material).metallic, HAS_METAL), (*material).emissive, (*material).roughness, 1.0);
  if (HAS_METALLIC_ROUGHNESS_TEXTURE) {
    let texel = material_texel(in, METALLIC_ROUGHNESS_TEXTURE);
    let is_glossiness = HAS_GLOSSINESS && (!ANY_TEXTURES || (*material).has_glossiness != 0u);
    surface.roughness = select(surface.roughness * texel.g, mix(1.0, surface.roughness, texel.a), is_glossiness);
    if (!is_glossiness) { surface.metallic *= texel.b; }
  }
  if (HAS_OCCLUSION_TEXTURE) {
    surface.occlusion = mix(1.0, material_texel(in, OCCLUSION_TEXTURE).r, (*material).occlusion_strength);
  }
  if (HAS_EMISSIVE_TEXTURE) { surface.emissive *= material_texel(in, EMISSIVE_TEXTURE).rgb; }
  return surface;
}
