// Modules that come without types.

/** What Emscripten made of the target that is being bundled. See `bundle` in scripts/lib/web.sh. */
declare module 'farol-wasm' {
  export default function create<Module>(options?: {
    instantiateWasm?(imports: WebAssembly.Imports, done: (instance: WebAssembly.Instance) => void): void;
    locateFile?(name: string): string;
  }): Promise<Module>;
}

declare module 'draco3dgltf/draco_decoder_gltf_nodejs.js' {
  interface Mesh {
    num_points(): number;
    num_faces(): number;
    num_attributes(): number;
  }
  interface Attribute {
    unique_id(): number;
    data_type(): number;
    num_components(): number;
  }
  interface Decoder {
    DecodeArrayToMesh(bytes: Uint8Array, size: number, mesh: Mesh): { ok(): boolean; error_msg(): string };
    GetAttribute(mesh: Mesh, index: number): Attribute;
    GetAttributeDataArrayForAllPoints(
      mesh: Mesh,
      attribute: Attribute,
      type: number,
      size: number,
      to: number,
    ): boolean;
    GetTrianglesUInt32Array(mesh: Mesh, size: number, to: number): boolean;
  }
  export interface Draco extends Record<`DT_${string}`, number> {
    Decoder: new () => Decoder;
    Mesh: new () => Mesh;
    HEAPU8: Uint8Array;
    _malloc(size: number): number;
    _free(pointer: number): void;
    destroy(object: Decoder | Mesh): void;
  }
  export default function create(options: { wasmBinary: ArrayBuffer }): Promise<Draco>;
}
