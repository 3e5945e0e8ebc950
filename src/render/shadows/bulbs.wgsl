// Artists put lamps inside closed meshes, which must not put them out. These rules tell such a bulb from a room.

// In metres: the largest closed mesh that is a bulb and not a room, and the largest that is if parts of it glow.
const LARGEST_BULB = 0.5;
const LARGEST_LANTERN = 2.5;
// In a small scene they are also held to these shares of its diagonal, and of the light's range.
const BULB_SHARE_OF_SCENE = 1.0 / 12.0;
const BULB_SHARE_OF_RANGE = 0.25;
// A sky dome is at least this share of that diagonal across. shadow_maps.cpp allows for that.
const SKY_SHARE_OF_SCENE = 0.5;

// 0 for a directional light.
fn largest_bulb_for(sphere: vec4f) -> f32 {
  if (sphere.w < 0.0) { return 0.0; }
  let in_scene = min(LARGEST_BULB, BULB_SHARE_OF_SCENE * shadows.casters_diagonal);
  return min(in_scene, BULB_SHARE_OF_RANGE * farol_range(sphere));
}

// Whether a lamp inside this triangle's shell would shine out of it.
fn may_be_bulb(hit: BvhHit, largest_bulb: f32) -> bool {
  let is_masked = hit.instance_tail.z != 0u;
  if (is_masked || largest_bulb == 0.0 || (hit.quad_bits & BVH_NEARLY_CLOSED_SHELL) == 0u) { return false; }
  if ((hit.instance_tail.y & BVH_GLOWS_EVENLY) != 0u) { return true; }
  if ((hit.instance_tail.y & BVH_GLOWS) != 0u) {
    return hit.shell_size <= largest_bulb * (LARGEST_LANTERN / LARGEST_BULB);
  }
  return (hit.quad_bits & BVH_CLOSED_SHELL) != 0u && hit.shell_size <= largest_bulb;
}

// A sky dome is a picture of what lies behind the sun, and must not block it.
fn is_sky_dome(hit: BvhHit) -> bool {
  return (hit.instance_tail.y & BVH_TAKES_NO_LIGHT) != 0u && hit.instance_tail.z == 0u &&
         hit.shell_size > SKY_SHARE_OF_SCENE * shadows.casters_diagonal && hit.shell_thickness > 0.2 * hit.shell_size;
}
