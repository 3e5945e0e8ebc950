export { type Collection, LightSet, type Lights } from './collection.ts';
export { LightCuller, lightRecordWgsl } from './culler.ts';
export { readImage } from './images.ts';
export { Renderer } from './renderer.ts';
export { type LoadOptions, loadGltf, Scene } from './scene.ts';
export type { Source } from './source.ts';
export type { Progress } from './supply.ts';
export type * from './types.ts';
export { heapBytes, init } from './wasm.ts';
