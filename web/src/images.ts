// The browser's image decoders. Pixels come back through the GPU, since a 2D canvas would premultiply their alpha.

import type { Image } from './types.ts';

/** Images are read back in tiles of this size, which is within every device's limits on textures and buffers. */
const tileSide = 4096;

export function decodeImage(bytes: Uint8Array<ArrayBuffer>): Promise<ImageBitmap> {
  return createImageBitmap(withoutOrientation(bytes), { premultiplyAlpha: 'none', colorSpaceConversion: 'none' });
}

/** Replaces `length` bytes of a file, from the offset `at`, by `bytes`. */
interface Splice {
  at: number;
  length: number;
  bytes: number[];
}

/** glTF takes pixels as they are stored, and no option keeps a browser from rotating them as Exif data says. */
function withoutOrientation(bytes: Uint8Array<ArrayBuffer>): Blob {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  const findExif = { 255: exifInJpeg, 137: exifInPng, 82: exifInWebp }[bytes[0]];
  const parts: BlobPart[] = [];
  let kept = 0;
  for (const splice of findExif?.(view) ?? []) {
    parts.push(bytes.subarray(kept, splice.at), Uint8Array.from(splice.bytes));
    kept = splice.at + splice.length;
  }
  return new Blob([...parts, bytes.subarray(kept)]);
}

/** Turns each APP1 segment before the first scan into a comment. */
function* exifInJpeg(file: DataView): Iterable<Splice> {
  const [app1, comment, startOfScan] = [0xe1, 0xfe, 0xda];
  for (let at = 2; at + 4 <= file.byteLength; ) {
    const marker = file.getUint8(at + 1);
    // Decoders skip stray bytes, fill bytes and the markers that have no length.
    const hasLength = marker > 0x01 && marker !== 0xff && (marker < 0xd0 || marker > 0xd9);
    if (file.getUint8(at) !== 0xff || !hasLength) {
      at++;
      continue;
    }
    if (marker === startOfScan) return;
    if (marker === app1) yield { at: at + 1, length: 1, bytes: [comment] };
    at += 2 + file.getUint16(at + 2);
  }
}

/** Removes each `eXIf` chunk. */
function* exifInPng(file: DataView): Iterable<Splice> {
  const exifType = 0x65584966;
  for (let at = 8; at + 12 <= file.byteLength; at += 12 + file.getUint32(at)) {
    if (file.getUint32(at + 4) === exifType) yield { at, length: 12 + file.getUint32(at), bytes: [] };
  }
}

/** Clears the flag in the `VP8X` header without which decoders skip an `EXIF` chunk. */
function* exifInWebp(file: DataView): Iterable<Splice> {
  const [extendedType, flagsAt, exifFlag] = [0x56503858, 20, 0x08];
  if (file.byteLength <= flagsAt || file.getUint32(12) !== extendedType) return;
  yield { at: flagsAt, length: 1, bytes: [file.getUint8(flagsAt) & ~exifFlag] };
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
