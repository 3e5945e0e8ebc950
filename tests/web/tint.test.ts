// Every shader passes Tint, the browser's compiler, which is stricter than wgpu's. The package draws all that it can on
// Dawn's null backend, which checks everything and runs nothing. The last test proves that no shader was left out.

import assert from 'node:assert/strict';
import { globSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import type * as Farol from 'farol';
import { create, globals } from 'webgpu';
import { packageFolder, root } from './places.ts';

const farol: typeof Farol = await import(join(packageFolder, 'index.js'));
await farol.init(readFileSync(join(packageFolder, 'farol.wasm')));

// Dawn shuts down when it is collected.
const { dawn } = Object.assign(globalThis, globals, { dawn: create(['backend=null']) });
const device = await ((await dawn.requestAdapter()) as GPUAdapter).requestDevice();

const read = (path: string) => readFileSync(join(root, path), 'utf8');
const compiled = new Set<string>();
device.createShaderModule = (descriptor) => {
  compiled.add(descriptor.code);
  return GPUDevice.prototype.createShaderModule.call(device, descriptor);
};

function testCompiles(name: string, work: () => Promise<unknown> | unknown): void {
  test(name, async () => {
    device.pushErrorScope('validation');
    await work();
    assert.equal((await device.popErrorScope())?.message, undefined);
  });
}

function makeTexture(format: GPUTextureFormat, usage = 0, sampleCount = 1): GPUTexture {
  return device.createTexture({
    size: [64, 64],
    format,
    usage: GPUTextureUsage.RENDER_ATTACHMENT | usage,
    sampleCount,
  });
}

const triangle = { positions: [-1, 0, 0, 1, 0, 0, 0, 1, 0] };
const camera = { eye: [0, 0, 4], target: [0, 0, 0] };
const target = makeTexture('rgba8unorm');
const gpuLights = { buffer: device.createBuffer({ size: 48, usage: GPUBufferUsage.STORAGE }), count: 1 };
const lights: Farol.Light[] = [{ range: 5 }, {}, { type: 'spot', range: 5, layers: 1 }, { type: 'directional' }];
const strategies = ['clustered', 'grid', 'tiled', 'object', 'none'] as const;
const views = ['shaded', 'heatmap', 'cells', 'overdraw', 'illuminance', 'depth', 'normals'] as const;

/** A surface for each pass, under every kind of light. */
function makeScene(): Farol.Scene {
  const scene = new farol.Scene();
  const mesh = scene.meshes.add(triangle);
  const materials: Farol.Material[] = [
    {},
    { alphaMode: 'mask' },
    { alphaMode: 'blend' },
    { transmission: { strength: 1 } },
  ];
  for (const material of materials) scene.objects.add({ mesh, material: scene.materials.add(material) });
  // A mesh that is not flat has its fragments listed.
  const folded = scene.meshes.add({ positions: [...triangle.positions, 0, 0, -1, 0, 0, 1, 0, 1, 0] });
  scene.objects.add({ mesh: folded, material: scene.materials.add({ alphaMode: 'blend' }) });
  for (const light of lights) scene.lights.add(light);
  scene.lights.scatter({ low: [-1, -1, -1], high: [1, 1, 1] }, { count: 20_000 });
  return scene;
}

for (const strategy of strategies) {
  for (const samples of [1, 4] as const) {
    for (const prepass of [true, false]) {
      testCompiles(
        `${strategy} with ${samples} samples and ${prepass ? 'a' : 'no'} prepass, in every view`,
        async () => {
          using scene = makeScene();
          using renderer = new farol.Renderer(device, {
            samples,
            prepass,
            culling: { strategy },
            specialisation: 'off',
          });
          for (const show of views) renderer.draw(scene, camera, target, { show, probe: [1, 1] });
          if (strategy !== 'object') renderer.draw(scene, camera, target, { gpuLights });
          await renderer.readStatistics();
        },
      );
    }

    if (strategy === 'object') continue;
    testCompiles(`the culler alone, as ${strategy} with ${samples} samples`, () => {
      using scene = makeScene();
      const view = {
        viewFromWorld: [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, -4, 1],
        clipFromView: [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, -1, -1, 0, 0, -0.1, 0],
        viewport: { width: 64, height: 64 },
      };
      for (const identities of [false, true]) {
        using culler = new farol.LightCuller(device, { depthSamples: samples, identities, culling: { strategy } });
        const encoder = device.createCommandEncoder();
        const depth = makeTexture('depth32float', GPUTextureUsage.TEXTURE_BINDING, samples);
        culler.cull(encoder, scene.lights, view);
        culler.cull(encoder, scene.lights, { ...view, depth }, gpuLights);
        device.queue.submit([encoder.finish()]);
        const host = `fn farol_on_light(light: FarolLight) {}
          @fragment fn main(@location(0) position: vec3f) { farol_visit_lights(position); }`;
        device.createShaderModule({ code: culler.wgsl + host });
      }
    });
  }
}

for (const samples of [1, 4] as const) {
  testCompiles(`every way to finish a picture, with ${samples} samples`, () => {
    using scene = makeScene();
    using renderer = new farol.Renderer(device, { samples });
    scene.setEnvironment('studio');
    const depth = makeTexture('depth32float');
    for (const format of ['rgba8unorm', 'rgba16float', 'rgba32float'] as const) {
      for (const texture of [makeTexture(format), makeTexture(format, GPUTextureUsage.STORAGE_BINDING)]) {
        const draw = (options: Farol.DrawOptions) => renderer.draw(scene, camera, { texture, depth }, options);
        for (const toneMapper of ['neutral', 'agx', 'aces', 'none'] as const) draw({ toneMapper, bloom: 0.1 });
        for (const background of ['environment', 'transparent'] as const) draw({ background, exposure: 1 });
        for (const show of views) for (const linearOutput of [false, true]) draw({ show, linearOutput });
      }
    }
  });
}

testCompiles('every feature of a material and of a mesh', async () => {
  using scene = makeScene();
  const texture = { image: scene.images.add({ width: 4, height: 4, rgba: new Uint8Array(64) }) };
  const strong = { strength: 1, strengthTexture: texture };
  const features: Farol.Material[] = [
    { baseColorTexture: texture, metallicRoughnessTexture: texture, metallic: 1, roughness: 0.1, alphaMode: 'mask' },
    { normalTexture: texture, occlusionTexture: texture, emissiveTexture: texture, emissive: [1, 1, 1] },
    { metallicRoughnessTexture: texture, glossinessInAlpha: true },
    { unlit: true, doubleSided: true, alphaMode: 'blend' },
    { specular: { ...strong, colorTexture: texture } },
    { clearcoat: { ...strong, roughnessTexture: texture, normalTexture: texture } },
    { sheen: { color: [1, 1, 1], colorTexture: texture, roughnessTexture: texture } },
    { transmission: { ...strong, thickness: 1, thicknessTexture: texture } },
    { anisotropy: { strength: 1, texture } },
    { iridescence: { ...strong, thicknessTexture: texture } },
  ];
  const shaders = globSync('examples/materials/*.wgsl', { cwd: root }).map((path) => ({
    shader: { wgsl: read(path) },
  }));
  const masks = shaders.map((material): Farol.Material => ({ ...material, alphaMode: 'mask' }));
  const ones = (each: number) => Array(3 * each).fill(1);
  const attributes = { ...triangle, normals: ones(3), uv0: ones(2), uv1: ones(2), colors: ones(4), uv23: ones(4) };
  const mesh = scene.meshes.add({ ...attributes, tangents: ones(4) });
  for (const material of [...features, Object.assign({}, ...features, { unlit: false }), ...shaders, ...masks]) {
    scene.objects.add({ mesh, material: scene.materials.add(material) });
  }
  const influences = { joints: [0, 0, 0], weights: ones(1) };
  const bent = scene.meshes.add({ ...attributes, tangents: ones(4), influences, morphTargets: [attributes] });
  const pose = scene.poses.add({ meshFromBound: [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1], morphWeights: [1] });
  scene.objects.add({ mesh: bent, pose });
  for (const topology of ['lines', 'points'] as const) {
    scene.objects.add({ mesh: scene.meshes.add({ ...triangle, topology, indices: [0, 1] }) });
  }

  using renderer = new farol.Renderer(device, { specialisation: 'blocking' });
  scene.setEnvironment('studio');
  await renderer.warm(scene);
  renderer.draw(scene, camera, target);
  await renderer.readWalledInLights();
});

testCompiles("the front ends' own shaders", () => {
  for (const path of globSync('apps/**/*.wgsl', { cwd: root })) {
    device.createShaderModule({ code: farol.lightRecordWgsl() + read(path) });
  }
});

test('Tint refuses what wgpu lets pass', async () => {
  device.pushErrorScope('validation');
  const code = '@fragment fn main(@location(0) x: f32) { if (x > 0.0) { _ = dpdx(x); } }';
  device.createShaderModule({ code });
  assert.match((await device.popErrorScope())?.message ?? '', /uniform control flow/);
});

test('no shader file was left out above', () => {
  const paths = globSync('{src,apps}/**/*.wgsl', { cwd: root });
  const bare = (wgsl: string) => wgsl.replace(/\/\/.*|\s/g, '');
  const all = bare([...compiled].join('\n'));
  assert.ok(paths.length > 0);
  assert.deepEqual(
    paths.filter((path) => !all.includes(bare(read(path)))),
    [],
  );
});
