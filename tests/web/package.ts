// Runs a test's function in a page that has the built package.

import assert from 'node:assert/strict';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type * as Farol from 'farol';
import { PNG } from 'pngjs';
import { output, packageFolder, testData } from './places.ts';
import { serve } from './server.ts';
import { openTab, type Tab } from './tab.ts';

const usualSize = { width: 320, height: 180 };

export interface Kit {
  farol: typeof Farol;
  device: GPUDevice;
  target: GPUTexture;
  /** One for all tests, since its pipelines are slow to make. */
  renderer: Farol.Renderer;
  /** Looks straight down on `floorScene`, and sees 4 m from top to bottom. */
  above: Farol.Camera;
  /** A white floor of 20 m by 20 m, and no light. */
  floorScene(material?: Farol.Material): Farol.Scene;
  read(buffer: GPUBuffer): Promise<ArrayBuffer>;
  /** What `target` holds. */
  pixels(): Promise<number[]>;
  /** The message of what a function throws or rejects with. */
  failure(work: () => unknown): Promise<string>;
}

async function makeKit({ url, width, height }: { url: string } & typeof usualSize): Promise<void> {
  const farol: typeof Farol = await import(url);
  await farol.init();
  const adapter = (await navigator.gpu.requestAdapter()) as GPUAdapter;
  const device = await adapter.requestDevice({ requiredFeatures: ['timestamp-query'] });
  const usage = GPUTextureUsage.RENDER_ATTACHMENT | GPUTextureUsage.COPY_SRC;
  const target = device.createTexture({ size: [width, height], format: 'rgba8unorm', usage });
  const readBack = async (bytes: number, copy: (encoder: GPUCommandEncoder, buffer: GPUBuffer) => void) => {
    const buffer = device.createBuffer({ size: bytes, usage: GPUBufferUsage.COPY_DST | GPUBufferUsage.MAP_READ });
    const encoder = device.createCommandEncoder();
    copy(encoder, buffer);
    device.queue.submit([encoder.finish()]);
    await buffer.mapAsync(GPUMapMode.READ);
    return buffer.getMappedRange();
  };
  const kit: Kit = {
    farol,
    device,
    target,
    renderer: new farol.Renderer(device, { specialisation: 'blocking' }),
    above: {
      worldFromView: [1, 0, 0, 0, 0, 0, -1, 0, 0, 1, 0, 0, 0, 10, 0, 1],
      projection: { type: 'orthographic', halfWidth: 2, halfHeight: 2 },
    },
    floorScene(material = {}) {
      const scene = new farol.Scene();
      const mesh = scene.meshes.add({
        positions: [-10, 0, -10, -10, 0, 10, 10, 0, 10, 10, 0, -10],
        indices: [0, 1, 2, 0, 2, 3],
      });
      scene.objects.add({ mesh, material: scene.materials.add(material) });
      return scene;
    },
    read: (from) => readBack(from.size, (encoder, buffer) => encoder.copyBufferToBuffer(from, 0, buffer, 0, from.size)),
    async pixels() {
      const bytes = await readBack(4 * width * height, (encoder, buffer) =>
        encoder.copyTextureToBuffer({ texture: target }, { buffer, bytesPerRow: 4 * width }, [width, height]),
      );
      return Array.from(new Uint8Array(bytes));
    },
    async failure(work) {
      try {
        await work();
        return 'nothing was thrown';
      } catch (error) {
        return (error as Error).message;
      }
    },
  };
  Object.assign(globalThis, { kit });
}

const folders = { '/': import.meta.dirname, '/farol/': packageFolder, '/made/': output };
const origin = await serve(testData ? { ...folders, '/data/': testData } : folders);

export async function openPackage(size = usualSize): Promise<Tab> {
  const tab = await openTab(`${origin}/blank.html`);
  await tab.page.evaluate(makeKit, { url: '/farol/index.js', ...size });
  return tab;
}

/** `work` is sent as text, so it sees nothing of its file. Any problem in the page fails, unless it is `expected`. */
export async function inPage<Result, Argument>(
  tab: Tab,
  work: (kit: Kit, argument: Argument) => Result | Promise<Result>,
  { argument, expected }: { argument?: Argument; expected?: RegExp } = {},
): Promise<Result> {
  const result = await tab.page.evaluate<Result>(`(${work})(kit, ${JSON.stringify(argument)})`);
  await tab.page.evaluate('kit.device.queue.onSubmittedWorkDone()');
  assert.deepEqual(
    tab.problems.splice(0).filter((problem) => !expected?.test(problem)),
    [],
  );
  return result;
}

/** Saves `Kit.pixels` as NAME.png. */
export function toPicture(name: string, pixels: number[], size = usualSize): PNG {
  const picture = Object.assign(new PNG(size), { data: Buffer.from(pixels) });
  writeFileSync(join(output, `${name}.png`), PNG.sync.write(picture));
  return picture;
}

/** The colour at a point of the floor, as `Kit.above` sees it. */
export function colorAt(pixels: number[], x: number, z: number): number[] {
  const { width, height } = usualSize;
  const perMetre = height / 4;
  const start = 4 * (Math.floor(height / 2 + z * perMetre) * width + Math.floor(width / 2 + x * perMetre));
  return pixels.slice(start, start + 3);
}
