import assert from 'node:assert/strict';
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import { test } from 'node:test';
import type { Progress } from 'farol';
import { PNG } from 'pngjs';
import { inPage, openPackage, toPicture } from './package.ts';
import { assertLikeNative, comparedSize, renderNatively, sizeOption } from './pictures.ts';
import { needsData, output, root, testData } from './places.ts';

const tab = await openPackage(comparedSize);

// A textured triangle in three files. Its image has a gamma, and colours under every alpha.
const texels = Array.from({ length: 4 * 67 * 5 }, (_, i) => (i * 37) % 256).fill(0, 3, 4);
const triangle = {
  asset: { version: '2.0' },
  scenes: [{ nodes: [0] }],
  nodes: [{ mesh: 0 }],
  meshes: [{ primitives: [{ attributes: { POSITION: 0, TEXCOORD_0: 1 }, material: 0 }] }],
  materials: [{ name: 'é<b>', pbrMetallicRoughness: { baseColorTexture: { index: 0 } } }],
  textures: [{ source: 0 }],
  images: [{ uri: '../images/a%20%23b.png' }],
  accessors: ['VEC3', 'VEC2'].map((type) => ({ bufferView: 0, componentType: 5126, count: 3, type })),
  bufferViews: [{ buffer: 0, byteLength: 36 }],
  buffers: [{ uri: 'points.bin', byteLength: 36 }],
};
const files: Record<string, string | Uint8Array> = {
  'models/triangle.gltf': JSON.stringify(triangle),
  'models/points.bin': new Uint8Array(new Float32Array([0, 0, 0, 1, 0, 0, 0, 1, 0]).buffer),
  'images/a #b.png': PNG.sync.write(
    Object.assign(new PNG({ width: 67, height: 5 }), { data: Buffer.from(texels), gamma: 1 }),
  ),
  'models/lost.gltf': JSON.stringify({ ...triangle, buffers: [{ uri: 'lost.bin', byteLength: 36 }] }),
  'models/cut.gltf': JSON.stringify({ ...triangle, images: [{ uri: 'data:image/png;base64,iVBORw0KGgoAAAAN' }] }),
  'models/abroad.gltf': JSON.stringify({ ...triangle, images: [{ uri: '//127.0.0.1/a.png' }] }),
  'grey.hdr': Buffer.from(`#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y 2 +X 4\n${'\x80\x80\x80\x80'.repeat(8)}`, 'latin1'),
};
for (const folder of ['models', 'images']) mkdirSync(join(output, folder), { recursive: true });
for (const [path, bytes] of Object.entries(files)) writeFileSync(join(output, path), bytes);

test('a .gltf brings its files from a URL, a folder or a flat list, with its pixels exactly as stored', async () => {
  const results = await inPage(tab, async ({ farol, device }) => {
    const paths = ['images/a #b.png', 'models/points.bin', 'models/triangle.gltf'];
    const blobs = await Promise.all(
      paths.map(async (path) => (await fetch(`/made/${path.replace('#', '%23')}`)).blob()),
    );
    const sources = [
      '/made/models/triangle.gltf?version=2',
      new Map(paths.map((path, i) => [path, blobs[i]])),
      paths.map((path, i) => new File([blobs[i]], path.split('/')[1])),
    ];
    // All at once, so that their rounds interleave.
    return Promise.all(
      sources.map(async (source) => {
        let progress: Progress | undefined;
        const scene = await farol.loadGltf(device, source, { onProgress: (latest) => (progress = latest) });
        const [material] = scene.materials;
        const [image] = scene.images;
        return { name: scene.materials.get(material).name, rgba: Array.from(scene.images.get(image).rgba), progress };
      }),
    );
  });
  const bytes = Object.values(files)
    .slice(0, 3)
    .reduce((sum, file) => sum + Buffer.byteLength(file), 0);
  const progress = { loadedBytes: bytes, totalBytes: bytes, decodedImages: 1, totalImages: 1 };
  assert.deepEqual(results, Array(3).fill({ name: 'é<b>', rgba: texels, progress }));
  assert.deepEqual(
    tab.requests.filter((url) => /draco|meshopt/.test(url)),
    [],
  );
});

