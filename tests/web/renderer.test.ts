import assert from 'node:assert/strict';
import { test } from 'node:test';
import { colorAt, inPage, openPackage, toPicture } from './package.ts';
import { meanDifference } from './pictures.ts';

const tab = await openPackage();

test('lights by handle and from arrays give the same picture, and read back as they were given', async () => {
  const { single, bulk, read, kept } = await inPage(tab, async ({ floorScene, renderer, above, target, pixels }) => {
    const draw = (scene: ReturnType<typeof floorScene>) => {
      renderer.draw(scene, above, target, { shadows: false, exposure: 1 });
      return pixels();
    };
    const spot = { type: 'spot', innerAngle: 0, outerAngle: 0.5, range: 3 } as const;
    const one = floorScene();
    const red = one.lights.add({ ...spot, color: [1, 0, 0], candela: 2, userData: 7 });
    one.lights.update(red, { position: [-2, 1, 0], castsShadow: false });
    one.lights.remove(one.lights.add({ type: 'directional' }));
    one.lights.add({ ...spot, position: [2, 1, 0], direction: [0, -2, 1], color: [0, 0, 1], candela: 4 });

    const many = floorScene();
    const { first } = many.lights.append({ intensities: new Float32Array([2, 0, 0, 0, 0, 4]) }, spot);
    await draw(many);
    many.lights.write(first, {
      positions: new Float32Array([-2, 1, 0, 2, 1, 0]),
      castsShadow: [0, 1],
      userData: [7, 0],
    });
    many.lights.write(first + 1, { directions: [0, -2, 1] });
    const [kept] = many.lights;
    return { single: await draw(one), bulk: await draw(many), read: one.lights.get(red), kept: many.lights.get(kept) };
  });
  assert.equal(meanDifference(toPicture('lights-single', single), toPicture('lights-bulk', bulk)), 0);
  assert.ok(colorAt(bulk, -2, 0)[0] > 150 && colorAt(bulk, 2, 0.5)[2] > 150);
  assert.deepEqual(colorAt(bulk, 0, 0), [0, 0, 0]);
  const angles = { innerAngle: 0, outerAngle: 0.5 };
  const place = { position: [-2, 1, 0], direction: [0, -1, 0], range: 3, layers: 0xffff };
  assert.deepEqual(read, {
    type: 'spot',
    color: [1, 0, 0],
    candela: 2,
    userData: 7,
    castsShadow: false,
    ...angles,
    ...place,
  });
  assert.deepEqual(kept, read);
});

test('a white floor under a uniform environment is as bright as under ambient light', async () => {
  const [environment, ambient] = await inPage(tab, async ({ floorScene, renderer, above, target, pixels }) => {
    const scene = floorScene();
    scene.setEnvironment({ width: 2, height: 1, rgba: new Float32Array(8).fill(0.5) });
    renderer.draw(scene, above, target, { shadows: false, exposure: 1, dither: false });
    const first = await pixels();
    scene.setEnvironment(null);
    renderer.draw(scene, above, target, { shadows: false, exposure: 1, dither: false, ambientNits: 0.5 });
    return [first, await pixels()];
  });
  assert.ok(colorAt(ambient, 0, 0)[0] > 150);
  assert.deepEqual(colorAt(environment, 0, 0), colorAt(ambient, 0, 0));
});

test('shadows follow the switches of the frame, the light and the objects', async () => {
  const { pictures, statistics } = await inPage(tab, async ({ floorScene, renderer, above, target, pixels }) => {
    const scene = floorScene();
    const [floor] = scene.objects;
    // A tile 1 m up, whose shadow falls around x = 1.
    const worldFromMesh = [0.03, 0, 0, 0, 0, 1, 0, 0, 0, 0, 0.03, 0, 0, 1, 0, 1];
    const material = scene.materials.add({ doubleSided: true });
    const tile = scene.objects.add({ ...scene.objects.get(floor), material, worldFromMesh });
    const lamp = scene.lights.add({ position: [-1, 2, 0], candela: 20, range: 10 });
    const pictures: number[][] = [];
    const draw = async (shadows = true) => {
      renderer.draw(scene, above, target, { exposure: 1, shadows });
      pictures.push(await pixels());
    };
    await draw();
    const statistics = await renderer.readStatistics();
    await draw(false);
    scene.objects.update(tile, { castsShadow: false });
    await draw();
    scene.objects.update(tile, { castsShadow: true });
    scene.objects.update(floor, { receivesShadow: false });
    await draw();
    scene.objects.update(floor, { receivesShadow: true });
    scene.lights.update(lamp, { castsShadow: false });
    await draw();
    return { pictures, statistics };
  });
  toPicture('shadow', pictures[0]);
  const [shadowed, ...lit] = pictures.map((picture) => colorAt(picture, 1, 0)[0]);
  assert.equal(shadowed, 0);
  assert.ok(lit.length === 4 && lit.every((red) => red > 150), `${lit}`);
  assert.deepEqual([statistics.lights, statistics.shadowedLights, statistics.unshadowedLights], [1, 1, 0]);
});

