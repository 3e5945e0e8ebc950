// Microfacet distributions. Their directions are unit vectors in a space whose z is the normal.

// An orthonormal basis with the given z. Duff et al., "Building an Orthonormal Basis, Revisited" (2017).
fn axes_around(z: vec3f) -> mat3x3f {
  let side = select(-1.0, 1.0, z.z >= 0.0);
  let a = -1.0 / (side + z.z);
  let b = z.x * z.y * a;
  return mat3x3f(vec3f(1.0 + side * z.x * z.x * a, side * b, -side * z.x), vec3f(b, side + z.y * z.y * a, -z.y), z);
}

// The weight of the grazing reflectance in Schlick's Fresnel term.
fn schlick_weight(cosine: f32) -> f32 {
  let slant = saturate(1.0 - cosine);
  return (slant * slant) * (slant * slant) * slant;
}

// The anisotropic GGX distribution. `alphas` are the squared roughnesses along x and y. Walter et al., "Microfacet
// Models for Refraction through Rough Surfaces" (2007), give the isotropic form.
fn ggx_density(alphas: vec2f, facet: vec3f) -> f32 {
  let stretched = vec3f(facet.xy / alphas, facet.z);
  let spread = dot(stretched, stretched);
  return 1.0 / (PI * alphas.x * alphas.y * spread * spread);
}

fn ggx_masking(alphas: vec2f, direction: vec3f) -> f32 { return length(vec3f(alphas * direction.xy, direction.z)); }

// Height-correlated Smith masking and shadowing, divided by four times the two cosines. Heitz, "Understanding the
// Masking-Shadowing Function in Microfacet-Based BRDFs" (2014).
fn ggx_visibility(alphas: vec2f, eye: vec3f, light: vec3f) -> f32 {
  return 0.5 / (light.z * ggx_masking(alphas, eye) + eye.z * ggx_masking(alphas, light));
}

// The logarithm of Smith's Λ for sheen, as fitted by Conty Estevez and Kulla, "Production Friendly Microfacet Sheen
// BRDF" (2017).
fn log_sheen_shadow(alpha: f32, cosine: f32) -> f32 {
  let smoothness = (1.0 - alpha) * (1.0 - alpha);
  let curve = mix(vec3f(21.5473, 3.82987, 0.19823), vec3f(25.3245, 3.32435, 0.16801), smoothness);
  let line = mix(vec2f(-1.97760, -4.32054), vec2f(-1.27393, -4.85967), smoothness);
  return curve.x / (1.0 + curve.y * pow(max(cosine, 1e-9), curve.z)) + line.x * cosine + line.y;
}

fn sheen_shadow(alpha: f32, cosine: f32) -> f32 {
  let from_nearer_end = log_sheen_shadow(alpha, min(cosine, 1.0 - cosine));
  return exp(select(2.0 * log_sheen_shadow(alpha, 0.5) - from_nearer_end, from_nearer_end, cosine < 0.5));
}

fn sheen_lobe(alpha: f32, eye: vec3f, eye_shadow: f32, light: vec3f) -> f32 {
  let across = normalize(eye + light).xy;
  let density = (2.0 + 1.0 / alpha) * pow(max(dot(across, across), 1e-9), 0.5 / alpha) / (2.0 * PI);
  return density / (4.0 * eye.z * light.z * (1.0 + eye_shadow + sheen_shadow(alpha, light.z)));
}

// Point `index` of a Hammersley set of `count`, on the cap of the unit sphere above z = `lowest`.
fn point_on_cap(index: u32, count: u32, lowest: f32) -> vec3f {
  let angle = 2.0 * PI * f32(reverseBits(index)) * 0x1p-32f;
  let z = mix(1.0, lowest, (f32(index) + 0.5) / f32(count));
  return vec3f(sqrt(1.0 - z * z) * vec2f(cos(angle), sin(angle)), z);
}

// Sample `index` of `count` from GGX's distribution of visible normals. Dupuy and Benyoub, "Sampling Visible GGX
// Normals with Spherical Caps" (2023).
fn visible_facet(alpha: f32, eye: vec3f, index: u32, count: u32) -> vec3f {
  let stretch = vec3f(alpha, alpha, 1.0);
  let stretched_eye = normalize(eye * stretch);
  return normalize((point_on_cap(index, count, -stretched_eye.z) + stretched_eye) * stretch);
}