test('a .gltf finds its neighbours after a redirect, beside its new address or else its first', async (context) => {
  const redirects: Record<string, string> = {
    '/latest': '/v2/models/triangle.gltf',
    '/a/b/c/d/latest.gltf': '/v2/models/triangle.gltf',
    '/signed/models/triangle.gltf': '/blob?signature=1',
  };
  const asked: string[] = [];
  const server = createServer((request, response) => {
    const path = decodeURIComponent(request.url ?? '');
    asked.push(path);
    response.setHeader('Access-Control-Allow-Origin', '*');
    if (redirects[path]) return void response.writeHead(302, { Location: redirects[path] }).end();
    const file = files[path.replace(/^\/(v2|signed)\//, '').replace('/blob?signature=1', 'models/triangle.gltf')];
    response.writeHead(file ? 200 : 404).end(file);
  });
  await new Promise<void>((listening) => server.listen(0, '127.0.0.1', listening));
  context.after(() => server.close().closeAllConnections());
  const origin = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;

  const widths = await inPage(
    tab,
    ({ farol, device }, urls: string[]) =>
      Promise.all(
        urls.map(async (url) => {
          const scene = await farol.loadGltf(device, url);
          const [image] = scene.images;
          return scene.images.get(image).width;
        }),
      ),
    { argument: Object.keys(redirects).map((path) => origin + path), expected: /404/ },
  );
  assert.deepEqual(widths, [67, 67, 67]);
  assert.equal(asked.filter((path) => path === '/latest').length, 1);
});

test('a file that cannot be loaded rejects with the message of C++', async () => {
  const messages = await inPage(
    tab,
    async ({ farol, device, failure }) => {
      const sources = ['none.glb', 'lost.gltf', 'cut.gltf', 'abroad.gltf'].map((name) => `/made/models/${name}`);
      const given = [...sources, new TextEncoder().encode('{}'), [new File([], 'a.png'), new File([], 'b.png')]];
      return Promise.all([
        ...given.map((source) => failure(() => farol.loadGltf(device, source))),
        failure(() => farol.loadGltf(device, '/made/models/triangle.gltf', { maxBytes: 1500 })),
        failure(() => {
          const controller = new AbortController();
          const onProgress = () => controller.abort(new Error('enough'));
          return farol.loadGltf(device, '/made/models/triangle.gltf', { signal: controller.signal, onProgress });
        }),
      ]);
    },
    { expected: /404/ },
  );
  const expected = [
    /^\/made\/models\/none.glb: cannot be read: HTTP status 404$/,
    /buffer 0: "lost.bin": cannot be read: HTTP status 404$/,
    /image 0: broken image/,
    /only paths and data URIs are followed/,
    /^scene: is not glTF 2.0/,
    /none of the 2 files is a .glb or a .gltf/,
    /past the limit of 1500$/,
    /^enough$/,
  ];
  for (const [i, pattern] of expected.entries()) assert.match(messages[i], pattern);
});

test('an image is not turned by its Exif data, and may be wider than a texture', async () => {
  const result = await inPage(tab, async ({ farol, device }) => {
    const canvas = new OffscreenCanvas(9000, 8);
    Object.assign(canvas.getContext('2d') as object, { fillStyle: 'white' });
    canvas.getContext('2d')?.fillRect(8992, 0, 8, 8);
    const jpeg = await canvas.convertToBlob({ type: 'image/jpeg' });
    const quarterTurn = 'Exif\0\0MM\0*\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0\x06\0\0\0\0\0\0';
    const turned = new Blob([jpeg.slice(0, 2), Uint8Array.of(0xff, 0xe1, 0, 34), quarterTurn, jpeg.slice(2)]);
    const { width, rgba } = await farol.readImage(device, turned);
    return { shown: (await createImageBitmap(turned)).width, width, ends: [rgba[0], rgba[rgba.length - 2]] };
  });
  assert.deepEqual(result, { shown: 8, width: 9000, ends: [0, 255] });
});

test('Exif data is found behind fill bytes and stray bytes, and in WebP', async () => {
  const widths = await inPage(tab, async ({ farol, device }) => {
    const canvas = new OffscreenCanvas(16, 8);
    canvas.getContext('2d')?.fillRect(0, 0, 8, 8);
    const tiff = 'MM\0*\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0\x06\0\0\0\0\0\0';
    const jpeg = await canvas.convertToBlob({ type: 'image/jpeg' });
    const afterJfif = 20;
    const images = [[0xff], [0xff, 0xff, 0xff], [1, 2, 3], [0xff, 0x01]].map((padding) => {
      const segment = [Uint8Array.of(...padding, 0xff, 0xe1, 0, 34), `Exif\0\0${tiff}`];
      return new Blob([jpeg.slice(0, afterJfif), ...segment, jpeg.slice(afterJfif)]);
    });
    const plain = await canvas.convertToBlob({ type: 'image/webp' });
    const webp = new Uint8Array(await new Blob([plain, `EXIF\x1a\0\0\0${tiff}`]).arrayBuffer());
    new DataView(webp.buffer).setUint32(4, webp.length - 8, true);
    webp[20] |= 0x08;
    images.push(new Blob([webp]));
    return Promise.all(images.map(async (image) => (await farol.readImage(device, image)).width));
  });
  assert.deepEqual(widths, [16, 16, 16, 16, 16]);
});

writeFileSync(join(output, 'steps.gltf'), readFileSync(join(root, 'examples/first_picture/steps.gltf')));

/** Draws a file as `farol render` does by default, in the page and natively. */
async function assertSamePicture(name: string, url: string, path: string, lights = 0): Promise<void> {
  // The browser's software adapter takes minutes to trace Sponza's shadows.
  const shadows = name !== 'sponza';
  const pixels = await inPage(
    tab,
    async ({ farol, device, renderer, target, pixels }, { url, lights, shadows }) => {
      const scene = await farol.loadGltf(device, url);
      scene.lights.scatter(scene.bounds(), { count: lights });
      if (scene.lights.size === 0) await scene.loadEnvironment('/made/grey.hdr');
      renderer.draw(scene, scene.cameras[0] ?? scene.findView(target.width / target.height), target, { shadows });
      scene.dispose();
      return pixels();
    },
    { argument: { url, lights, shadows } },
  );
  const lighting = lights > 0 ? `--scatter-lights=${lights}` : `--environment=${join(output, 'grey.hdr')}`;
  const native = renderNatively(name, path, sizeOption(comparedSize), lighting, `--shadows=${shadows ? 'on' : 'off'}`);
  assertLikeNative(name, toPicture(name, pixels, comparedSize), native);
}

test('the picture is the native one', () =>
  assertSamePicture('steps', '/made/steps.gltf', join(output, 'steps.gltf'), 1000));

for (const [name, path, lights, decoder] of [
  ['sponza', 'scenes/Sponza/Sponza.glb', 200, 'draco'],
  ['apartment', 'scenes/DreamApartment/glTF-Meshopt/DreamApartment.glb', 200, 'meshopt'],
  ['transmission', 'khronos/TransmissionRoughnessTest/glTF/TransmissionRoughnessTest.gltf', 0, ''],
] as const) {
  test(`${path} is drawn as it is natively`, needsData, async () => {
    await assertSamePicture(name, `/data/${path}`, join(testData, path), lights);
    if (decoder) assert.ok(tab.requests.some((url) => url.includes(decoder)));
  });
}
