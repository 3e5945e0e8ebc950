// Finds the shadows of the lights in one of the receiver's records.

// Of the light that was last tested.
var<private> tested_lux: f32;
// While `mean_visibility` runs: the light that arrives, and all of it.
var<private> is_averaging: bool;
var<private> averaged_lux: vec2f;

fn farol_on_light(light: FarolLight) {
  tested_lux = lamp_lux(light, false);
  if (AVERAGES_LEFTOVERS && is_averaging) { averaged_lux += tested_lux * vec2f(shadow_of(light, false), 1.0); }
}

fn mean_visibility(list: FarolList) -> f32 {
  is_averaging = true;
  averaged_lux = vec2f();
  farol_visit_compactly(frame.eye + receiver.offset, 0xFFFFu, list);
  return averaged_lux.x / max(averaged_lux.y, 1e-30);
}

fn entry_count(list: FarolList) -> u32 { return list.end - list.first + farol_view.lights.always_count; }

// Whether a light's range and cone may hold a point within `radius` of a position.
fn may_reach(candidate: FarolCandidate, position: vec3f, radius: f32) -> bool {
  let to_light = candidate.sphere.xyz - position;
  let distance = length(to_light);
  let gap = max(distance - radius - farol_rounding_at(position), 0.0);
  let is_in_range = gap * gap * candidate.sphere.w < 1.0;
  if (farol_view.lights.cones_first == 0u || !is_in_range || gap == 0.0) { return is_in_range; }
  let cone = farol_cone(candidate.slot);
  return cone.w == 0.0 || length(to_light / distance + cone.xyz) <= sqrt(cone.w) + (distance - gap) / gap;
}

fn sight_of_candidate(candidate: FarolCandidate) -> Sight {
  is_averaging = false;
  tested_lux = 0.0;
  if (may_have_faint_lamps()) { farol_test_light(candidate, frame.eye + receiver.offset, 0xFFFFu); }
  return sight_of(light_from_receiver(candidate.slot, candidate.sphere), tested_lux, false);
}

// Some of a point's entries.
struct Entries {
  source: u32,
  first: u32,
  count: u32,
}

fn candidate_of(entries: Entries, index: u32) -> FarolCandidate {
  return farol_candidate(slot_of_entry(entries.source, entries.first + index), false);
}

// A bit for each of 96 entries.
struct Findings {
  lit: vec3u,
  // These may still turn out either way.
  open: vec3u,
}

fn bit_of(index: u32) -> vec3u {
  return select(vec3u(), vec3u(1u << (index % 32u)), vec3u(index / 32u) == vec3u(0, 1, 2));
}

// It is 96 or more if no bit is set.
fn first_bit_of(bits: vec3u) -> u32 {
  let firsts = firstTrailingBit(bits) | vec3u(0u, 32u, 64u);
  return min(firsts.x, min(firsts.y, firsts.z));
}

// Takes the maps' first guesses. Unless it `has_weighed` them, it adds the lights to `weighed_lux`.
fn guess_entries(entries: Entries, radius: f32, has_weighed: bool) -> Findings {
  var found: Findings;
  for (var i = 0u; i < entries.count; i++) {
    let candidate = candidate_of(entries, i);
    if (!may_reach(candidate, frame.eye + receiver.offset, radius)) { continue; }
    let sight = sight_of_candidate(candidate);
    let guess = first_guess(sight);
    if (!has_weighed && may_have_faint_lamps()) { weigh(sight, guess); }
    found.lit |= select(vec3u(), bit_of(i), is_lit(guess));
    found.open |= select(bit_of(i), vec3u(), is_guess_enough(sight));
  }
  return found;
}

// Settles what the maps can, once all lights are weighed.
fn look_again(entries: Entries, guessed: Findings) -> Findings {
  var found = guessed;
  for (var left = guessed.open; any(left != vec3u());) {
    let i = first_bit_of(left);
    left ^= bit_of(i);
    let sight = sight_of_candidate(candidate_of(entries, i));
    if (is_guess_enough(sight)) {
      found.open ^= bit_of(i);
      continue;
    }
    let known = second_look(sight, false);
    found.lit = (found.lit & ~bit_of(i)) | select(vec3u(), bit_of(i), known == MAP_LIT);
    found.open ^= select(bit_of(i), vec3u(), known == MAP_UNSURE);
  }
  return found;
}

// Returns the last three words of the record.
fn finish_record(entries: Entries, guessed: Findings) -> vec3u {
  var found = guessed;
  if (has_maps()) { found = look_again(entries, found); }
  var words = found.lit;
  // Rays to one light take the same way, so threads wait for each other at every light.
  for (var i = 0u; any(found.open != vec3u()); i++) {
    if (all((found.open & bit_of(i)) == vec3u())) { continue; }
    found.open ^= bit_of(i);
    let candidate = candidate_of(entries, i);
    let reaching = rays_reaching(light_from_receiver(candidate.slot, candidate.sphere), false);
    let missed = countOneBits(receiver.rays ^ reaching);
    let with_samples = vec3u(u32(reaching != 0u), missed & 1u, (missed >> 1u) & 1u) << vec3u(i % 32u);
    words |= select(bit_of(i) * reaching, with_samples, SAMPLES > 1u);
  }
  return words;
}
