// A plain WebGPU page that takes only the culling from farol. It draws a floor under 10,000 lights.

import { init, LightCuller, LightSet } from 'farol';
import { canvas, device } from './page.ts';

// Looks level from 6 m up, with the horizon at the top of the picture.
const viewFromWorld = [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, -6, -36, 1];
const clipFromView = [(2 * canvas.height) / canvas.width, 0, 0, 0, 0, 2, 0, 0, 0, -1, -1, -1, 0, 0, -0.1, 0];

const floorWgsl = `
  struct Varyings { @builtin(position) @invariant clip: vec4f, @location(0) position: vec3f }

  @vertex fn vertex(@builtin(vertex_index) index: u32) -> Varyings {
    let position = 64.0 * vec3f(f32(index / 2u) - 0.5, 0.0, f32(index % 2u) - 0.5);
    return Varyings(mat4x4f(${clipFromView}) * mat4x4f(${viewFromWorld}) * vec4f(position, 1.0), position);
  }

  var<private> lux: vec3f;
  fn farol_on_light(light: FarolLight) { lux += light.intensity * light.attenuation * saturate(light.direction.y); }

  @fragment fn fragment(in: Varyings) -> @location(0) vec4f {
    farol_visit_lights(in.position);
    return vec4f(lux / (lux + 8.0), 1.0);
  }`;

await init();
const lights = new LightSet();
lights.scatter({ low: [-32, 0.2, -32], high: [32, 1, 32] }, { count: 10_000, range: 1.2 });
const culler = new LightCuller(device, { group: 0 });
const module = device.createShaderModule({ code: culler.wgsl + floorWgsl });
const layout = device.createPipelineLayout({ bindGroupLayouts: [culler.bindGroupLayout] });

const format = navigator.gpu.getPreferredCanvasFormat();
const context = canvas.getContext('webgpu') as GPUCanvasContext;
context.configure({ device, format });
const viewport = { width: canvas.width, height: canvas.height };
const usage = GPUTextureUsage.RENDER_ATTACHMENT | GPUTextureUsage.TEXTURE_BINDING;
const depth = device.createTexture({ size: viewport, format: 'depth32float', usage });

const floor = {
  vertex: { module },
  primitive: { topology: 'triangle-strip' },
  depthStencil: { format: depth.format, depthWriteEnabled: true, depthCompare: 'less-equal' },
} as const;
const prepass = device.createRenderPipeline({ ...floor, layout: 'auto' });
const shading = device.createRenderPipeline({ ...floor, layout, fragment: { module, targets: [{ format }] } });

/** Without the lights, draws the prepass. */
function drawFloor(encoder: GPUCommandEncoder, lit?: GPUBindGroup): void {
  const view = context.getCurrentTexture().createView();
  const pass = encoder.beginRenderPass({
    colorAttachments: lit ? [{ view, loadOp: 'clear', storeOp: 'store' }] : [],
    depthStencilAttachment: {
      view: depth.createView(),
      depthLoadOp: lit ? 'load' : 'clear',
      depthClearValue: 1,
      depthStoreOp: 'store',
    },
  });
  pass.setPipeline(lit ? shading : prepass);
  if (lit) pass.setBindGroup(0, lit);
  pass.draw(4);
  pass.end();
}

const encoder = device.createCommandEncoder();
drawFloor(encoder);
culler.cull(encoder, lights, { viewFromWorld, clipFromView, viewport, depth });
drawFloor(encoder, culler.bindGroup);
device.queue.submit([encoder.finish()]);
