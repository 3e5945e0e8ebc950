// Fetches files and decodes data for the C++ reader; see src/io/browser/supply.hpp. Each method returns its result, or
// a string that describes a failure, or `undefined` if the work has started and is not finished yet.

import type { DracoMesh } from './draco.ts';
import { decodeImage, readPixels } from './images.ts';
import type { Folder } from './source.ts';

/** The totals grow as the reader discovers more files and images. */
export interface Progress {
  loadedBytes: number;
  totalBytes: number;
  decodedImages: number;
  totalImages: number;
}

export interface SupplyOptions {
  onProgress?: (progress: Progress) => void;
  /** Makes the load reject with the signal's reason. */
  signal?: AbortSignal;
}

type Answer<T> = T | string | undefined;

interface Pending<T> {
  answer: Answer<T>;
}

interface Size {
  width: number;
  height: number;
}

interface Image {
  bytes: Uint8Array<ArrayBuffer>;
  bitmap: Pending<ImageBitmap>;
  /** Kept apart from the bitmap, which forgets it once closed. */
  size?: Size;
  pixels?: Pending<Uint8Array>;
}

export class Supply {
  /** The work that the reader's last attempt started. */
  readonly awaited: Promise<void>[] = [];

  readonly #device: GPUDevice | undefined;
  readonly #folder: Folder;
  readonly #options: SupplyOptions;
  readonly #progress: Progress = { loadedBytes: 0, totalBytes: 0, decodedImages: 0, totalImages: 0 };
  readonly #files = new Map<string, Pending<Uint8Array>>();
  /** Keyed by the size of their encoded bytes. */
  readonly #images = new Map<number, Image[]>();
  /** Images are read back a few at a time, to keep the GPU's memory low. */
  readonly #readers: Promise<unknown>[] = Array(4).fill(Promise.resolve());
  #draco?: Pending<(bytes: Uint8Array) => DracoMesh>;
  #meshopt?: Pending<typeof import('meshoptimizer/decoder').MeshoptDecoder>;

  constructor(device: GPUDevice | undefined, folder: Folder, options: SupplyOptions) {
    this.#device = device;
    this.#folder = folder;
    this.#options = options;
  }

  file(path: string): Answer<Uint8Array> {
    const pending = this.#files.get(path) ?? this.#start('cannot be read', this.#download(path));
    this.#files.set(path, pending);
    return pending.answer;
  }

  image(bytes: Uint8Array): Answer<Size> {
    const { size, bitmap } = this.#find(bytes);
    return size ?? bitmap.answer;
  }

  /** Asked only after the reader has accepted the sizes of all images. */
  pixels(bytes: Uint8Array): Answer<Uint8Array> {
    const image = this.#find(bytes);
    const bitmap = image.bitmap.answer;
    if (typeof bitmap !== 'object') return bitmap;
    if (!image.pixels) {
      const read = Promise.resolve(this.#readers.shift()).then(async () => {
        this.#options.signal?.throwIfAborted();
        if (!this.#device) throw new Error('there is no device');
        const rgba = await readPixels(this.#device, bitmap);
        image.size = { width: bitmap.width, height: bitmap.height };
        bitmap.close(); // It is a second copy of the pixels.
        this.#advance({ decodedImages: 1 });
        return rgba;
      });
      this.#readers.push(read);
      image.pixels = this.#start('its pixels cannot be read', read);
    }
    return image.pixels.answer;
  }

  draco(bytes: Uint8Array): Answer<DracoMesh> {
    this.#draco ??= this.#start(
      'the Draco decoder cannot be loaded',
      import('./draco.ts').then(({ openDraco }) => openDraco()),
    );
    return use(this.#draco, 'broken Draco data', (decode) => decode(bytes));
  }

  meshopt(bytes: Uint8Array, count: number, stride: number, mode: string, filter: string): Answer<Uint8Array> {
    this.#meshopt ??= this.#start(
      'the meshopt decoder cannot be loaded',
      import('meshoptimizer/decoder').then(({ MeshoptDecoder }) => MeshoptDecoder.ready.then(() => MeshoptDecoder)),
    );
    return use(this.#meshopt, 'broken meshopt data', (decoder) => {
      const decoded = new Uint8Array(count * stride);
      decoder.decodeGltfBuffer(decoded, count, stride, bytes, mode, filter);
      return decoded;
    });
  }

  close(): void {
    for (const { bitmap } of [...this.#images.values()].flat()) {
      if (typeof bitmap.answer === 'object') bitmap.answer.close();
    }
  }

  #start<T>(failure: string, result: Promise<T>): Pending<T> {
    const pending: Pending<T> = { answer: undefined };
    const answered = result.catch((error) => describe(failure, error));
    this.awaited.push(answered.then((answer) => void Object.assign(pending, { answer })));
    return pending;
  }

  /** An image is identified by its contents, since its address in wasm memory differs between attempts. */
  #find(bytes: Uint8Array): Image {
    const alike = this.#images.get(bytes.length) ?? [];
    const known = alike.find((image) => areEqual(image.bytes, bytes));
    if (known) return known;
    const copy = bytes.slice();
    const image = { bytes: copy, bitmap: this.#start('broken image', decodeImage(copy)) };
    this.#images.set(bytes.length, [...alike, image]);
    this.#advance({ totalImages: 1 });
    return image;
  }

  async #download(path: string): Promise<Uint8Array> {
    const isMain = path === this.#folder.main;
    const response = await this.#folder.open(path, this.#options.signal);
    // After a redirect, the reader asks for the main file by its new path.
    if (isMain) this.#files.set(this.#folder.main, this.#files.get(path) as Pending<Uint8Array>);
    // The header is only an estimate: it may be missing, or count compressed bytes.
    let expected = Number(response.headers.get('Content-Length'));
    this.#advance({ totalBytes: expected });
    const chunks: Uint8Array[] = [];
    let size = 0;
    for (const reader = response.body?.getReader(); reader; ) {
      const { value: chunk } = await reader.read();
      if (!chunk) break;
      chunks.push(chunk);
      size += chunk.length;
      this.#advance({ loadedBytes: chunk.length, totalBytes: Math.max(size - expected, 0) });
      expected = Math.max(expected, size);
    }
    const bytes = new Uint8Array(size);
    for (const chunk of chunks.reverse()) {
      size -= chunk.length;
      bytes.set(chunk, size);
    }
    return bytes;
  }

  #advance(steps: Partial<Progress>): void {
    for (const [name, step] of Object.entries(steps)) this.#progress[name as keyof Progress] += step;
    // Deferred, so that the callback cannot run in the middle of the C++ reader.
    const progress = { ...this.#progress };
    queueMicrotask(() => this.#options.onProgress?.(progress));
  }
}

function describe(failure: string, error: unknown): string {
  return `${failure}: ${error instanceof Error ? error.message : error}`;
}

function use<Tool extends object, T>({ answer }: Pending<Tool>, failure: string, work: (tool: Tool) => T): Answer<T> {
  if (answer === undefined || typeof answer === 'string') return answer;
  try {
    return work(answer);
  } catch (error) {
    return describe(failure, error);
  }
}

function areEqual(a: Uint8Array, b: Uint8Array): boolean {
  for (let i = 0; i < a.length; i++) if (a[i] !== b[i]) return false;
  return true;
}
