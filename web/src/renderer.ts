import type { Scene } from './scene.ts';
import type {
  Camera,
  Canvas,
  DrawOptions,
  PassTime,
  PixelLights,
  RendererOptions,
  ResourceUse,
  Statistics,
  Target,
} from './types.ts';
import { checkDevice, Native, Resource, wasm } from './wasm.ts';

/** Draws scenes on your device. It keeps a copy of the last scene on the GPU, and uploads only what changed. */
export class Renderer extends Resource {
  readonly #device: GPUDevice;
  readonly #canvases = new WeakSet<Canvas>();
  readonly #views = new WeakMap<GPUTexture, GPUTextureView | undefined>();

  constructor(device: GPUDevice, options?: RendererOptions) {
    super(Native.create('Renderer', checkDevice(device), options));
    this.#device = device;
  }

  /**
   * Uploads a scene and waits for its pipelines, so that the next `draw` is whole and at full speed.
   * Rejects if a material's WGSL has an error.
   */
  async warm(scene: Scene, options: Omit<DrawOptions, 'encoder'> = {}): Promise<void> {
    // The first round has the materials' shaders checked, and the second their pipelines made.
    for (let round = 0; round < 2; round++) {
      this.#submit((encoder) => this.native.call('warm', encoder, scene.native.bound, options));
      await wasm().settled();
    }
  }

  /** Draws one view. One submit may hold any number. After an exception the target is untouched. */
  draw(scene: Scene, camera: Camera, target: Target, { encoder, ...options }: DrawOptions = {}): void {
    const { texture: surface, ...rest } = 'texture' in target ? target : { texture: target };
    if (surface.width === 0 || surface.height === 0) return; // A canvas that is hidden has no texture.
    const texture = 'getContext' in surface ? this.#textureOf(surface) : surface;
    // A canvas has a new texture in each frame, so its view is not cached.
    const view = texture === surface ? this.#viewOf(texture) : undefined;
    const record = (into: GPUCommandEncoder): void =>
      this.native.call('draw', into, scene.native.bound, camera, { ...rest, texture }, view, options);
    if (encoder) record(encoder);
    else this.#submit(record);
  }

  /** Reads back the statistics of the frames that have been submitted. */
  readStatistics(): Promise<Statistics> {
    return new Promise((done) => this.native.call('readStatistics', done));
  }

  /** The exposure of a view's last shaded frame, or 0 if it has had none. */
  readExposure(viewIndex = 0): Promise<number> {
    return new Promise((done) => this.native.call('readExposure', done, viewIndex));
  }

  /** Reads back the lights of the pixel in the last frame drawn with `probe`. */
  readProbe(): Promise<PixelLights> {
    return new Promise((done) => this.native.call('readProbe', done));
  }

  /** Reads back the indices of the last frame's lights that are shut in so tightly that they light nothing. */
  readWalledInLights(): Promise<Uint32Array> {
    return new Promise((done) => this.native.call('readWalledInLights', done));
  }

  /** The GPU's time in the frames drawn with `timed` since the last call, by pass. */
  readPassTimes(): Promise<PassTime[]> {
    return new Promise((done) => this.native.call('readPassTimes', done));
  }

  get resourceUse(): ResourceUse {
    return this.native.call('resourceUse');
  }

  /** Submits even after an exception, since the renderer relies on the uploads that it has already recorded. */
  #submit(record: (encoder: GPUCommandEncoder) => void): void {
    const encoder = this.#device.createCommandEncoder();
    try {
      record(encoder);
    } finally {
      this.#device.queue.submit([encoder.finish()]);
    }
  }

  /** Anything that is not a texture gets no view, and is refused by the C++ side. */
  #viewOf(texture: GPUTexture): GPUTextureView | undefined {
    if (!this.#views.has(texture)) {
      this.#views.set(texture, texture.createView?.({ dimension: '2d', mipLevelCount: 1 }));
    }
    return this.#views.get(texture);
  }

  /** A canvas that you have configured for this device is left as it is. */
  #textureOf(canvas: Canvas): GPUTexture {
    const context = canvas.getContext('webgpu');
    if (!context) throw new Error("the canvas already has a context that is not WebGPU's");
    if (!this.#canvases.has(canvas) && context.getConfiguration()?.device !== this.#device) {
      context.configure({ device: this.#device, format: navigator.gpu.getPreferredCanvasFormat() });
    }
    this.#canvases.add(canvas);
    return context.getCurrentTexture();
  }
}
