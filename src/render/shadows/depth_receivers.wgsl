// Makes a `Receiver` of a sample in the prepass's depth. The visibility pass and the fragments that it missed both do
// that, so a shadow does not depend on which of them traced it.

// Beside an edge, a looser test than this would take a sample just past it for one of the other face.
const STRAIGHT_PX = 0.01;

struct DepthReceiver {
  receiver: Receiver,
  // How far from the receiver's point a fragment at these samples may be shaded.
  radius: f32,
  // A bit for each of the pixel's samples that lie on its plane, and share its shadows.
  samples: u32,
}

// Outside the picture it is so far from any depth that no slope is taken from it.
fn depth_beside(pixel: vec2u, step: vec2i, sample_index: u32) -> f32 {
  let beside = vec2u(vec2i(pixel) + step);
  let depth = textureLoad(prepass_depth, min(beside, frame.size - 1u), i32(sample_index));
  return select(-8.0, depth, all(beside < frame.size));
}

fn depths_beside(pixel: vec2u, step: i32, sample_index: u32) -> vec2f {
  return vec2f(depth_beside(pixel, vec2i(step, 0), sample_index), depth_beside(pixel, vec2i(0, step), sample_index));
}

// sample_doubt.hpp describes that.
fn are_depths_mirrored() -> bool { return SAMPLES > 1u && sample_doubt_px == 0.75; }

// What a plane's stored depth lacks of its depth at a sample's own position.
fn depth_error(slope: vec2f, sample_index: u32) -> f32 {
  return select(0.0, slope.x * (2.0 * sample_position(sample_index).x - 1.0), are_depths_mirrored());
}

fn samples_with_depth(pixel: vec2u) -> u32 {
  var samples = 0u;
  for (var i = 0u; i < SAMPLES; i++) { samples |= u32(textureLoad(prepass_depth, pixel, i32(i)) > 0.0) << i; }
  return samples;
}

// It has a ray for every sample if all of the pixel's lie on the plane of the first, and otherwise only one.
fn receiver_at(pixel: vec2u, sample_index: u32) -> DepthReceiver {
  let depth = textureLoad(prepass_depth, pixel, i32(sample_index));
  let place = vec2f(pixel) + sample_position(sample_index);
  let projected = farol_view.offset_from_pixel * vec4f(place, depth, 1.0);
  let offset = projected.xyz / projected.w;
  // The derivatives of the point by the pixel's x and y and by depth. Subtracting points would lose precision.
  let columns = farol_view.offset_from_pixel;
  let derivatives = mat3x3f(columns[0].xyz - offset * columns[0].w, columns[1].xyz - offset * columns[1].w,
                            columns[2].xyz - offset * columns[2].w) * (1.0 / projected.w);
  let pixel_size = length(derivatives[1]);
  let metres_per_depth = length(derivatives[2]);

  // Depth is linear across a plane. The side without an edge is one that runs straight, or else the gentler one.
  let ahead = depths_beside(pixel, 1, sample_index) - depth;
  let behind = depth - depths_beside(pixel, -1, sample_index);
  let bend_ahead = abs(depths_beside(pixel, 2, sample_index) - depth - 2.0 * ahead);
  let bend_behind = abs(depth - depths_beside(pixel, -2, sample_index) - 2.0 * behind);
  let is_straight = min(bend_ahead, bend_behind) * metres_per_depth < vec2f(STRAIGHT_PX * pixel_size);
  let slope = select(behind, ahead, select(abs(ahead) < abs(behind), bend_ahead < bend_behind, is_straight));
  // The next three are in metres along the line of sight.
  let steepness = (abs(slope.x) + abs(slope.y)) * metres_per_depth;
  let rounding = 3e-7 * depth * metres_per_depth;
  let tolerance = 0.1 * pixel_size + 0.03 * steepness;
  let normal = normalize(cross((derivatives[0] + derivatives[2] * slope.x) / pixel_size,
                               (derivatives[1] + derivatives[2] * slope.y) / pixel_size));
  let is_smooth = all(abs(ahead - behind) * metres_per_depth + rounding < vec2f(tolerance));
  let doubt_px = select(sample_doubt_px, 0.0, are_depths_mirrored() & (is_smooth | all(is_straight)));
  let lift = LIFT_PX * pixel_size + rounding + min((0.01 + doubt_px) * steepness, (0.2 + 4.0 * doubt_px) * pixel_size);
  let error = depth_error(slope, sample_index);
  let seen_normal = faceForward(normal, -derivatives[2], normal);
  var found = Receiver(offset + error * derivatives[2], mat2x3f(), 1u, seen_normal, is_smooth, lift, pixel_size);
  if (SAMPLES == 1u) { return DepthReceiver(found, 0.1 * pixel_size + lift, 1u); }

  let radius = pixel_size + min(steepness, 16.0 * pixel_size);
  var points: array<vec3f, 4>;
  var samples = 1u << sample_index;
  for (var i = 0u; i < 4u; i++) {
    let stored = textureLoad(prepass_depth, pixel, i32(i));
    let own_depth = stored + depth_error(slope, i);
    let on_plane = depth + error + dot(slope, sample_position(i) - sample_position(sample_index));
    let most_gap = select(STRAIGHT_PX * pixel_size, tolerance, is_smooth) + rounding + doubt_px * steepness;
    samples |= u32((abs(own_depth - on_plane) * metres_per_depth <= most_gap) & (stored > 0.0)) << i;
    points[i] = farol_unproject(vec2f(pixel) + sample_position(i), max(own_depth, 1e-15));
  }
  if (sample_index != 0u || samples != ALL_SAMPLES) { return DepthReceiver(found, radius, samples); }
  found.offset = 0.25 * (points[0] + points[1] + points[2] + points[3]);
  found.spread = mat2x3f(0.5 * (points[3] - points[0]), 0.5 * (points[2] - points[1]));
  found.rays = ALL_SAMPLES;
  found.lift += 0.25 * length((points[0] - points[1]) + (points[3] - points[2]));
  return DepthReceiver(found, radius + length(found.spread[0]) + length(found.spread[1]), samples);
}

// The one that the visibility pass takes for a sample.
fn receiver_for(pixel: vec2u, sample_index: u32) -> Receiver {
  var seen: DepthReceiver;
  for (var left = samples_with_depth(pixel) | (1u << sample_index); ((left >> sample_index) & 1u) != 0u;) {
    seen = receiver_at(pixel, firstTrailingBit(left));
    left &= ~seen.samples;
  }
  return seen.receiver;
}
