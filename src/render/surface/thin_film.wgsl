// The reflectance of a thin film over a base, integrated over the spectrum in Fourier space, in the simplified form
// that KHR_materials_iridescence describes. Belcour and Barla, "A Practical Extension to Microfacet Theory for the
// Modeling of Varying Iridescence" (2017).

fn reflectance_between(ior: vec3f, other_ior: f32) -> vec3f {
  let amplitude = (ior - other_ior) / (ior + other_ior);
  return amplitude * amplitude;
}

// The colour of the interference at an optical path difference. It uses Gaussians fitted to the CIE colour matching
// functions: two for X, and one each for Y and Z.
fn fringe_color(path_nm: f32, shift: vec3f) -> vec3f {
  const HEIGHTS = vec4f(5.4856e-13, 9.7470e-14, 4.4201e-13, 5.2481e-13) / 1.0685e-7;
  const CENTRES = vec4f(1.6810e6, 2.2399e6, 1.7953e6, 2.2084e6);
  const VARIANCES = vec4f(4.3278e9, 4.5282e9, 9.3046e9, 6.6121e9);
  const RGB_FROM_XYZ = mat3x3f(3.2404542, -0.9692660, 0.0556434, -1.5371385, 1.8760108, -0.2040259, -0.4985314,
                               0.0415560, 1.0572252);
  let phase = 2e-9 * PI * path_nm;
  let terms = HEIGHTS * sqrt(2.0 * PI * VARIANCES) * cos(CENTRES * phase + shift.xxyz) *
      exp(-VARIANCES * phase * phase);
  return RGB_FROM_XYZ * vec3f(terms.x + terms.y, terms.zw);
}

fn film_reflectance(given_ior: f32, thickness_nm: f32, base_reflectance: vec3f, cosine: f32) -> vec3f {
  // A film of zero thickness must have no effect.
  let ior = mix(1.0, given_ior, saturate(thickness_nm / 0.03));
  let inner_cosine = sqrt(max(1.0 - (1.0 - cosine * cosine) / (ior * ior), 0.0));
  let base_amplitude = sqrt(min(base_reflectance, vec3f(0.9999)));
  let base_ior = (1.0 + base_amplitude) / (1.0 - base_amplitude);
  let top = mix(reflectance_between(vec3f(1.0), ior), vec3f(1.0), schlick_weight(cosine));
  let bottom = mix(reflectance_between(base_ior, ior), vec3f(1.0), schlick_weight(inner_cosine));

  let round_trip = clamp(top * bottom, vec3f(1e-5), vec3f(0.9999));
  let from_below = (1.0 - top) * (1.0 - top) * bottom / (1.0 - round_trip);
  let path_nm = 2.0 * ior * thickness_nm * inner_cosine;
  let shift = select(vec3f(PI), vec3f(2.0 * PI), base_ior < vec3f(ior));
  let fringes = sqrt(round_trip) * fringe_color(path_nm, shift) + round_trip * fringe_color(2.0 * path_nm, 2.0 * shift);
  return saturate(top + from_below + 2.0 * (from_below - (1.0 - top)) * fringes);
}
