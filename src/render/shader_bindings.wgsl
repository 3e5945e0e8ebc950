// A material's own textures, which take the place of the layers'. Binding 11 is for its uniforms.

@group(2) @binding(12) var texture0: texture_2d<f32>;
@group(2) @binding(13) var sampler0: sampler;
@group(2) @binding(14) var texture1: texture_2d<f32>;
@group(2) @binding(15) var sampler1: sampler;
@group(2) @binding(16) var texture2: texture_2d<f32>;
@group(2) @binding(17) var sampler2: sampler;
@group(2) @binding(18) var texture3: texture_2d<f32>;
@group(2) @binding(19) var sampler3: sampler;

fn apply_layer_textures(in: Varyings, side: f32, normal: vec3f) {}
