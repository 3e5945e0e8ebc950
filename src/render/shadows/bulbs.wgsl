// Artists put lamps inside closed meshes, which must not put them out. These rules tell such a bulb from a room.

// In metres: the largest closed mesh that is a bulb and not a room, and the largest that is if parts of it glow.
const LARGEST_BULB = 0.5;
const LARGEST_LANTERN = 2.5;
// In a small scene they are also held to these shares of its diagonal, and of the light's range.
const BULB_SHARE_OF_SCENE = 1.0 / 12.0;
const BULB_SHARE_OF_RANGE = 0.25;

// 0 for a directional light.
fn largest_bulb_for(sphere: vec4f) -> f32 {
  if (sphere.w < 0.0) { return 0.0; }
  return min(min(LARGEST_BULB, BULB_SHARE_OF_SCENE * shadows.casters_diagonal), BULB_SHARE_OF_RANGE * farol_range(sphere));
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
