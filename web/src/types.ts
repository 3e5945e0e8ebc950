// The package's plain data. It mirrors include/farol/, whose headers say more of each field. Lengths are metres, angles
// radians and colours linear RGB. Matrices are column-major, as in WGSL.
//
// web/bindings/generate_fields.ts makes the bindings from these interfaces, so `fooBar` here is `foo_bar` in C++.

export type Vec3 = ArrayLike<number>;
export type Vec4 = ArrayLike<number>;
export type Mat4 = ArrayLike<number>;

/** Names one item of a collection. Once the item is removed it is stale, and using it throws. */
export type Handle<Item> = number & { readonly item: Item };

/** An item as it is read back, with every field present. */
export type Whole<T> = T extends ArrayLike<number> | number | BufferSource
  ? T
  : T extends object
    ? { [Key in keyof T]-?: Whole<Exclude<T[Key], undefined>> }
    : T;

export interface Bounds {
  low: Vec3;
  high: Vec3;
}

/** A rectangle of a texture, in pixels from its top left corner. */
export interface Viewport {
  x?: number;
  y?: number;
  width: number;
  height: number;
}

interface AnyLight {
  /** Multiplies the intensity. Default white. It is read back with its largest channel at 1. */
  color?: Vec3;
  /** A 16-bit mask. A light affects an object if their masks share a bit. By default all bits are set. */
  layers?: number;
  /** 32 bits, handed to shaders untouched. */
  userData?: number;
  /** Whether it casts shadows when `DrawOptions.shadows` is on. Default true. */
  castsShadow?: boolean;
}

interface LocalLight extends AnyLight {
  position?: Vec3;
  /** Default 1. */
  candela?: number;
  /** The distance at which it fades out. A point light without a range cannot be culled, so every pixel pays for it. */
  range?: number;
}

export interface PointLight extends LocalLight {
  type?: 'point';
}

export interface SpotLight extends LocalLight {
  type: 'spot';
  /** The direction in which it shines. Default down. */
  direction?: Vec3;
  /** The angle from the axis at which it starts to fade. Default 0. */
  innerAngle?: number;
  /** The angle from the axis at which it ends, up to π. Default π / 4. */
  outerAngle?: number;
}

export interface DirectionalLight extends AnyLight {
  type: 'directional';
  /** The direction in which it shines. Default down. */
  direction?: Vec3;
  /** Default 1. */
  lux?: number;
}

export type Light = PointLight | SpotLight | DirectionalLight;

/** Any of the fields of consecutive lights. Typed arrays are the fastest. */
export interface LightArrays {
  /** Three numbers for each light. */
  positions?: ArrayLike<number>;
  /** Three numbers for each light. Point lights ignore them. */
  directions?: ArrayLike<number>;
  /** Three numbers for each light: its colour times its candela or lux. */
  intensities?: ArrayLike<number>;
  ranges?: ArrayLike<number>;
  layers?: ArrayLike<number>;
  userData?: ArrayLike<number>;
  /** 0 or 1. */
  castsShadow?: ArrayLike<number>;
}

export interface SlotRange {
  first: number;
  count: number;
}

export interface ScatterOptions {
  count: number;
  /** By default about 16 lights reach any point. */
  range?: number;
  seed?: number;
}

/** Lights that your own shaders write, with `lightRecordWgsl`. */
export interface GpuLights {
  /** `count` records of 48 bytes, with the usage `STORAGE`. */
  buffer: GPUBuffer;
  count: number;
  /** Whether they were written since the last call. Default true. */
  changed?: boolean;
  /** About how many lights reach a point. It affects only speed and memory. Default 16. */
  overlap?: number;
  /** This and the next two say what the records may hold. Turning one off saves memory or time. Default true. */
  spots?: boolean;
  directional?: boolean;
  layers?: boolean;
}

/** Eight-bit RGBA with straight alpha, top row first. */
export interface Image {
  width: number;
  height: number;
  rgba: ArrayLike<number>;
}

/** Linear RGBA in cd/m², top row first. */
export interface HdrImage {
  width: number;
  height: number;
  rgba: Float32Array;
}

export interface Sampler {
  wrapU?: 'repeat' | 'mirror' | 'clamp';
  wrapV?: 'repeat' | 'mirror' | 'clamp';
  magnify?: 'linear' | 'nearest';
  minify?: 'linear' | 'nearest';
  mip?: 'linear' | 'nearest' | 'none';
}

