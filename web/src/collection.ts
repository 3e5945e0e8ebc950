import type { Bounds, Handle, Light, LightArrays, ScatterOptions, SlotRange, Whole } from './types.ts';
import { Native } from './wasm.ts';

/** Items by handle. Only what changed is uploaded, and an edit that throws changes nothing. */
export class Collection<Item> implements Iterable<Handle<Item>> {
  /** @internal */
  readonly native: Native;

  /** @internal */
  constructor(native: Native) {
    this.native = native;
  }

  /** Adds a copy of the item. */
  add(item: Item): Handle<Item> {
    return this.native.call('add', item);
  }

  /** Returns a copy of the item. */
  get(handle: Handle<Item>): Whole<Item> {
    return this.native.call('get', handle);
  }

  /** Replaces an item: what is left out takes its default. */
  set(handle: Handle<Item>, item: Item): void {
    this.native.call('set', handle, item);
  }

  /** Changes the fields that are given, at any depth, and keeps the rest. A light of another `type` starts afresh. */
  update(handle: Handle<Item>, changes: Partial<Item>): void {
    this.native.call('update', handle, changes);
  }

  remove(handle: Handle<Item>): void {
    this.native.call('remove', handle);
  }

  has(handle: Handle<Item>): boolean {
    return this.native.call('has', handle);
  }

  /** An item's slot never changes. A light's slot is its index in shaders. */
  slotOf(handle: Handle<Item>): number {
    return this.native.call('slotOf', handle);
  }

  handleAt(slot: number): Handle<Item> | null {
    return this.native.call('handleAt', slot);
  }

  get size(): number {
    return this.native.call('size');
  }

  *[Symbol.iterator](): Iterator<Handle<Item>> {
    for (let slot = 0; slot < this.native.call<number>('slotCount'); slot++) {
      const handle = this.handleAt(slot);
      if (handle !== null) yield handle;
    }
  }
}

/** Up to 2,097,152 lights. */
export class Lights extends Collection<Light> {
  /** Adds lights in consecutive new slots. Fields that the arrays leave out are taken from `like`. */
  append(arrays: LightArrays, like?: Light): SlotRange {
    return this.native.call('append', arrays, like);
  }

  /** Changes the given fields of the lights in the consecutive slots from `firstSlot`. */
  write(firstSlot: number, arrays: LightArrays): void {
    this.native.call('write', firstSlot, arrays);
  }

  /** Adds coloured point lights inside `bounds`, the same for the same options. */
  scatter(bounds: Bounds, options: ScatterOptions): void {
    this.native.call('scatter', bounds, options);
  }
}

/** Lights without a scene, for a `LightCuller`. */
export class LightSet extends Lights {
  constructor() {
    super(Native.create('Lights'));
  }

  /** Frees its memory. Any later use throws. */
  dispose(): void {
    this.native.dispose();
  }

  [Symbol.dispose](): void {
    this.dispose();
  }
}
