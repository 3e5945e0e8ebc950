import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Page } from 'playwright-core';
import { PNG } from 'pngjs';
import { output, root } from './places.ts';

/** Chromium's software adapter and the native one differ along edges, which fill a smaller picture of a real scene. */
export const comparedSize = { width: 640, height: 360 };

export function sizeOption({ width, height }: typeof comparedSize): string {
  return `--size=${width}x${height}`;
}

/** Saves what the page shows as NAME.png. */
export async function screenshot(page: Page, name: string): Promise<PNG> {
  const bytes = await page.screenshot();
  writeFileSync(join(output, `${name}.png`), bytes);
  return PNG.sync.read(bytes);
}

/** Runs `farol render` to make NAME-native.png. */
export function renderNatively(name: string, scene: string, ...options: string[]): PNG {
  const path = join(output, `${name}-native.png`);
  execFileSync(join(root, 'build/release/bin/farol'), ['render', scene, '-o', path, ...options], { stdio: 'pipe' });
  return PNG.sync.read(readFileSync(path));
}

/** Over red, green and blue, in steps of 255. Without a second picture, the first one's mean. */
export function meanDifference(a: PNG, b?: PNG): number {
  if (b && (a.width !== b.width || a.height !== b.height)) throw new Error('the pictures differ in size');
  const sum = a.data.reduce((total, value, i) => total + (i % 4 < 3 ? Math.abs(value - (b?.data[i] ?? 0)) : 0), 0);
  return sum / (3 * a.width * a.height);
}

/** The greatest difference in any channel of any pixel, in steps of 255. */
export function worstDifference(a: PNG, b: PNG): number {
  if (a.width !== b.width || a.height !== b.height) throw new Error('the pictures differ in size');
  return a.data.reduce((worst, value, i) => Math.max(worst, Math.abs(value - b.data[i])), 0);
}

export function assertLikeNative(name: string, picture: PNG, native: PNG): void {
  const difference = meanDifference(picture, native);
  console.log(`${name}: ${difference.toFixed(2)} steps from the native picture`);
  assert.ok(meanDifference(native) > 10, 'the picture is nearly black');
  assert.ok(difference <= 2, `${name} is ${difference} steps from the native picture`);
}
