import { Collection, Lights } from './collection.ts';
import { load } from './load.ts';
import type { Source } from './source.ts';
import type { SupplyOptions } from './supply.ts';
import type {
  Animation,
  Bounds,
  GltfOptions,
  HdrImage,
  Image,
  LoadReport,
  Material,
  Mesh,
  PlacedCamera,
  Playback,
  Pose,
  SceneObject,
} from './types.ts';
import { Native, Resource, wasm } from './wasm.ts';

/** All that is drawn, on the CPU. It belongs to no device, and any number of renderers can draw it. */
export class Scene extends Resource {
  readonly images: Collection<Image> = new Collection(this.native.member('images'));
  readonly materials: Collection<Material> = new Collection(this.native.member('materials'));
  readonly meshes: Collection<Mesh> = new Collection(this.native.member('meshes'));
  readonly poses: Collection<Pose> = new Collection(this.native.member('poses'));
  readonly objects: Collection<SceneObject> = new Collection(this.native.member('objects'));
  readonly lights: Lights = new Lights(this.native.member('lights'));
  /** What the file holds that the scene does not, such as ignored extensions. */
  report: LoadReport = { ignored: [], lightNames: [], variants: [] };

  constructor() {
    super(Native.create('Scene'));
  }

  /** The file's cameras, as the last `animate` left them. */
  get cameras(): PlacedCamera[] {
    return this.native.call('cameras');
  }

  /**
   * The point of its file that lies at (0, 0, 0) in the scene. It is zero unless the file's coordinates are too large
   * for floats. Subtract it from a position in the file to get one in the scene.
   */
  get origin(): [number, number, number] {
    return this.native.call('origin');
  }

  get animations(): Animation[] {
    return this.native.call('animations');
  }

  /** Poses everything that the file's animations move, for that time. */
  animate(seconds: number, playback?: Playback): void {
    this.native.call('animate', seconds, playback);
  }

  /** A box around the objects. Costs a pass over their positions. */
  bounds(): Bounds {
    return this.native.call('bounds');
  }

  /** A camera inside the scene if its lamps are walled in, or else one that frames it. Find it once, not every frame. */
  findView(aspect: number): PlacedCamera {
    return this.native.call('findView', aspect);
  }

  /** Light from far away: an equirectangular image, white soft boxes for a scene with no light of its own, or none. */
  setEnvironment(environment: HdrImage | 'studio' | null): void {
    this.native.call('setEnvironment', environment);
  }

  /** Loads the environment from a Radiance `.hdr` file. */
  loadEnvironment(source: Source, options: SupplyOptions = {}): Promise<void> {
    return load(wasm(), undefined, source, options, (path) => this.native.call('loadEnvironment', path));
  }
}

export type LoadOptions = GltfOptions & SupplyOptions;

/** Reads a `.glb`, or a `.gltf` with its files. The device serves only to decode images. */
export async function loadGltf(device: GPUDevice, source: Source, options: LoadOptions = {}): Promise<Scene> {
  const { onProgress, signal, ...gltf } = options;
  const scene = new Scene();
  try {
    scene.report = await load(wasm(), device, source, { onProgress, signal }, (path) =>
      scene.native.call('load', path, gltf),
    );
    return scene;
  } catch (error) {
    scene.dispose();
    throw error;
  }
}