test('lights on the GPU cast shadows, through the mask of a custom shader too', async () => {
  const picture = await inPage(tab, async ({ device, floorScene, renderer, above, target, pixels }) => {
    const scene = floorScene();
    const [floor] = scene.objects;
    const worldFromMesh = [0.03, 0, 0, 0, 0, 1, 0, 0, 0, 0, 0.03, 0, 0, 1, 0, 1];
    const wgsl = `fn material_surface(point: SurfacePoint, given: Surface) -> Surface {
      var surface = given;
      surface.alpha = step(0.0, point.position.z);
      return surface;
    }`;
    const material = scene.materials.add({ alphaMode: 'mask', shader: { wgsl } });
    scene.objects.add({ ...scene.objects.get(floor), material, worldFromMesh });
    const buffer = device.createBuffer({ size: 48, usage: GPUBufferUsage.STORAGE | GPUBufferUsage.COPY_DST });
    const record = new Float32Array([-1, 2, 0, 10, 20, 20, 20, 0, 0, -1, 0, 0]);
    new Uint32Array(record.buffer)[11] = 1;
    device.queue.writeBuffer(buffer, 0, record);
    const options = { exposure: 1, gpuLights: { buffer, count: 1 } };
    await renderer.warm(scene, options);
    renderer.draw(scene, above, target, options);
    return pixels();
  });
  assert.equal(colorAt(picture, 1, 0.15)[0], 0);
  assert.ok(colorAt(picture, 1, -0.15)[0] > 150);
});

test('a probe gives the lights of a pixel, strongest first', async () => {
  const probe = await inPage(tab, ({ floorScene, renderer, above, target }) => {
    const scene = floorScene();
    scene.lights.append({ positions: [0, 2, 0, 0, 1, 0, 5, 1, 0], ranges: [100, 100, 2] }, { candela: 8 });
    renderer.draw(scene, above, target, { shadows: false, probe: [target.width / 2, target.height / 2] });
    return renderer.readProbe();
  });
  assert.equal(probe.count, 2);
  assert.deepEqual(
    probe.lights.map(({ index, lux }) => [index, lux[0].toFixed(1)]),
    [
      [1, '8.0'],
      [0, '2.0'],
    ],
  );
});

test("a material's shader reads its uniforms, its texture and a light's user data", async () => {
  const [red, yellow] = await inPage(tab, async ({ farol, device, floorScene, above, target, pixels }) => {
    const wgsl = `struct Uniforms { tint: vec3f }
      fn material_response(light: IncidentLight, point: SurfacePoint, surface: Surface) -> vec3f {
        return uniforms.tint * textureLoad(texture0, vec2u(), 0).rgb * f32(light.user_data == 4000000000u);
      }`;
    const scene = floorScene();
    const [material] = scene.materials;
    const image = scene.images.add({ width: 1, height: 1, rgba: [255, 255, 0, 255] });
    scene.materials.set(material, { shader: { wgsl, uniforms: new Float32Array([1, 0, 1]), textures: [{ image }] } });
    scene.lights.add({ position: [0, 1, 0], userData: 4_000_000_000 });
    using renderer = new farol.Renderer(device, { samples: 1 });
    await renderer.warm(scene, { shadows: false });
    renderer.draw(scene, above, target, { shadows: false, exposure: 1, toneMapper: 'none' });
    const first = await pixels();
    scene.materials.update(material, { shader: { uniforms: new Float32Array([0, 1, 1, 1]).subarray(1) } });
    renderer.draw(scene, above, target, { shadows: false, exposure: 1, toneMapper: 'none' });
    return [first, await pixels()];
  });
  assert.deepEqual(
    [colorAt(red, 0, 0), colorAt(yellow, 0, 0)],
    [
      [255, 0, 0],
      [255, 255, 0],
    ],
  );
});

