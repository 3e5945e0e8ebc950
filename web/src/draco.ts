// Draco meshes, by Google's decoder. This module and its wasm are loaded when a file first needs them.

import createDecoder, { type Draco } from 'draco3dgltf/draco_decoder_gltf_nodejs.js';

/** As `DracoMesh` in src/io/codecs.hpp. */
export interface DracoMesh {
  vertexCount: number;
  triangleCount: number;
  indices: Uint8Array;
  attributes: { id: number; type: number; componentCount: number; bytes: Uint8Array }[];
}

/** Returns a function that decodes a mesh. The decoder's memory is freed when that function is garbage collected. */
export async function openDraco(): Promise<(bytes: Uint8Array) => DracoMesh> {
  const response = await fetch(new URL('./draco_decoder_gltf.wasm', import.meta.url));
  if (!response.ok) throw new Error(`HTTP status ${response.status}`);
  const draco = await createDecoder({ wasmBinary: await response.arrayBuffer() });
  return (bytes) => decode(draco, bytes);
}

function decode(draco: Draco, bytes: Uint8Array): DracoMesh {
  const decoder = new draco.Decoder();
  const mesh = new draco.Mesh();
  const read = (size: number, fill: (size: number, pointer: number) => boolean): Uint8Array => {
    const pointer = draco._malloc(size);
    const copy = pointer !== 0 && fill(size, pointer) && draco.HEAPU8.slice(pointer, pointer + size);
    draco._free(pointer);
    if (!copy) throw new Error('its values cannot be read');
    return copy;
  };
  try {
    const status = decoder.DecodeArrayToMesh(bytes, bytes.length, mesh);
    if (!status.ok()) throw new Error(status.error_msg());

    // In the order of `ComponentType`.
    const types = [draco.DT_INT8, draco.DT_UINT8, draco.DT_INT16, draco.DT_UINT16, draco.DT_UINT32, draco.DT_FLOAT32];
    const sizes = [1, 1, 2, 2, 4, 4];
    const attributes: DracoMesh['attributes'] = [];
    for (let index = 0; index < mesh.num_attributes(); index++) {
      const attribute = decoder.GetAttribute(mesh, index);
      const type = types.indexOf(attribute.data_type());
      if (type < 0) continue;
      const componentCount = attribute.num_components();
      const values = read(mesh.num_points() * componentCount * sizes[type], (size, pointer) =>
        decoder.GetAttributeDataArrayForAllPoints(mesh, attribute, types[type], size, pointer),
      );
      attributes.push({ id: attribute.unique_id(), type, componentCount, bytes: values });
    }
    const indices = read(12 * mesh.num_faces(), (size, pointer) =>
      decoder.GetTrianglesUInt32Array(mesh, size, pointer),
    );
    return { vertexCount: mesh.num_points(), triangleCount: mesh.num_faces(), indices, attributes };
  } finally {
    draco.destroy(mesh);
    draco.destroy(decoder);
  }
}
