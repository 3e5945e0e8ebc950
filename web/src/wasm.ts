// Loads the WebAssembly module that web/bindings/ exports. All calls into it go through this file.

import createModule from 'farol-wasm';
import type { WasmModule } from './load.ts';

/** A C++ object. Its methods check their own arguments. */
interface Bound {
  delete(): void;
}

interface Farol extends WasmModule, Record<BoundClass, new (...parameters: unknown[]) => Bound> {
  lightRecordWgsl(): string;
  heapBytes(): number;
  stackSave(): number;
  stackRestore(top: number): void;
}

type BoundClass = 'Scene' | 'Lights' | 'Renderer' | 'LightCuller';

let loading: Promise<void> | undefined;
let loaded: Farol | undefined;

/**
 * Loads the WebAssembly, once. Await it before you use anything else.
 * @param source `farol.wasm`, if it is not to be fetched from beside this script: its URL or its bytes.
 */
export function init(source?: string | URL | BufferSource): Promise<void> {
  loading ??= new Promise<Farol>((resolve, reject) => {
    const instantiateWasm = (imports: WebAssembly.Imports, done: (instance: WebAssembly.Instance) => void): void => {
      WebAssembly.instantiate(source as BufferSource, imports).then(({ instance }) => done(instance), reject);
    };
    const isUrl = typeof source === 'string' || source instanceof URL;
    createModule<Farol>(isUrl ? { locateFile: () => String(source) } : source && { instantiateWasm }).then(
      resolve,
      reject,
    );
  }).then(
    (module) => {
      loaded = module;
    },
    (error) => {
      loading = undefined;
      throw error;
    },
  );
  return loading;
}

export function wasm(): Farol {
  if (!loaded) throw new Error('farol is not loaded yet: await init() first');
  return loaded;
}

/** The bytes of WebAssembly's memory that are in use. */
export function heapBytes(): number {
  return wasm().heapBytes();
}

/** An exception that leaves C++ runs destructors but does not restore the stack pointer, so this restores it. */
function enter<T>(work: () => T): T {
  const top = wasm().stackSave();
  try {
    return work();
  } catch (error) {
    wasm().stackRestore(top);
    // The only C++ exceptions that get this far are failed allocations.
    throw error instanceof Error ? error : new RangeError('farol is out of memory', { cause: error });
  }
}

/** Holds a C++ object, or a member of one, and throws if it is used after being disposed. */
export class Native {
  #bound: Bound | undefined;
  readonly #noun: string;
  readonly #owner: Native | undefined;

  private constructor(bound: Bound, noun: string, owner?: Native) {
    this.#bound = bound;
    this.#noun = noun;
    this.#owner = owner;
  }

  static create(name: BoundClass, ...parameters: unknown[]): Native {
    return new Native(
      enter(() => new (wasm()[name])(...parameters)),
      name,
    );
  }

  member(name: string): Native {
    return new Native(Reflect.get(this.bound, name), this.#noun, this);
  }

  get bound(): Bound {
    if (!this.#bound || (this.#owner && !this.#owner.#bound)) throw new Error(`this ${this.#noun} was disposed`);
    return this.#bound;
  }

  call<T>(method: string, ...parameters: unknown[]): T {
    const { bound } = this;
    return enter(() => Reflect.get(bound, method).apply(bound, parameters));
  }

  dispose(): void {
    this.#bound?.delete();
    this.#bound = undefined;
  }
}

/** Something whose memory the garbage collector cannot free. */
export class Resource {
  /** @internal */
  readonly native: Native;

  /** @internal */
  constructor(native: Native) {
    this.native = native;
  }

  /** Frees its memory, on the GPU too. Any later use throws. */
  dispose(): void {
    this.native.dispose();
  }

  [Symbol.dispose](): void {
    this.dispose();
  }
}

export function checkDevice(device: GPUDevice): GPUDevice {
  if (!device?.queue) throw new TypeError(`device is ${device}, not a GPUDevice`);
  return device;
}