test("an error in a material's WGSL gives the user's line, and the renderer draws on once it is mended", async () => {
  const result = await inPage(
    tab,
    async ({ floorScene, renderer, above, target, pixels, failure }) => {
      const source = (line: string) => `fn material_surface(point: SurfacePoint, given: Surface) -> Surface {
        var surface = given;
        ${line}
        return surface;
      }`;
      const scene = floorScene({ name: 'rust', alphaMode: 'mask', shader: { wgsl: source('surfce.alpha = 1.0;') } });
      const [material] = scene.materials;
      scene.lights.add({ position: [0, 1, 0], range: 5 });
      const draw = () => renderer.draw(scene, above, target);
      const early = await failure(draw);
      const warmed = await failure(() => renderer.warm(scene));
      const late = await failure(draw);
      // Only browsers refuse this one.
      const derivative = 'if (point.position.x > 0.0) { surface.alpha = dpdx(point.position.z); }';
      scene.materials.update(material, { shader: { wgsl: source(derivative) } });
      const strict = await failure(() => renderer.warm(scene));
      scene.materials.update(material, { shader: { wgsl: source('') } });
      await renderer.warm(scene);
      draw();
      return { early, warmed, late, strict, mended: await pixels() };
    },
    { expected: /Error while parsing WGSL/ },
  );
  assert.equal(result.early, 'nothing was thrown');
  assert.match(result.warmed, /^material 0 "rust": shader, line 3: .*surfce/);
  assert.equal(result.late, result.warmed);
  assert.match(result.strict, /shader, line 3: .*uniform control flow/);
  assert.ok(colorAt(result.mended, 0, 0)[0] > 100);
});

test('when the lights change kind, the narrow pipeline is made in the background', async () => {
  const { calls, before, after } = await inPage(tab, async ({ farol, device, floorScene, above, target, pixels }) => {
    const scene = floorScene();
    scene.lights.add({ position: [1, 1, 0], range: 5 });
    using renderer = new farol.Renderer(device, { samples: 1 });
    await renderer.warm(scene, { shadows: false, exposure: 1 });
    renderer.draw(scene, above, target, { shadows: false, exposure: 1 });

    const calls: string[] = [];
    for (const name of ['createRenderPipeline', 'createRenderPipelineAsync'] as const) {
      const counted = (descriptor: GPURenderPipelineDescriptor) => {
        calls.push(name);
        return Reflect.apply(GPUDevice.prototype[name], device, [descriptor]);
      };
      Object.assign(device, { [name]: counted });
    }
    scene.lights.add({ type: 'spot', position: [-1, 1, 0], range: 5, color: [0, 1, 0] });
    renderer.draw(scene, above, target, { shadows: false, exposure: 1 });
    const before = await pixels();
    await renderer.warm(scene, { shadows: false, exposure: 1 });
    renderer.draw(scene, above, target, { shadows: false, exposure: 1 });
    return { calls: [...calls], before, after: await pixels() };
  });
  assert.deepEqual(calls, ['createRenderPipelineAsync']);
  assert.ok(colorAt(before, -1, 0)[1] > 100);
  assert.ok(meanDifference(toPicture('general', before), toPicture('narrow', after)) < 0.01);
});

test("views share the host's encoder, and statistics and times come back", async () => {
  const result = await inPage(tab, async ({ device, floorScene, renderer, above, target, pixels }) => {
    const scene = floorScene();
    scene.lights.scatter({ low: [-10, 0.1, -10], high: [10, 0.5, 10] }, { count: 5000, range: 0.6 });
    const depth = device.createTexture({
      size: [target.width, target.height],
      format: 'depth32float',
      usage: GPUTextureUsage.RENDER_ATTACHMENT,
    });
    const encoder = device.createCommandEncoder();
    for (const x of [0, 160]) {
      const viewport = { x, width: 160, height: 180 };
      renderer.draw(
        scene,
        above,
        { texture: target, viewport, depth },
        { encoder, dither: false, exposure: 2, timed: true },
      );
    }
    device.queue.submit([encoder.finish()]);
    const picture = await pixels();
    const [times, exposure] = await Promise.all([renderer.readPassTimes(), renderer.readExposure()]);
    renderer.draw(scene, above, target, { show: 'heatmap' });
    return { picture, times, exposure, statistics: await renderer.readStatistics(), use: renderer.resourceUse };
  });
  const { picture, statistics } = result;
  assert.ok(meanDifference(toPicture('views', picture)) > 20);
  assert.deepEqual(picture.slice(4 * 320 * 90, 4 * 320 * 90 + 640), picture.slice(4 * 320 * 90 + 640, 4 * 320 * 91));
  assert.ok(result.times.some(({ name, milliseconds }) => name === 'shade' && milliseconds > 0));
  assert.equal(result.exposure, 2);
  assert.equal(statistics.lights, 5000);
  // 12.5 lights a square metre, each of which reaches a disc of 0.81 m² on average.
  assert.ok(Math.abs(statistics.reachingPerPixel - 10.1) < 1.5, `${statistics.reachingPerPixel}`);
  assert.ok(statistics.listedPerPixel >= statistics.reachingPerPixel && statistics.listedPerPixel < 20);
  assert.equal(result.use.drawCalls, 1);
});

