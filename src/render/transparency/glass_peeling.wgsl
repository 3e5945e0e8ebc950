// Depth peeling (Everitt 2001) for glass that covers other glass, from back to front:
//   1. `count_glass` counts the layers before the depth buffer, at each sample.
//   2. `find_layer_areas` bounds each layer on the screen, so that one which no sample has costs next to nothing.
//   3. For each layer, `peel_glass` finds the farthest glass before the depth buffer. That glass is shaded, and its
//      depth goes into the depth buffer. The last layer takes the nearest glass, which so wins if layers are left over.
// A pixel joins in only when as many layers are left as it has. So the nearest glass is drawn last everywhere, and
// what it refracts from the pixels around never holds that glass itself. The samples of one pixel start together, so
// that those which one layer covers have the same things behind them.

fn discard_if_masked(in: Varyings, front_facing: bool) {
  if (MASKED && alpha_at(in, front_facing) < materials[in.material].alpha_cutoff) { discard; }
}

@fragment
fn count_glass(in: Varyings, @builtin(front_facing) front_facing: bool) -> @location(0) vec4f {
  discard_if_masked(in, front_facing);
  return vec4f(1.0 / 255.0);
}

@vertex
fn peeling_vertex(in: Vertex) -> Varyings { return clipped_if(is_empty(peel.area), varyings_of(in)); }

// The depth test chooses among the samples that this lets through.
@fragment
fn peel_glass(in: Varyings, @builtin(front_facing) front_facing: bool) -> @builtin(sample_mask) u32 {
  let plane = depth_plane(in, depth_slope_of(in));
  discard_if_masked(in, front_facing);
  let first_layer = min(layers_at_pixel(vec2u(in.clip.xy)), peel.layer_count);
  if (peel.layer > first_layer) { return 0u; }
  // The first layer may lie in an opaque surface. Each other one must be clear of the last.
  let least_lead = select(plane.doubt, -plane.doubt, peel.layer == first_layer);
  var samples = 0u;
  for (var i = 0u; i < SAMPLES; i++) {
    samples |= select(0u, 1u << i, lead_at_sample(plane, in.clip.xy, i) > least_lead);
  }
  return samples;
}
