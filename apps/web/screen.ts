import type { Viewer } from './viewer.ts';

/** The canvas, and the submits that fill it. */
export class Screen {
  readonly #canvas: HTMLCanvasElement;
  readonly #context: GPUCanvasContext;
  readonly #device: GPUDevice;
  readonly #viewer: Viewer;
  #submits = 0;

  constructor(canvas: HTMLCanvasElement, device: GPUDevice, viewer: Viewer) {
    const context = canvas.getContext('webgpu');
    if (!context) throw new Error('The canvas gives no WebGPU context.');
    const usage = GPUTextureUsage.COPY_DST | GPUTextureUsage.RENDER_ATTACHMENT;
    context.configure({ device, format: 'rgba8unorm', usage });
    this.#canvas = canvas;
    this.#context = context;
    this.#device = device;
    this.#viewer = viewer;
    this.#fit();
  }

  /** Submits the steps that are due. */
  tick(mostSteps: number): void {
    this.#fit();
    const start = now();
    for (let step = 0; step < mostSteps && this.#viewer.update(start); step++) {
      const encoder = this.#device.createCommandEncoder();
      this.#viewer.record(encoder, now());
      this.#device.queue.submit([encoder.finish()]);
      if (this.#submits++ === 0) performance.mark('first submit'); // For bench/page_load.ts.
      if (this.#viewer.submitted()) this.#present();
      this.#device.queue.onSubmittedWorkDone().then(() => this.#viewer.finished(now()));
    }
  }

  /** Hands the picture to the browser as a download. */
  save(): void {
    // A canvas can be read only in the task that drew it.
    if (!this.#present()) return;
    this.#canvas.toBlob((png) => {
      if (!png) return;
      const href = URL.createObjectURL(png);
      Object.assign(document.createElement('a'), { href, download: 'farol.png' }).click();
      URL.revokeObjectURL(href);
    });
  }

  #fit(): void {
    // A pixel ratio of 3 looks no sharper than 2 on a phone, and more than doubles the work.
    const density = Math.min(devicePixelRatio, 2);
    const { width, height } = this.#canvas.getBoundingClientRect();
    this.#viewer.resize(Math.round(width * density), Math.round(height * density));
  }

  /** The canvas is resized only when a picture of the new size is ready. Until then the last picture is stretched. */
  #present(): boolean {
    const texture = this.#viewer.texture();
    if (!texture) return false;
    const { width, height } = texture;
    if (this.#canvas.width !== width || this.#canvas.height !== height) Object.assign(this.#canvas, { width, height });
    const encoder = this.#device.createCommandEncoder();
    encoder.copyTextureToTexture({ texture }, { texture: this.#context.getCurrentTexture() }, { width, height });
    this.#device.queue.submit([encoder.finish()]);
    return true;
  }
}

function now(): number {
  return performance.now() / 1000;
}