test('many meshes are drawn alike by calls and by render bundles', async () => {
  const [first, later] = await inPage(tab, async ({ farol, renderer, above, target, pixels }) => {
    const scene = new farol.Scene();
    for (let x = -3; x < 3; x += 0.1)
      scene.objects.add({ mesh: scene.meshes.add({ positions: [x, 0, -1, x, 0, 1, x + 0.1, 0, 1] }) });
    scene.lights.add({ position: [0, 2, 0] });
    const pictures = [];
    for (let frame = 0; frame < 4; frame++) {
      renderer.draw(scene, above, target, { shadows: false });
      pictures.push(await pixels());
    }
    return [pictures[0], pictures[3]];
  });
  assert.ok(meanDifference(toPicture('bundled', later)) > 20);
  assert.equal(meanDifference(toPicture('unbundled', first), toPicture('bundled', later)), 0);
});

test('the layers of a blended mesh are ordered, unless it is presorted', async () => {
  const pictures = await inPage(tab, async ({ farol, renderer, above, target, pixels }) => {
    // Red, and under it blue.
    const positions = [2, 1].flatMap((y) => [-1, y, -1, 0, y, 1, 1, y, -1]);
    const colors = [1, 1, 1, 0, 0, 0].flatMap((red) => [red, 0, 1 - red, 0.8]);
    const pictures = [];
    for (const presorted of [false, true]) {
      using scene = new farol.Scene();
      const material = scene.materials.add({ alphaMode: 'blend', unlit: true });
      scene.objects.add({ mesh: scene.meshes.add({ positions, colors, presorted }), material });
      renderer.draw(scene, above, target, { shadows: false, exposure: 1, toneMapper: 'none', dither: false });
      pictures.push(await pixels());
    }
    return pictures;
  });
  // 0.8 and 0.16 in sRGB.
  assert.deepEqual(
    pictures.map((picture) => colorAt(picture, 0, 0)),
    [
      [231, 0, 111],
      [111, 0, 231],
    ],
  );
});

test('glass shows glass of its own mesh, and of too many blended layers the nearest wins', async () => {
  const [glass, blended] = await inPage(tab, async ({ farol, renderer, above, target, pixels }) => {
    const layers = (colors: number[][]) => ({
      positions: colors.flatMap((_, i) => [-1, 2 - i / 200, -1, 0, 2 - i / 200, 1, 1, 2 - i / 200, -1]),
      colors: colors.flatMap((color) => [...color, ...color, ...color]),
    });
    const draw = (scene: InstanceType<typeof farol.Scene>) => {
      renderer.draw(scene, above, target, {
        shadows: false,
        exposure: 1,
        toneMapper: 'none',
        dither: false,
        ambientNits: 1,
      });
      return pixels();
    };
    using panes = new farol.Scene();
    const clear = { roughness: 0, specular: { ior: 1, strength: 0 }, transmission: { strength: 1 } };
    const yellowOverCyan = [
      [1, 1, 0, 1],
      [0, 1, 1, 1],
    ];
    panes.objects.add({ mesh: panes.meshes.add(layers(yellowOverCyan)), material: panes.materials.add(clear) });
    using veils = new farol.Scene();
    const redOverBlue = [[1, 0, 0, 0.8], ...Array(140).fill([0, 0, 1, 0.5])];
    const material = veils.materials.add({ alphaMode: 'blend', unlit: true });
    veils.objects.add({ mesh: veils.meshes.add(layers(redOverBlue)), material });
    return [await draw(panes), await draw(veils)];
  });
  assert.deepEqual(colorAt(glass, 0, 0), [0, 255, 0]);
  // 0.8 and 0.2 in sRGB.
  const [red, green, blue] = colorAt(blended, 0, 0);
  assert.ok(Math.abs(red - 231) <= 1 && green === 0 && Math.abs(blue - 124) <= 1, `${[red, green, blue]}`);
});

