// Integrates the BRDF's lobes under uniform light, for the split sum. x is the square root of n·v and y is the
// roughness, each from 0 at the first texel to 1 at the last. Red and green are the weights of the specular lobe's
// reflectance at normal and at grazing incidence (F0 and F90). Blue is the sheen's albedo.

const DIRECTIONS = 512u;

@compute @workgroup_size(8, 8)
fn integrate(@builtin(global_invocation_id) texel: vec3u) {
  let at = vec2f(texel.xy) / vec2f(textureDimensions(output) - 1u);
  let squares = max(at * at, vec2f(1e-4));
  let eye = vec3f(sqrt(max(1.0 - squares.x * squares.x, 0.0)), 0.0, squares.x);
  let alphas = squares.yy;
  var sum = vec4f();
  for (var i = 0u; i < DIRECTIONS; i++) {
    let facet = visible_facet(alphas.x, eye, i, DIRECTIONS);
    let light = reflect(-eye, facet);
    if (light.z > 0.0) {
      let unshadowed = 2.0 * light.z * (eye.z + ggx_masking(alphas, eye)) * ggx_visibility(alphas, eye, light);
      let grazing = schlick_weight(dot(eye, facet));
      sum += unshadowed * vec4f(1.0 - grazing, grazing, 0.0, 0.0);
    }
    let anywhere = point_on_cap(i, DIRECTIONS, 0.0);
    sum.b += 2.0 * PI * anywhere.z * sheen_lobe(alphas.x, eye, sheen_shadow(alphas.x, eye.z), anywhere);
  }
  textureStore(output, texel.xy, sum / f32(DIRECTIONS));
}
