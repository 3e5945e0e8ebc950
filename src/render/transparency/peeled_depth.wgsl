// Whether a sample has a part in a peeled layer of glass. The others keep the depth that they were cleared to.
fn is_peeled(depth: f32) -> bool { return depth > 0.0 && depth < 1.0; }