test('the culler alone visits exactly the lights that reach a point, those on the GPU too', async () => {
  const { found, expected } = await inPage(tab, async ({ farol, device, read }) => {
    const count = 2000;
    const positions = Float32Array.from({ length: 3 * count }, (_, i) => 10 * Math.sin(i * i) - (i % 3 === 2 ? 12 : 0));
    using lights = new farol.LightSet();
    lights.append({ positions, userData: Uint32Array.from({ length: count }, (_, i) => i) }, { range: 3 });
    using culler = new farol.LightCuller(device, { group: 0, firstBinding: 1, identities: true });
    const usage = GPUBufferUsage.STORAGE | GPUBufferUsage.COPY_SRC | GPUBufferUsage.COPY_DST;
    const [sums, records] = [4 * 64, 48].map((size) => device.createBuffer({ size, usage }));
    const record = new Float32Array([0, 0, 0, 100, 1, 1, 1, 0, 0, 0, 0, 0]);
    new Uint32Array(record.buffer).fill(1e6, 7, 8).fill(0xffff, 11);
    device.queue.writeBuffer(records, 0, record);

    const code = `${culler.wgsl}
      @group(0) @binding(0) var<storage, read_write> sums: array<u32>;
      var<private> sum: u32;
      fn farol_on_light(light: FarolLight) { sum += farol_light_user_data(light); }
      @compute @workgroup_size(64) fn main(@builtin(local_invocation_index) i: u32) {
        farol_visit_lights(vec3f(f32(i % 8u), 1.0, -3.0 * f32(i / 8u)));
        sums[i] = sum;
      }`;
    const own: GPUBindGroupLayoutEntry = {
      binding: 0,
      visibility: GPUShaderStage.COMPUTE,
      buffer: { type: 'storage' },
    };
    const layout = device.createBindGroupLayout({ entries: [own, ...culler.layoutEntries] });
    const encoder = device.createCommandEncoder();
    const view = {
      viewFromWorld: [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1],
      clipFromView: [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 0, -1, 0, 0, 0.1, 0],
      reversedDepth: true,
      viewport: { width: 64, height: 64 },
    };
    culler.cull(encoder, lights, view, { buffer: records, count: 1 });
    const pass = encoder.beginComputePass();
    const compute = { module: device.createShaderModule({ code }) };
    pass.setPipeline(
      device.createComputePipeline({ layout: device.createPipelineLayout({ bindGroupLayouts: [layout] }), compute }),
    );
    pass.setBindGroup(
      0,
      device.createBindGroup({ layout, entries: [{ binding: 0, resource: sums }, ...culler.entries] }),
    );
    pass.dispatchWorkgroups(1);
    pass.end();
    device.queue.submit([encoder.finish()]);

    const expected = Array.from({ length: 64 }, (_, i) => {
      let sum = 1e6;
      for (let light = 0; light < count; light++) {
        const [x, y, z] = positions.subarray(3 * light);
        if (Math.hypot(x - (i % 8), y - 1, z + 3 * Math.floor(i / 8)) < 3) sum += light;
      }
      return sum;
    });
    return { found: Array.from(new Uint32Array(await read(sums))), expected };
  });
  assert.ok(new Set(expected).size > 32);
  assert.deepEqual(found, expected);
});