export interface Texture {
  /** Without an image the texture is white. */
  image?: Handle<Image> | null;
  sampler?: Sampler;
  uvSet?: 0 | 1 | 2 | 3;
  /** A matrix of three columns and two rows, applied to (u, v, 1). */
  imageFromUv?: ArrayLike<number>;
}

/** A texture that a material's own WGSL samples. */
export interface ShaderTexture {
  image?: Handle<Image> | null;
  sampler?: Sampler;
  srgb?: boolean;
}

/** A material's own WGSL. Changing the uniforms or textures compiles nothing. */
export interface Shader {
  /** Defines `material_surface`, `material_response` or both. */
  wgsl?: string;
  /** Up to 4,096 bytes, laid out as its `struct Uniforms`. */
  uniforms?: ArrayBuffer | ArrayBufferView;
  /** Up to four. The WGSL sees them as `texture0` and `sampler0`, and so on. */
  textures?: ShaderTexture[];
}

/** `KHR_materials_ior` and `KHR_materials_specular`. */
export interface Specular {
  ior?: number;
  strength?: number;
  color?: Vec3;
  strengthTexture?: Texture;
  colorTexture?: Texture;
}

/** `KHR_materials_clearcoat`. */
export interface Clearcoat {
  strength?: number;
  roughness?: number;
  normalScale?: number;
  strengthTexture?: Texture;
  roughnessTexture?: Texture;
  normalTexture?: Texture;
}

/** `KHR_materials_sheen`. */
export interface Sheen {
  color?: Vec3;
  roughness?: number;
  colorTexture?: Texture;
  roughnessTexture?: Texture;
}

/** `KHR_materials_transmission` and `KHR_materials_volume`. */
export interface Transmission {
  strength?: number;
  thickness?: number;
  attenuationColor?: Vec3;
  attenuationDistance?: number;
  strengthTexture?: Texture;
  thicknessTexture?: Texture;
}

/** `KHR_materials_anisotropy`. */
export interface Anisotropy {
  strength?: number;
  rotation?: number;
  texture?: Texture;
}

/** `KHR_materials_iridescence`. */
export interface Iridescence {
  strength?: number;
  ior?: number;
  thicknessNm?: number;
  leastThicknessNm?: number;
  strengthTexture?: Texture;
  thicknessTexture?: Texture;
}

/** glTF's metallic-roughness material and its extensions. Each factor multiplies its texture. */
export interface Material {
  name?: string;
  /** RGBA. Default white. */
  baseColor?: Vec4;
  /** Default 0. */
  metallic?: number;
  /** Default 1. */
  roughness?: number;
  /** In cd/m². */
  emissive?: Vec3;
  normalScale?: number;
  occlusionStrength?: number;
  baseColorTexture?: Texture;
  metallicRoughnessTexture?: Texture;
  normalTexture?: Texture;
  occlusionTexture?: Texture;
  emissiveTexture?: Texture;
  alphaMode?: 'opaque' | 'mask' | 'blend';
  alphaCutoff?: number;
  doubleSided?: boolean;
  unlit?: boolean;
  glossinessInAlpha?: boolean;
  specular?: Specular;
  clearcoat?: Clearcoat;
  sheen?: Sheen;
  transmission?: Transmission;
  anisotropy?: Anisotropy;
  iridescence?: Iridescence;
  shader?: Shader;
}

/** Flat arrays, with an item for each vertex or none. */
export interface Attributes {
  positions?: ArrayLike<number>;
  /** Without normals, triangles are flat shaded. */
  normals?: ArrayLike<number>;
  /** Four numbers each, or three in a morph target. */
  tangents?: ArrayLike<number>;
  uv0?: ArrayLike<number>;
  uv1?: ArrayLike<number>;
  /** The third and fourth sets of texture coordinates, four numbers for each vertex. */
  uv23?: ArrayLike<number>;
  /** RGBA from 0 to 1. */
  colors?: ArrayLike<number>;
}

/** A triangle's front is the side from which its vertices run counter-clockwise. */
export interface Mesh extends Attributes {
  name?: string;
  topology?: 'triangles' | 'lines' | 'points';
  positions: ArrayLike<number>;
  /** Without them the vertices are taken in order. */
  indices?: ArrayLike<number>;
  /** The skin's joint indices and weights, with the same number for every vertex. */
  influences?: { joints: ArrayLike<number>; weights: ArrayLike<number> };
  morphTargets?: Attributes[];
  /** Blends its triangles in their listed order, and sorts the mesh by its centre, instead of ordering each pixel. */
  presorted?: boolean;
}

