import { folderOf, type Source } from './source.ts';
import { Supply, type SupplyOptions } from './supply.ts';

/** What every module of `farol_add_wasm_module` has, besides its own functions. */
export interface WasmModule {
  supply?: Supply;
  /** Resolves when the GPU has answered all that C++ has asked so far: shaders' verdicts, pipelines and readbacks. */
  settled(): Promise<unknown>;
}

/**
 * Runs `read`, which hands a path to one of the C++ loaders, until they lack nothing, and gives its last outcome.
 * A round that lacked a file, an image or a decoder fails in C++, and that failure is passed over.
 * The device is for images.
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