test('bad input throws, and names what is wrong', async () => {
  const messages = await inPage(tab, async ({ farol, device, floorScene, renderer, above, target, failure }) => {
    const scene = floorScene();
    const stale = scene.lights.add({});
    scene.lights.remove(stale);
    const gone = floorScene();
    gone.dispose();
    const wrong = <T>(value: unknown) => value as T;
    const attempts = [
      () => scene.lights.add({ candela: -1 }),
      () => scene.lights.add(wrong({ candella: 1 })),
      () => scene.lights.add(wrong({ type: 'area' })),
      () => scene.lights.add({ position: [1, 2] }),
      () => scene.lights.get(stale),
      () => scene.lights.append({ positions: [0, 0, Number.NaN] }),
      () => scene.lights.append({ positions: [0, 0, 0], ranges: [1, 2] }),
      () => scene.lights.write(5, { ranges: [1] }),
      () => scene.meshes.add({ positions: [0, 0, 0], indices: [0, 0, 9] }),
      () => scene.materials.add(wrong({ clearcoat: { strength: '1' } })),
      () => scene.objects.add({ layers: 1 << 16 }),
      () => new farol.Renderer(device, wrong({ samples: 2 })),
      () => new farol.Renderer(wrong(undefined)),
      () => new farol.LightCuller(device).bindGroup,
      () => renderer.draw(scene, { eye: [1, 1, 1], target: [1, 1, 1] }, target),
      () => renderer.draw(scene, above, { texture: target, viewport: { width: 999, height: 1 } }),
      () => renderer.draw(gone, above, target),
      () => gone.lights.size,
    ];
    return Promise.all(attempts.map(failure));
  });
  const expected = [
    /^light: intensity -1/,
    /^light has no "candella", only position, candela, range, color/,
    /^light.type is area \(a string\), not one of point, spot, directional$/,
    /^light.position is an array of 2, not 3 numbers$/,
    /^light 0: its handle is stale/,
    /^light 1: position .*nan/,
    /^one array is for 2 lights, and another for 1$/,
    /^1 lights from slot 5 run past the 1 slots$/,
    /^mesh: index 9 is past its 1 vertices/,
    /^material.clearcoat.strength is 1 \(a string\), not a number$/,
    /^object.layers is 65536, not a whole number from 0 to 65535$/,
    /^2 samples is neither 1 nor 4$/,
    /^device is undefined, not a GPUDevice$/,
    /only after a `cull`/,
    /^camera: its eye and its target are the same point$/,
    /^viewport 999x1 at \(0, 0\) is past its texture's 320x180$/,
    /^this Scene was disposed$/,
    /^this Scene was disposed$/,
  ];
  assert.equal(messages.length, expected.length);
  for (const [i, pattern] of expected.entries()) assert.match(messages[i], pattern);
});

test('disposing gives back all memory, even with readbacks under way, and so does an exception', async () => {
  const { heaps, undestroyed, made } = await inPage(tab, async ({ farol, floorScene, above, failure }) => {
    const device = await ((await navigator.gpu.requestAdapter()) as GPUAdapter).requestDevice();
    const target = device.createTexture({
      size: [32, 32],
      format: 'rgba8unorm',
      usage: GPUTextureUsage.RENDER_ATTACHMENT,
    });
    const live = new Set();
    let made = 0;
    for (const name of ['createBuffer', 'createTexture'] as const) {
      const tracked = (descriptor: unknown) => {
        const resource = Reflect.apply(GPUDevice.prototype[name], device, [descriptor]);
        const destroy = resource.destroy.bind(resource);
        live.add(Object.assign(resource, { destroy: () => live.delete(resource) && destroy() }));
        made++;
        return resource;
      };
      Object.assign(device, { [name]: tracked });
    }
    const heaps = [];
    for (let round = 0; round < 3; round++) {
      const scene = floorScene();
      scene.lights.scatter({ low: [-2, 0, -2], high: [2, 1, 2] }, { count: 30 });
      const renderer = new farol.Renderer(device, { samples: 1, specialisation: 'off', culling: { strategy: 'grid' } });
      for (let frame = 0; frame < 3; frame++) renderer.draw(scene, above, target, { exposure: 1 });
      // Enough calls to overflow the stack many times, if each exception leaked its frame.
      for (let i = 0; i < 5000; i++) await failure(() => scene.materials.add({ name: 'x'.repeat(99), roughness: 2 }));
      const statistics = renderer.readStatistics();
      renderer.dispose();
      scene.dispose();
      await statistics;
      await device.queue.onSubmittedWorkDone();
      await new Promise((done) => setTimeout(done, 10));
      heaps.push(farol.heapBytes());
    }
    return { heaps, undestroyed: live.size, made };
  });
  assert.ok(made > 30);
  assert.equal(undestroyed, 0);
  assert.equal(heaps[2], heaps[1]);
});

test('a scene outlives a lost device', async () => {
  const picture = await inPage(tab, async ({ farol, floorScene, renderer, above, target, pixels }) => {
    const scene = floorScene();
    scene.lights.add({ position: [0, 1, 0] });
    const doomed = await ((await navigator.gpu.requestAdapter()) as GPUAdapter).requestDevice();
    using first = new farol.Renderer(doomed);
    doomed.destroy();
    await first.warm(scene);
    first.draw(scene, above, new OffscreenCanvas(8, 8));
    await first.readStatistics();
    renderer.draw(scene, above, target);
    return pixels();
  });
  assert.ok(colorAt(picture, 0, 0)[0] > 100);
});
