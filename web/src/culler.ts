import type { Lights } from './collection.ts';
import type { CullingView, GpuLights, LightCullerOptions } from './types.ts';
import { checkDevice, Native, Resource, wasm } from './wasm.ts';

/** Light culling for a renderer of your own. Its WGSL visits every light that reaches any point. */
export class LightCuller extends Resource {
  /**
   * Concatenate it with your shader, which defines `fn farol_on_light(light: FarolLight)` and calls
   * `farol_visit_lights`.
   */
  readonly wgsl: string = this.native.call('wgsl');
  readonly bindGroupLayout: GPUBindGroupLayout = this.native.call('bindGroupLayout');
  /** For putting the culler's bindings in a bind group of your own. */
  readonly layoutEntries: GPUBindGroupLayoutEntry[] = this.native.call('layoutEntries');
  #hasCulled = false;

  constructor(device: GPUDevice, options?: LightCullerOptions) {
    super(Native.create('LightCuller', checkDevice(device), options));
  }

  /**
   * Uploads the lights that changed and records the making of a view's lists: after its depth prepass and before its
   * shading. Submit the encoder before you next `await`.
   */
  cull(encoder: GPUCommandEncoder, lights: Lights, view: CullingView, gpuLights?: GpuLights): void {
    this.#hasCulled = false;
    this.native.call('cull', encoder, lights.native.bound, view, gpuLights);
    this.#hasCulled = true;
  }

  /** Read it again after each `cull`, which may replace it. */
  get bindGroup(): GPUBindGroup {
    return this.#bindings('bindGroup');
  }

  /** The entries that match `layoutEntries`. A `cull` may replace their buffers, and destroys the old ones. */
  get entries(): GPUBindGroupEntry[] {
    return this.#bindings('entries');
  }

  get gpuBytes(): number {
    return this.native.call('gpuBytes');
  }

  #bindings<T>(method: string): T {
    if (!this.#hasCulled) throw new Error('a culler has its bindings only after a `cull` that succeeded');
    return this.native.call(method);
  }
}

/** WGSL for shaders that write `GpuLights`: `FarolLightRecord`, `farol_point_light` and `farol_spot_light`. */
export function lightRecordWgsl(): string {
  return wasm().lightRecordWgsl();
}
