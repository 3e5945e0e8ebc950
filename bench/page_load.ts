// node bench/page_load.ts CHROMIUM [SCENE] times the site's start in a new browser, and prints the medians as JSON, in
// milliseconds from the request for the page. Build the site first, with ./run-web --build-only.
//
// firstSubmitMs   The wasm is compiled, the scene built and uploaded, and its first frame handed to the GPU.
// firstPictureMs  The software adapter has compiled the shaders and drawn that frame too.

import { join } from 'node:path';
import { launchChromium } from '../tests/web/chromium.ts';
import { root } from '../tests/web/places.ts';
import { serve } from '../tests/web/server.ts';

const runs = 3;
const [chromium, scene = 'demo:atrium'] = process.argv.slice(2);
if (!chromium) throw new Error('usage: node bench/page_load.ts CHROMIUM [SCENE]');
const origin = await serve({ '/': join(root, 'build/web/site') });

async function timeLoad(): Promise<number[]> {
  await using browser = await launchChromium(chromium);
  const page = await browser.newPage({ viewport: { width: 640, height: 360 } });
  await page.goto(`${origin}/?${new URLSearchParams({ scene })}`);
  await page.waitForSelector('body:not([data-state=loading])', { timeout: 0 });
  if ((await page.getAttribute('body', 'data-state')) === 'error')
    throw new Error(await page.getByRole('alert').innerText());
  return await page.evaluate(() => [performance.getEntriesByName('first submit')[0].startTime, performance.now()]);
}

const times: number[][] = [];
while (times.length < runs) times.push(await timeLoad());
const median = (column: number) => Math.round(times.map((row) => row[column]).sort((a, b) => a - b)[runs >> 1]);
console.log(JSON.stringify({ scene, firstSubmitMs: median(0), firstPictureMs: median(1) }));
