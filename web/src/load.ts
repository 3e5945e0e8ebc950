import { folderOf, type Source } from './source.ts';
import { Supply, type SupplyOptions } from './supply.ts';

/** What every module of `farol_add_wasm_module` has, besides its own functions. */
export interface WasmModule {
  supply?: Supply;
  /** Resolves when the GPU has finished what C++ has started so far: shader compilation, pipelines and readbacks. */
  settled(): Promise<unknown>;
}

/**
 * Calls `read`, which passes a path to a C++ loader, and returns its result. The loader cannot wait, so it fails when it
 * lacks a file, an image or a decoder. Those are then fetched, and `read` is called again. The device decodes images.
 */
export async function load<T>(
  module: WasmModule,
  device: GPUDevice | undefined,
  source: Source,
  options: SupplyOptions,
  read: (path: string) => T,
): Promise<T> {
  const folder = folderOf(source);
  const supply = new Supply(device, folder, options);
  try {
    for (;;) {
      options.signal?.throwIfAborted();
      module.supply = supply;
      try {
        const outcome = read(folder.main);
        if (supply.awaited.length === 0) return outcome;
      } catch (error) {
        if (supply.awaited.length === 0) throw error;
      } finally {
        module.supply = undefined;
      }
      await Promise.all(supply.awaited.splice(0));
    }
  } finally {
    supply.close();
  }
}
