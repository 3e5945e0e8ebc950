// Finds how much of a light reaches a point, with a ray from each of its MSAA samples.
//
// A ray must neither hit the surface that it starts on, nor start beyond a wall that meets that surface. Nothing lies
// between a visible point and the eye, so rays start a fraction of a pixel nearer to the eye. Where rounding is coarser
// than that, they are taken to start on the eye's side of any plane that is within rounding. No distance here is
// absolute, so there is no bias to tune.

struct Receiver {
  offset: vec3f,
  // As in a `RayBundle`.
  spread: mat2x3f,
  rays: u32,
  // Of the geometry, on the side that is seen.
  normal: vec3f,
  is_normal_sure: bool,
  // How far the rays start from the surface, towards the eye.
  lift: f32,
  // In metres.
  pixel_size: f32,
}

const ALL_SAMPLES = (1u << SAMPLES) - 1u;
// In pixels. Rasterisers snap vertices to 1/256 of one.
const LIFT_PX = 0.05;

var<private> receiver: Receiver;

// Smooth shading lights a facet that faces a little away from the light. This is the sine of the largest such angle
// that is allowed for, and of half the angle between the facets of a twelve-sided column.
const TERMINATOR_SINE = 0.26;
// And it is allowed for up to this cosine between the facet and the light.
const GRAZING_COSINE = 0.05;

// What `bvh_blocks` needs to know of the ray that is being traced.
struct ShadowRay {
  // The unit vector along which its start was lifted.
  lifted: vec3f,
  is_at_terminator: bool,
  // 0 for a directional light.
  largest_bulb: f32,
}

var<private> shadow_ray: ShadowRay;

fn bvh_blocks(hit: BvhHit, bundle: RayBundle) -> bool {
  let rise = hit.end_height - hit.start_height;
  let is_at_start = abs(hit.start_height) < 0.5 * receiver.lift + 1e-6 * hit.magnitude;
  let leaves_start = is_at_start & (rise * dot(hit.normal, shadow_ray.lifted) > 0.0);
  // Lamps are often placed in the very plane of a ceiling.
  let is_at_light = abs(hit.end_height) < 3e-7 * (hit.magnitude + longest_axis(bundle.span));
  if (rise == 0.0 || leaves_start || is_at_light) { return false; }

  if (shadow_ray.is_at_terminator) {
    // The facets around the start stand for a smooth surface, which the ray would only graze.
    let deviation = f32(hit.quad_bits & 255u) / 255.0;
    let bend = select(0.0, 2.2 * deviation, deviation < 1.5 * TERMINATOR_SINE);
    if (abs(rise) < bend * length(bundle.span) && abs(hit.start_height) < bend * hit.width) { return false; }
  }
  if (shadow_ray.largest_bulb == 0.0 && is_sky_dome(hit)) { return false; }
  // A ray that enters a bulb is blocked only where it leaves again, which it does unless the lamp is inside.
  let enters = (rise < 0.0) != ((hit.quad_bits & BVH_INWARD_SHELL) != 0u);
  return !(enters && may_be_bulb(hit, shadow_ray.largest_bulb));
}

// A light as the receiver sees it.
struct LightFromReceiver {
  slot: u32,
  sphere: vec4f,
  // A unit vector for a directional light.
  to_light: vec3f,
  cosine: f32,
}

fn light_from_receiver(slot: u32, sphere: vec4f) -> LightFromReceiver {
  let to_light = select((sphere.xyz - frame.eye) - receiver.offset, sphere.xyz, sphere.w < 0.0);
  return LightFromReceiver(slot, sphere, to_light, dot(receiver.normal, normalize(to_light)));
}

fn lift_direction() -> vec3f { return normalize(frame.toward_eye.xyz - frame.toward_eye.w * receiver.offset); }

// The bits of the receiver's rays that reach a light.
fn rays_reaching(light: LightFromReceiver, translucent: bool) -> u32 {
  let is_directional = light.sphere.w < 0.0;
  let lifted = lift_direction() * select(1.0, -1.0, translucent && light.cosine < 0.0);
  let is_at_terminator = !translucent && light.cosine > -TERMINATOR_SINE && light.cosine < GRAZING_COSINE;
  shadow_ray = ShadowRay(lifted, is_at_terminator, largest_bulb_for(light.sphere));
  let start = receiver.offset + receiver.lift * lifted;
  let past_casters = distance(frame.eye + start, shadows.casters_centre) + shadows.casters_diagonal;
  let span = select(light.to_light - receiver.lift * lifted, light.to_light * past_casters, is_directional);
  return bvh_unblocked(RayBundle(frame.eye, start, span, receiver.spread, select(1.0, 0.0, is_directional),
                                 receiver.rays, farol_light_bits(light.slot) & 0xFFFFu));
}