export interface Pose {
  /** Sixteen numbers for each joint. */
  meshFromBound?: ArrayLike<number>;
  morphWeights?: ArrayLike<number>;
}

/** A mesh placed in the world. Objects that share a mesh and a material are drawn in one call. */
export interface SceneObject {
  mesh?: Handle<Mesh> | null;
  material?: Handle<Material> | null;
  worldFromMesh?: Mat4;
  /** A mask of the lights that affect it, matched against theirs. By default all bits are set. */
  layers?: number;
  pose?: Handle<Pose> | null;
  /** Default true. Blended and transmissive surfaces never cast shadows. */
  castsShadow?: boolean;
  /** Default true. */
  receivesShadow?: boolean;
}

/** By default it sees 50° from top to bottom, and from 5 cm to infinity. */
export interface Perspective {
  type?: 'perspective';
  verticalFov?: number;
  aspect?: number;
  nearPlane?: number;
  farPlane?: number;
}

/** A parallel projection. */
export interface Orthographic {
  type: 'orthographic';
  halfWidth?: number;
  halfHeight?: number;
  nearPlane?: number;
  farPlane?: number;
}

/** Any matrix whose clip-space depth runs from 0 to 1. */
export interface CustomProjection {
  type: 'custom';
  clipFromView: Mat4;
  reversedDepth?: boolean;
}

export type Projection = Perspective | Orthographic | CustomProjection;

/** Looks along its own -Z with +Y up, as in glTF. */
export interface PlacedCamera {
  worldFromView: Mat4;
  projection?: Projection;
  name?: string;
  nodeName?: string;
}

export type Camera = PlacedCamera | { eye: Vec3; target: Vec3; projection?: Projection };

export interface Animation {
  name: string;
  seconds: number;
  playsByDefault: boolean;
}

export interface Playback {
  /** Indices into `Scene.animations`. Without it, those that play by default. */
  animations?: ArrayLike<number>;
  loop?: boolean;
}

/** How `Scene.origin` is chosen. Positions are in the file's coordinates. */
export interface OriginOptions {
  /** Makes this the origin, wherever the scene lies. `[0, 0, 0]` keeps the file's coordinates. */
  fixed?: Vec3;
  /** Where the scene will be seen from. By default, the file's first camera. */
  viewpoint?: Vec3;
  /** Looks for the scene where its default animations put it at this time. By default, the rest pose is used. */
  seconds?: number;
}

export interface GltfOptions {
  /** The index or name of one of the file's scenes, as a string. */
  scene?: string;
  /** The name of one of the file's sets of materials. */
  variant?: string;
  /** The limit on the bytes that may be read and decoded. */
  maxBytes?: number;
  origin?: OriginOptions;
}

export interface LoadReport {
  /** A phrase for each thing that was left out. */
  ignored: string[];
  /** The name of each light, by its slot. */
  lightNames: string[];
  variants: string[];
}

/** These options change the time that a frame takes, and never the picture. */
export interface CullingOptions {
  /** Default `clustered`, the fastest. */
  strategy?: 'clustered' | 'grid' | 'tiled' | 'object' | 'none';
  grid?: Vec3;
  slices?: 'exponential' | 'linear';
  tileDepth?: boolean;
  maxPoolBytes?: number;
}

export interface RendererOptions {
  /** MSAA. Default 4. */
  samples?: 1 | 4;
  /** Default true. */
  prepass?: boolean;
  culling?: CullingOptions;
  /** When shaders are specialised for the scene's kinds of light. Default `background`, which stalls no frame. */
  specialisation?: 'background' | 'blocking' | 'off';
  /** The memory limit for shadow maps. Default 128 MiB. */
  shadowBytes?: number;
}

/** A range of rows of the viewport. */
export interface Strip {
  firstRow: number;
  rowCount: number;
}

