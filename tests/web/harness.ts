// Headless Chromium, a server on 127.0.0.1, and pictures to compare. Run the tests with scripts/test-web.

import { execFileSync } from 'node:child_process';
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { extname, join } from 'node:path';
import { after } from 'node:test';
import { type Browser, chromium, type Page } from 'playwright-core';
import { PNG } from 'pngjs';

export const root = join(import.meta.dirname, '../..');
/** Where tests leave their pictures. */
export const output = join(root, 'build/web/tests');
mkdirSync(output, { recursive: true });

export const testData = process.env.FAROL_TEST_DATA ?? '';
/** The options of a test that needs the public sample models. */
export const needsData = { skip: testData === '' && 'FAROL_TEST_DATA is not set' };

/** With fewer, WebGPU is missing or its canvas is blank. */
const flags = [
  '--enable-unsafe-webgpu',
  '--enable-features=Vulkan',
  '--use-vulkan=swiftshader',
  '--use-angle=swiftshader',
];

const mediaTypes: Record<string, string> = {
  '.css': 'text/css',
  '.html': 'text/html',
  '.js': 'text/javascript',
  '.svg': 'image/svg+xml',
  '.wasm': 'application/wasm',
};

let browser: Promise<Browser> | undefined;
after(async () => (await browser)?.close());

/** Serves folders, by the start of their URLs such as '/' or '/data/', for the life of the process. Gives the origin. */
export async function serve(folders: Record<string, string>): Promise<string> {
  const prefixes = Object.keys(folders).sort((a, b) => b.length - a.length);
  const server = createServer(async (request, response) => {
    const path = join(decodeURIComponent(request.url?.split('?')[0] ?? '/')).replace(/\/$/, '/index.html');
    const prefix = prefixes.find((start) => path.startsWith(start));
    const bytes = prefix && (await readFile(join(folders[prefix], path.slice(prefix.length))).catch(() => undefined));
    if (!bytes) return response.writeHead(path === '/favicon.ico' ? 204 : 404).end();
    const type = mediaTypes[extname(path)] ?? 'application/octet-stream';
    response.writeHead(200, { 'Content-Type': type, 'Content-Length': bytes.length }).end(bytes);
  });
  await new Promise<void>((listening) => server.listen(0, '127.0.0.1', listening).unref());
  return `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
}

export interface Tab {
  page: Page;
  /** Uncaught exceptions, and the console's errors and warnings, which is where WebGPU's go. */
  problems: string[];
  /** Every URL that the page asked for. */
  requests: string[];
}

/** Without a URL the tab stays blank, for a test that prepares it first. */
export async function openTab(url?: string, options: Parameters<Browser['newPage']>[0] = {}): Promise<Tab> {
  browser ??= chromium.launch({ executablePath: process.env.FAROL_CHROMIUM, args: flags });
  const page = await (await browser).newPage({ viewport: { width: 320, height: 180 }, ...options });
  const tab: Tab = { page, problems: [], requests: [] };
  page.setDefaultTimeout(300_000); // The adapter is software.
  page.on('pageerror', (error) => tab.problems.push(error.message));
  page.on('console', (message) => {
    if (['error', 'warning'].includes(message.type())) tab.problems.push(message.text());
  });
  page.on('request', (request) => tab.requests.push(request.url()));
  if (url) await page.goto(url);
  return tab;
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
