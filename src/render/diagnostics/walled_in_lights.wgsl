// Finds the lamps that light nothing because they are shut in: in a small box, or inside a wall. Such a lamp sees only
// one connected surface or what is very near, and most straight lines through it are short. A lamp in a room's corner
// or under a shade is not, since it also sees far, or sees other things.

const CHORDS = 128u;
// In metres, and at most this share of the scene's diagonal.
const SHORT_CHORD = 2.0;
const SHORT_CHORD_SHARE_OF_SCENE = 0.25;
// In a room's very corner, three quarters of the chords are short.
const MOST_LONG_CHORDS = 28u;

struct Wall {
  distance: f32,
  shell_size: f32,
}

var<private> nearest: Wall;
var<private> largest_bulb: f32;

fn farol_on_light(light: FarolLight) {}

// Blocks nothing, so that the walk goes on to find the nearest wall.
fn bvh_blocks(hit: BvhHit, bundle: RayBundle) -> bool {
  let rise = hit.end_height - hit.start_height;
  let leaves = (rise > 0.0) != ((hit.quad_bits & BVH_INWARD_SHELL) != 0u);
  let is_at_lamp = abs(hit.start_height) < 3e-7 * hit.magnitude;
  let may_have_holes = hit.instance_tail.z != 0u;
  if (rise == 0.0 || is_at_lamp || may_have_holes || (leaves && may_be_bulb(hit, largest_bulb))) { return false; }
  let distance = -hit.start_height / rise * length(bundle.span);
  if (distance < nearest.distance) { nearest = Wall(distance, hit.shell_size); }
  return false;
}

fn nearest_wall(slot: u32, span: vec3f) -> Wall {
  nearest = Wall(1e30, 0.0);
  bvh_unblocked(one_ray(farol_sphere(slot).xyz, vec3f(), span, farol_light_bits(slot) & 0xFFFFu));
  return nearest;
}

// Any run of them is spread evenly over a hemisphere, by the R2 sequence.
fn chord_direction(index: u32) -> vec3f {
  let place = fract(0.5 + f32(index) * vec2f(0.7548777, 0.5698403));
  let angle = 6.2831853 * place.y;
  return vec3f(vec2f(cos(angle), sin(angle)) * sqrt(1.0 - place.x * place.x), place.x);
}

fn is_walled_in(slot: u32) -> bool {
  let short_chord = min(SHORT_CHORD, SHORT_CHORD_SHARE_OF_SCENE * shadows.casters_diagonal);
  largest_bulb = largest_bulb_for(farol_sphere(slot));
  var long_count = 0u;
  var far_shell_sizes = vec2f(1e30, 0.0);
  var closest = Wall(1e30, 0.0);
  var chord = 0.0;
  for (var i = 0u; i < 2u * CHORDS; i++) {
    let direction = chord_direction(i / 2u) * select(1.0, -1.0, i % 2u == 1u);
    let wall = nearest_wall(slot, direction * shadows.casters_diagonal);
    if (wall.distance == 1e30) { return false; }
    if (wall.distance < closest.distance) { closest = wall; }
    if (wall.distance > 0.5 * short_chord) {
      far_shell_sizes = vec2f(min(far_shell_sizes.x, wall.shell_size), max(far_shell_sizes.y, wall.shell_size));
    }
    chord = select(0.0, chord, i % 2u == 1u) + wall.distance;
    long_count += u32(i % 2u == 1u && chord > short_chord);
    // Most lamps are in the open, and show it soon.
    if (long_count > min(MOST_LONG_CHORDS, 2u + i / 5u)) { return false; }
  }
  return far_shell_sizes.x >= 0.99 * closest.shell_size && far_shell_sizes.y <= 1.01 * closest.shell_size;
}

@compute @workgroup_size(WORKGROUP_SIZE)
fn find_walled_in(@builtin(global_invocation_id) thread: vec3u) {
  var light: FarolLight;
  light.slot = item_index(thread);
  if (light.slot >= farol_view.lights.slot_count || shadows.casters_diagonal == 0.0) { return; }
  let is_lamp = farol_sphere(light.slot).w >= 0.0 && any(farol_color(light.slot).rgb > vec3f());
  if (!is_lamp || (farol_light_bits(light.slot) & FAROL_NO_SHADOW) != 0u || !is_walled_in(light.slot)) { return; }
  let index = farol_light_index(light);
  atomicOr(&walled_in[index / 32u], 1u << (index % 32u));
}