export interface DrawOptions {
  /** Multiplies luminance in cd/m² before tone mapping. Without it, each frame measures its own exposure. */
  exposure?: number;
  toneMapper?: 'neutral' | 'agx' | 'aces' | 'none';
  /** The share of light that is scattered as glare, from 0 to 1. */
  bloom?: number;
  /** Uniform light from every side, in cd/m². */
  ambientNits?: number;
  /** `transparent` is for textures: alpha is straight in an integer format, and premultiplied in a float one. */
  background?: 'black' | 'environment' | 'transparent';
  /** Default true. */
  dither?: boolean;
  show?: 'shaded' | 'heatmap' | 'cells' | 'overdraw' | 'illuminance' | 'depth' | 'normals';
  /** Writes luminance times exposure, with no bloom and no tone mapping. */
  linearOutput?: boolean;
  /** Default true. The triangles that cast them must fit in one storage buffer. */
  shadows?: boolean;
  gpuLights?: GpuLights;
  /** Makes the picture independent of earlier frames, down to its rounding. */
  repeatable?: boolean;
  /** Shades only these rows, to spread a slow frame over several submits, from top to bottom. */
  strip?: Strip;
  /** A pixel of the viewport, whose lights `readProbe` will give. */
  probe?: [x: number, y: number];
  /** Which of your views this is, from 0 to 255. Each keeps its own shadow plan and exposure. Default 0. */
  viewIndex?: number;
  /** Times the passes for `readPassTimes`, on a device with the feature `timestamp-query`. */
  timed?: boolean;
  /** Records into your encoder, which you submit before you next `await`. Without one the frame is submitted. */
  encoder?: GPUCommandEncoder;
}

export type Canvas = HTMLCanvasElement | OffscreenCanvas;

/** A texture needs the usage `RENDER_ATTACHMENT`, one sample, and an RGBA or BGRA format. */
export type Target =
  | Canvas
  | GPUTexture
  | {
      texture: Canvas | GPUTexture;
      /** The area to draw in. The rest of the texture is left as it is. */
      viewport?: Viewport;
      /** Receives the reversed depth of the opaque surfaces, so that you can draw more into the same picture. */
      depth?: GPUTexture;
    };

/** Counted on the GPU. */
export interface Statistics {
  lights: number;
  visibleLights: number;
  shadowedLights: number;
  /** Always 0. */
  unshadowedLights: number;
  /** This and the next three come from the last frame drawn with `show: 'heatmap'`. */
  listedPerPixel: number;
  reachingPerPixel: number;
  longestList: number;
  fallbackShare: number;
  /** Comes from the last frame drawn with `show: 'overdraw'`. */
  overdraw: number;
  listBytes: number;
}

/** One light's contribution at a point. */
export interface LightAtPixel {
  /** For a directional light, the unit vector towards it. */
  position: Vec3;
  /** The light's slot. The `gpuLights` are numbered after the scene's lights. */
  index: number;
  /** The illuminance on the surface, after shadowing. */
  lux: Vec3;
  /** The share of the light that is not shadowed, from 0 to 1. */
  visibility: number;
}

/** The lights whose range and cone hold the point that a pixel shows. */
export interface PixelLights {
  /** If false, the pixel shows the background and the other fields are empty. */
  onSurface: boolean;
  position: Vec3;
  normal: Vec3;
  count: number;
  /** The illuminance from all of the lights together. */
  lux: Vec3;
  /** The strongest lights, up to 256, in descending order. */
  lights: LightAtPixel[];
}

export interface ResourceUse {
  gpuBytes: number;
  lightBytes: number;
  allocations: number;
  uploadedBytes: number;
  pipelines: number;
  drawCalls: number;
  visibleObjects: number;
  /** Shadow map faces drawn in the last frame. The others were reused from earlier frames. */
  shadowFacesDrawn: number;
}

export interface PassTime {
  name: string;
  milliseconds: number;
}

export interface LightCullerOptions {
  /** The bind group of the culler's four bindings. Default 1. */
  group?: number;
  firstBinding?: number;
  /** The sample count of the depth textures that views will supply. Default 1. */
  depthSamples?: 1 | 4;
  /** Lets shaders read a light's index and user data, for 16 more bytes a light. */
  identities?: boolean;
  /** Any strategy but `object`. */
  culling?: CullingOptions;
}

export interface CullingView {
  viewFromWorld: Mat4;
  /** Any projection, with depth from 0 to 1. */
  clipFromView: Mat4;
  reversedDepth?: boolean;
  viewport: Viewport;
  /** A depth prepass of this view, with the usage `TEXTURE_BINDING`. Without one, lists are longer. */
  depth?: GPUTexture;
  /** Whether lists are also made for points that `depth` does not hold. Default true. */
  listsOffDepth?: boolean;
  /** A box around everything that is shaded. It shortens the lists of points that `depth` does not hold. */
  sceneBounds?: Bounds;
}
