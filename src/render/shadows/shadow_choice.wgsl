// Chooses between a light's map and its rays. A map misplaces a shadow's edge by about a texel, and may miss what is
// thinner. How well that can be seen depends on the texel's size in the picture, times the lamp's share of the light
// that arrives at the point. The two limits are on that product, in pixels.

// Up to this, a map decides where it is sure.
const MOST_BLUR_IF_SURE_PX = 2.0;
// Up to this, its guess is enough.
const MOST_BLUR_IF_GUESSED_PX = 0.5;
// No map is asked whose texels are larger than this, however faint its lamp.
const LARGEST_TEXEL_PX = 64.0;
// The rays of this few lights are cheap enough for each light to count in full.
const FEW_LIGHTS = 64u;

// A guess counts as at least this coarse, and more so if it goes by a doubtful normal.
const LEAST_TEXEL_PX = 2.0;
const LEAST_TEXEL_PX_AT_EDGES = 8.0;
const STEP_INTO_AIR_TEXELS = 3.0;
// Light that is only likely to arrive counts up to this many times that which is sure to. So in a dark room, where a
// leak would show, no guess is enough.
const MOST_LIKELY_PER_SURE = 16.0;

// What the receiver's lights give it by their first guesses: all that are likely to arrive, and those that are sure to.
var<private> weighed_lux: vec2f;

fn lamps_lux() -> f32 { return min(weighed_lux.x, MOST_LIKELY_PER_SURE * weighed_lux.y); }

fn may_have_faint_lamps() -> bool { return has_maps() && farol_view.lights.light_count > FEW_LIGHTS; }

// Roughly what a light gives the receiver without shadows. All colours count alike, since a blue shadow shows too.
fn lamp_lux(light: FarolLight, translucent: bool) -> f32 {
  let facing = max(dot(receiver.normal, light.direction) + TERMINATOR_SINE, 0.0);
  return dot(light.intensity, vec3f(light.attenuation)) * select(1.0, facing, receiver.is_normal_sure & !translucent);
}

struct Sight {
  light: LightFromReceiver,
  lux: f32,
  // What is known without a look into the map: MAP_LIT, MAP_DARK or MAP_UNSURE.
  known: u32,
  on: FacePoint,
  // It is over LARGEST_TEXEL_PX if there is no map.
  texel_px: f32,
  is_one_of_many: bool,
}

fn point_for_map(light: LightFromReceiver) -> vec3f {
  return select(-light.to_light, receiver.offset, light.sphere.w < 0.0);
}

// A `translucent` surface does not shadow its own other side.
fn sight_of(light: LightFromReceiver, lux: f32, translucent: bool) -> Sight {
  let is_directional = light.sphere.w < 0.0;
  let is_one_of_many = (farol_view.lights.light_count > FEW_LIGHTS) & !is_directional;
  var sight = Sight(light, lux, MAP_UNSURE, FacePoint(), 1e9, is_one_of_many);
  let least_cosine = -select(TERMINATOR_SINE, 0.02, is_one_of_many);
  if (!translucent & receiver.is_normal_sure & (light.cosine < least_cosine)) { sight.known = MAP_DARK; }
  if ((farol_light_bits(light.slot) & FAROL_NO_SHADOW) != 0u) { sight.known = MAP_LIT; }
  let head = map_head(light.slot);
  if ((sight.known != MAP_UNSURE) | (head == 0u)) { return sight; }

  sight.on = on_face(head, point_for_map(light),
                     select(receiver.normal, -receiver.normal, light.cosine < 0.0));
  let texel_size = texel_size_at(sight.on);
  if (texel_size > 0.0) {
    sight.texel_px = texel_size / max(receiver.pixel_size, 1e-20);
    sight.known = select(MAP_LIT, MAP_UNSURE, has_casters(sight.on));
  }
  return sight;
}

fn may_guess(sight: Sight) -> bool { return sight.is_one_of_many & (sight.texel_px <= LARGEST_TEXEL_PX); }

fn first_guess(sight: Sight) -> u32 {
  if ((sight.known != MAP_UNSURE) | !may_guess(sight)) { return sight.known; }
  return guess_from_map(sight.on);
}

fn is_lit(answer: u32) -> bool { return (answer == MAP_LIT) | (answer == MAP_LIKELY_LIT); }

// Where the normal is in doubt, a map may answer for a wall's other side. But nothing lies between the point and the
// eye, so light that gets to a place on the way there is no leak.
fn is_lit_towards_eye(sight: Sight) -> bool {
  let step = min(STEP_INTO_AIR_TEXELS * texel_size_at(sight.on), 0.5 * length(receiver.offset));
  return is_in_open(on_face(map_head(sight.light.slot), point_for_map(sight.light) + step * lift_direction(), vec3f()));
}

fn weigh(sight: Sight, guess: u32) {
  var is_sure = (guess == MAP_LIT) & (sight.light.cosine > 0.0);
  if (is_sure & !receiver.is_normal_sure & (sight.known == MAP_UNSURE)) { is_sure = is_lit_towards_eye(sight); }
  weighed_lux += select(vec2f(), vec2f(sight.lux), vec2(is_lit(guess), is_sure));
}

// Once this holds, it also does for any larger `lamps_lux`.
fn is_guess_enough(sight: Sight) -> bool {
  let share_of_pixel = select(0.25, 1.0, receiver.rays == ALL_SAMPLES);
  let texel_px = max(sight.texel_px, select(LEAST_TEXEL_PX_AT_EDGES, LEAST_TEXEL_PX, receiver.is_normal_sure));
  let is_faint = sight.lux * share_of_pixel * texel_px < MOST_BLUR_IF_GUESSED_PX * lamps_lux();
  return (sight.known != MAP_UNSURE) | (may_guess(sight) & is_faint);
}

// For a light whose guess is not enough. If the result is MAP_UNSURE, rays must decide.
fn second_look(sight: Sight, translucent: bool) -> u32 {
  let is_faint = may_guess(sight) & (sight.lux * sight.texel_px <= MOST_BLUR_IF_SURE_PX * lamps_lux());
  let is_grazing = !translucent & (sight.light.cosine < select(GRAZING_COSINE, 0.0, sight.is_one_of_many));
  if (is_grazing | !(is_faint | (sight.texel_px <= MOST_BLUR_IF_SURE_PX))) { return MAP_UNSURE; }
  let answer = ask_map(sight.on, receiver.spread);
  if (answer == MAP_LIT && !receiver.is_normal_sure && !is_lit_towards_eye(sight)) { return MAP_UNSURE; }
  return answer;
}

// While this is set, `shadow_of` only adds to `weighed_lux`, and returns 0.
var<private> is_weighing_lamps: bool;

// Returns 0 in full shadow and 1 in full light.
fn shadow_of(visited: FarolLight, translucent: bool) -> f32 {
  let light = light_from_receiver(visited.slot, farol_sphere(visited.slot));
  let sight = sight_of(light, lamp_lux(visited, translucent), translucent);
  var known: u32;
  if (is_weighing_lamps | is_guess_enough(sight)) {
    known = first_guess(sight);
  } else {
    known = second_look(sight, translucent);
  }
  if (is_weighing_lamps) {
    weigh(sight, known);
    return 0.0;
  }
  if (known != MAP_UNSURE) { return f32(is_lit(known)); }
  return f32(countOneBits(rays_reaching(light, translucent))) / f32(countOneBits(receiver.rays));
}
