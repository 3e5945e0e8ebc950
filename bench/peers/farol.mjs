// farol's own npm package, so that both sides of a comparison use the same WebGPU.
import { readFileSync } from 'node:fs';
import { init, lightRecordWgsl, Renderer, Scene } from 'farol';

export const defaults = () => ({
  toneMapped: true, // With automatic exposure, as in `farol bench`. The peers do neither.
  gpuMotion: false, // A compute pass moves the lights, as in `farol bench --moving`.
});

const SWAY_WGSL = `
  struct Home { position: vec3f, range: f32, candela: vec3f }
  @group(0) @binding(0) var<storage> homes: array<Home>;
  @group(0) @binding(1) var<storage> sway: array<f32, 64>;
  @group(0) @binding(2) var<storage, read_write> lights: array<FarolLightRecord>;

  @compute @workgroup_size(256) fn main(@builtin(global_invocation_id) thread: vec3u) {
    let i = thread.x;
    if (i >= arrayLength(&homes)) { return; }
    let step = vec3f(sway[i % 64u], sway[(i + 11u) % 64u], sway[(i + 30u) % 64u]);
    lights[i] = farol_point_light(homes[i].position + homes[i].range * step, homes[i].candela, homes[i].range);
  }`;

const candelaOf = ({ color, intensity }) => color.map((channel) => channel * intensity);

function lightsInScene(scene, lights) {
  const positions = new Float32Array(lights.flatMap(({ position }) => position));
  scene.lights.append({ positions, intensities: lights.flatMap(candelaOf), ranges: lights.map(({ range }) => range) });
  return {
    moveLight(i, x, y, z) {
      positions[3 * i] = x;
      positions[3 * i + 1] = y;
      positions[3 * i + 2] = z;
    },
    update: () => scene.lights.write(0, { positions }),
  };
}

function lightsOnGpu(device, lights) {
  const count = lights.length;
  const usage = GPUBufferUsage.STORAGE | GPUBufferUsage.COPY_DST;
  const buffers = [32 * count, 4 * 64, 48 * count].map((size) => device.createBuffer({ size, usage }));
  const [homes, sway, records] = buffers;
  const homeOf = (light) => [...light.position, light.range, ...candelaOf(light), 0];
  device.queue.writeBuffer(homes, 0, new Float32Array(lights.flatMap(homeOf)));
  const module = device.createShaderModule({ code: lightRecordWgsl() + SWAY_WGSL });
  const pipeline = device.createComputePipeline({ layout: 'auto', compute: { module } });
  const entries = buffers.map((resource, binding) => ({ binding, resource }));
  const group = device.createBindGroup({ layout: pipeline.getBindGroupLayout(0), entries });
  return {
    swayLights: (steps) => device.queue.writeBuffer(sway, 0, Float32Array.from(steps)),
    update(encoder) {
      const pass = encoder.beginComputePass();
      pass.setPipeline(pipeline);
      pass.setBindGroup(0, group);
      pass.dispatchWorkgroups(Math.ceil(count / 256));
      pass.end();
      return { buffer: records, count, spots: false, directional: false, layers: false };
    },
  };
}

function makeScene({ primitives }) {
  const scene = new Scene();
  for (const { color, metallic, roughness, ...mesh } of primitives) {
    const material = scene.materials.add({ baseColor: [...color, 1], metallic, roughness });
    scene.objects.add({ mesh: scene.meshes.add(mesh), material });
  }
  return scene;
}

export async function create({ scene: source, device, canvas, msaa, moving, settings }) {
  await init(readFileSync(new URL(import.meta.resolve('farol/farol.wasm'))));
  const scene = makeScene(source);
  const lights = moving && settings.gpuMotion
    ? lightsOnGpu(device, source.lights)
    : lightsInScene(scene, source.lights);
  const renderer = new Renderer(device, { samples: msaa, specialisation: 'blocking' });
  // As in `farol bench`, a compute pass may write the picture.
  const { width, height, format, usage } = canvas.texture;
  canvas.texture = device.createTexture({ size: [width, height], format, usage: usage | GPUTextureUsage.STORAGE_BINDING });
  const finish = settings.toneMapped ? {} : { exposure: 1, toneMapper: 'none', dither: false };

  const { yfov, znear, zfar, rotation: [i, j, k, w] } = source.camera;
  const ahead = [-2 * (i * k + w * j), 2 * (w * i - j * k), 2 * (i * i + j * j) - 1];
  const camera = { projection: { verticalFov: yfov, nearPlane: znear, farPlane: zfar } };

  return {
    moveLight: lights.moveLight,
    swayLights: lights.swayLights,
    moveCamera(...eye) {
      Object.assign(camera, { eye, target: eye.map((value, axis) => value + ahead[axis]) });
    },
    render() {
      const encoder = device.createCommandEncoder();
      const gpuLights = moving ? lights.update(encoder) : undefined;
      renderer.draw(scene, camera, canvas.texture, { ...finish, shadows: false, encoder, gpuLights });
      device.queue.submit([encoder.finish()]);
    },
  };
}
