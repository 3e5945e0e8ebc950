import { load } from '../../web/src/load.ts';
import type { Source } from '../../web/src/source.ts';
import type { Progress } from '../../web/src/supply.ts';
import type { SiteModule, Viewer } from './viewer.ts';

export interface Activity {
  text: string;
  /** From 0 to 1, where it is known. */
  share?: number;
}

/** Opens one scene at a time: a new one cancels the last. */
export class Loader {
  /** What it is doing, if anything. */
  activity?: Activity;

  readonly #module: SiteModule;
  readonly #device: GPUDevice;
  readonly #viewer: Viewer;
  #current?: AbortController;

  constructor(module: SiteModule, device: GPUDevice, viewer: Viewer) {
    this.#module = module;
    this.#device = device;
    this.#viewer = viewer;
  }

  /** Also takes `demo:NAME`. Returns whether the scene is now shown. If it failed, the viewer has the message. */
  async open(given: Source | Promise<Source>): Promise<boolean> {
    this.#current?.abort();
    this.#current = new AbortController();
    const { signal } = this.#current;
    const onProgress = (progress: Progress): void => {
      if (!signal.aborted && this.activity) this.activity = describe(progress);
    };
    this.activity = { text: 'Loading' };
    this.#viewer.dismiss();
    let failure: string;
    try {
      const source = await given;
      if (typeof source === 'string' && source.startsWith('demo:')) {
        // Building a demo blocks the page, so the loading notice is painted first.
        await new Promise((painted) => requestAnimationFrame(() => setTimeout(painted)));
        signal.throwIfAborted();
        failure = this.#viewer.open(source);
      } else {
        failure = await load(this.#module, this.#device, source, { onProgress, signal }, (path) =>
          this.#viewer.open(path),
        );
      }
    } catch (error) {
      failure = error instanceof Error ? error.message : 'there is not enough memory for the scene';
    }
    if (signal.aborted) return false;
    this.activity = undefined;
    if (failure) this.#viewer.report(failure);
    return !failure;
  }
}

function describe({ loadedBytes, totalBytes, decodedImages, totalImages }: Progress): Activity {
  if (totalImages > 0 && loadedBytes >= totalBytes) {
    return { text: `Decoding images: ${decodedImages} of ${totalImages}`, share: decodedImages / totalImages };
  }
  const megabytes = (bytes: number): string => (bytes / 1e6).toFixed(1);
  // If the server sent no length, the total is only what has arrived so far.
  if (loadedBytes >= totalBytes) return { text: `Loading: ${megabytes(loadedBytes)} MB` };
  return { text: `Loading: ${megabytes(loadedBytes)} of ${megabytes(totalBytes)} MB`, share: loadedBytes / totalBytes };
}
