// The browser's image decoders. Pixels come back through the GPU, since a 2D canvas would multiply them by alpha.

import type { Image } from './types.ts';

/** Within every device's limits on a texture and a buffer. */
const tileSide = 4096;

export function decodeImage(bytes: Uint8Array<ArrayBuffer>): Promise<ImageBitmap> {
  return createImageBitmap(new Blob([withoutOrientation(bytes)]), {
    premultiplyAlpha: 'none',
    colorSpaceConversion: 'none',
  });
}

/** glTF takes pixels as they are stored, and no option keeps a browser from turning them as Exif data says. */
function withoutOrientation(bytes: Uint8Array<ArrayBuffer>): Uint8Array<ArrayBuffer> {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  const isJpeg = bytes[0] === 0xff;
  const isPng = bytes[0] === 0x89;
  if (isJpeg) {
    // Each segment before the scan is a marker and a length. APP1 holds Exif, and becomes a comment.
    const copy = bytes.slice();
    for (
      let at = 2;
      at + 4 <= bytes.length && bytes[at] === 0xff && bytes[at + 1] !== 0xda;
      at += 2 + view.getUint16(at + 2)
    ) {
      if (bytes[at + 1] === 0xe1) copy[at + 1] = 0xfe;
    }
    return copy;
  }
  const exifChunk = 0x65584966;
  for (let at = 8; isPng && at + 12 <= bytes.length; at += 12 + view.getUint32(at)) {
    if (view.getUint32(at + 4) !== exifChunk) continue;
    const end = Math.min(at + 12 + view.getUint32(at), bytes.length);
    return bytes
      .slice()
      .copyWithin(at, end)
      .subarray(0, bytes.length - (end - at));
  }
  return bytes;
}

/** Eight-bit RGBA with straight alpha, top row first. */
export async function readPixels(device: GPUDevice, image: ImageBitmap): Promise<Uint8Array> {
  const rgba = new Uint8Array(4 * image.width * image.height);
  for (let y = 0; y < image.height; y += tileSide) {
    for (let x = 0; x < image.width; x += tileSide) await readTile(device, image, x, y, rgba);
  }
  return rgba;
}

async function readTile(device: GPUDevice, image: ImageBitmap, x: number, y: number, rgba: Uint8Array): Promise<void> {
  const size = { width: Math.min(tileSide, image.width - x), height: Math.min(tileSide, image.height - y) };
  const bytesPerRow = 256 * Math.ceil(size.width / 64);
  const usage = GPUTextureUsage.COPY_SRC | GPUTextureUsage.COPY_DST | GPUTextureUsage.RENDER_ATTACHMENT;
  const texture = device.createTexture({ size, format: 'rgba8unorm', usage });
  const buffer = device.createBuffer({
    size: bytesPerRow * size.height,
    usage: GPUBufferUsage.COPY_DST | GPUBufferUsage.MAP_READ,
  });
  try {
    device.queue.copyExternalImageToTexture({ source: image, origin: { x, y } }, { texture }, size);
    const encoder = device.createCommandEncoder();
    encoder.copyTextureToBuffer({ texture }, { buffer, bytesPerRow }, size);
    device.queue.submit([encoder.finish()]);
    await buffer.mapAsync(GPUMapMode.READ);
    const rows = buffer.getMappedRange();
    for (let row = 0; row < size.height; row++) {
      rgba.set(new Uint8Array(rows, row * bytesPerRow, 4 * size.width), 4 * ((y + row) * image.width + x));
    }
  } finally {
    texture.destroy();
    buffer.destroy();
  }
}

/** The pixels of a PNG, JPEG or WebP file, as they are stored, for `Scene.images`. */
export async function readImage(device: GPUDevice, file: Blob): Promise<Image> {
  const bitmap = await decodeImage(new Uint8Array(await file.arrayBuffer()));
  try {
    return { width: bitmap.width, height: bitmap.height, rgba: await readPixels(device, bitmap) };
  } finally {
    bitmap.close();
  }
}
