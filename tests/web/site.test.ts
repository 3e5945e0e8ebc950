// The site, as a visitor uses it. Its pictures are held against those of `farol render`.

import assert from 'node:assert/strict';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { type TestContext, test } from 'node:test';
import type { Page } from 'playwright-core';
import { PNG } from 'pngjs';
import {
  assertLikeNative,
  comparedSize,
  meanDifference,
  renderNatively,
  screenshot,
  sizeOption,
  worstDifference,
} from './pictures.ts';
import { needsData, output, root, testData } from './places.ts';
import { serve } from './server.ts';
import { openTab, type Tab } from './tab.ts';

const origin = await serve({ '/': join(root, 'build/web/site'), '/made/': output, '/data/': testData || output });

// The steps of the first example, with a lamp, two cameras and markup for names, and with their buffer in a file.
const markup = '<img src=x onerror=alert(1)>';
const steps = JSON.parse(readFileSync(join(root, 'examples/first_picture/steps.gltf'), 'utf8'));
const buffer = Buffer.from(steps.buffers[0].uri.split(',')[1], 'base64');
const tilt = [-Math.sin(0.3), 0, 0, Math.cos(0.3)];
const added = [
  { name: markup, translation: [2, 3, 3], extensions: { KHR_lights_punctual: { light: 0 } } },
  { name: 'front', camera: 0, translation: [0, 4, 6], rotation: tilt },
  { name: markup, camera: 1, translation: [2, 3, 4], rotation: tilt },
];
const nodes = [...steps.nodes, ...added];
const gltf = JSON.stringify({
  ...steps,
  nodes,
  scenes: [{ nodes: [...nodes.keys()] }],
  cameras: Array(2).fill({ type: 'perspective', perspective: { yfov: 0.8, znear: 0.1 } }),
  extensions: { KHR_lights_punctual: { lights: [{ name: markup, type: 'point', intensity: 100, range: 30 }] } },
  buffers: [{ uri: 'lit.bin', byteLength: buffer.length }],
});
const lit = join(output, 'lit.gltf');
writeFileSync(lit, gltf);
writeFileSync(join(output, 'lit.bin'), buffer);

type TabOptions = Parameters<typeof openTab>[1];

/** When the test ends, the page must have had no unexpected problem, and have asked no other host for anything. */
async function openSite(context: TestContext, options?: TabOptions, expected?: RegExp): Promise<Tab> {
  const tab = await openTab(undefined, options);
  context.after(async () => {
    await tab.page.close();
    assert.deepEqual(
      tab.problems.filter((problem) => !expected?.test(problem)),
      [],
    );
    assert.deepEqual(
      tab.requests.filter((url) => !url.replace(/^blob:/, '').startsWith(origin)),
      [],
    );
  });
  return tab;
}

async function visit(context: TestContext, query: string, options?: TabOptions): Promise<Page> {
  const { page } = await openSite(context, options);
  await page.goto(`${origin}/?${query}`);
  assert.equal(await settle(page), 'ready', await page.locator('[role=alert]').allTextContents().then(String));
  return page;
}

/** Waits until the page has shown the outcome of all that was done to it. Gives its state. */
async function settle(page: Page): Promise<string | null> {
  await page.evaluate(() => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))));
  await page.waitForSelector('[data-state=error], [data-state=ready] [aria-busy=false]');
  return page.getAttribute('body', 'data-state');
}

/** The picture without what lies over it, as the page saves it. */
async function savedPicture(page: Page): Promise<PNG> {
  await settle(page);
  const [download] = await Promise.all([page.waitForEvent('download'), page.keyboard.press('KeyP')]);
  return PNG.sync.read(readFileSync(await download.path()));
}

async function drop(page: Page, files: Record<string, string | Buffer>): Promise<void> {
  const contents = Object.entries(files).map(([name, bytes]) => ({ name, bytes: [...Buffer.from(bytes)] }));
  await page.evaluate((given) => {
    const dataTransfer = new DataTransfer();
    for (const { name, bytes } of given) dataTransfer.items.add(new File([new Uint8Array(bytes)], name));
    document.body.dispatchEvent(new DragEvent('drop', { dataTransfer, bubbles: true }));
  }, contents);
}

for (const [name, url, path, options] of [
  ['lit', '/made/lit.gltf', lit, {}],
  ['atrium', 'demo:atrium', 'demo:atrium', {}],
  ['sponza', '/data/scenes/Sponza/Sponza.glb', join(testData, 'scenes/Sponza/Sponza.glb'), needsData],
] as const) {
  test(`?scene=${url}&ui=off fills the window with the native picture`, options, async (context) => {
    // The browser's software adapter takes minutes to trace the shadows of the demo's thousand lamps.
    const shadows = name === 'atrium' ? 'off' : 'on';
    const page = await visit(context, `scene=${url}&ui=off&shadows=${shadows}`, { viewport: comparedSize });
    const native = renderNatively(`site-${name}`, path, sizeOption(comparedSize), `--shadows=${shadows}`);
    assertLikeNative(name, await screenshot(page, `site-${name}`), native);
  });
}

// Chromium's software adapter stores a sample's depth at another place in the pixel than the native ones do.
test('with MSAA, every strategy gives the same picture, down to its worst pixel', async (context) => {
  const { page } = await openSite(context, { viewport: { width: 400, height: 260 } });
  page.setDefaultTimeout(600_000); // The corridor's tiles have long lists, which a software adapter is slow to shade.
  const pictureWith = async (culling: string) => {
    await page.goto(`${origin}/?scene=demo:corridor&ui=off&shadows=off&msaa=4&culling=${culling}`);
    assert.equal(await settle(page), 'ready');
    return screenshot(page, `site-${culling}`);
  };
  // It does not look at the depth buffer.
  const grid = await pictureWith('grid');
  assert.ok(meanDifference(grid) > 10, 'the picture is nearly black');
  for (const culling of ['clustered', 'tiled']) {
    const worst = worstDifference(await pictureWith(culling), grid);
    assert.ok(worst <= 2, `${culling} is ${worst} steps from grid`);
  }
});

const desktop = { viewport: { width: 800, height: 300 } };

test('the address takes the settings of `farol render`', async (context) => {
  const settings = [
    'msaa=1',
    'shadows=off',
    'scatter-lights=10',
    'seed=7',
    'exposure=0.05',
    'tonemap=agx',
    'ambient=2',
  ];
  const page = await visit(context, `scene=/made/lit.gltf&ui=off&${settings.join('&')}`, { viewport: comparedSize });
  const picture = await screenshot(page, 'site-address');
  const options = settings.map((setting) => `--${setting}`);
  assertLikeNative('address', picture, renderNatively('address', lit, sizeOption(comparedSize), ...options));
  assert.ok(meanDifference(picture, renderNatively('address-defaults', lit, sizeOption(comparedSize))) > 5);
});

test('the panel starts from the settings in the address, and a bad value is reported as text', async (context) => {
  const page = await visit(context, 'scene=/made/lit.gltf&culling=grid&msaa=1&utm_source=x', desktop);
  assert.equal(await page.getByLabel('Strategy').inputValue(), 'grid');
  assert.equal(await page.getByLabel('MSAA').isChecked(), false);

  await page.goto(`${origin}/?bloom=${encodeURIComponent(markup)}`);
  assert.equal(await settle(page), 'error');
  const expected = `The address has a bad bloom: "${markup}" is not a number from 0 to 1.`;
  assert.equal(await page.innerText('#ending-text'), expected);
  assert.equal(await page.locator('img[src=x]').count(), 0);
});

test('the settings do what the options of `farol render` do', async (context) => {
  const page = await visit(context, 'scene=/made/lit.gltf', desktop);
  const options = [sizeOption(desktop.viewport)];
  let last = await savedPicture(page);
  const assertAdds = async (...more: string[]) => {
    options.push(...more);
    const picture = await savedPicture(page);
    const native = renderNatively('settings', lit, ...options);
    assertLikeNative(more.join(' '), picture, native);
    assert.ok(meanDifference(picture, native) < meanDifference(last, native) / 2, 'the picture has not followed');
    last = picture;
  };
  await page.getByLabel('MSAA').uncheck();
  await page.getByLabel('Shadows').uncheck();
  await assertAdds('--msaa=1', '--shadows=off');
  await page.getByLabel('Added lights').focus();
  for (let stop = 0; stop < 6; stop++) await page.keyboard.press('ArrowRight');
  await assertAdds('--scatter-lights=10');
  await page.getByRole('combobox', { name: 'Camera' }).selectOption(markup);
  await page.getByLabel('View', { exact: true }).selectOption('normals');
  await assertAdds('--camera=1', '--show=normals');

  await page.locator('#lists').getByRole('row', { name: 'Lights 11', exact: true }).waitFor();
  await page
    .locator('#timings')
    .getByRole('row', { name: /^shade [\d.]+ ms$/ })
    .waitFor();
  await page.getByLabel('Added lights').press('End');
  await page.locator('#lists').getByRole('row', { name: 'Lights 1,000,001', exact: true }).waitFor();
});

test('the mouse and the keys move the camera, and a click or Enter lists the lights of a pixel', async (context) => {
  const page = await visit(context, 'scene=/made/lit.gltf');
  const first = await savedPicture(page);
  const drag = async (button: 'left' | 'right') => {
    await page.mouse.move(100, 90);
    await page.mouse.down({ button });
    await page.mouse.move(160, 110);
    await page.mouse.up({ button });
  };
  // By the page's clock, in which a stall counts for a quarter of a second at most.
  const hold = async (key: string) => {
    await page.keyboard.down(key);
    await page.evaluate(async () => {
      for (let held = 0, last = await new Promise(requestAnimationFrame); held < 700; ) {
        const now = await new Promise(requestAnimationFrame);
        held += Math.min(now - last, 250);
        last = now;
      }
    });
    await page.keyboard.up(key);
  };
  const moves = [
    () => drag('left'),
    () => drag('right'),
    () => page.mouse.wheel(0, -400),
    () => hold('KeyW'),
    () => hold('ArrowLeft'),
  ];
  for (const move of moves) {
    await move();
    assert.ok(meanDifference(await savedPicture(page), first) > 2, String(move));
    await page.keyboard.press('KeyR');
    assert.equal(meanDifference(await savedPicture(page), first), 0);
  }

  for (const pick of [() => page.mouse.click(160, 100), () => page.keyboard.press('Enter')]) {
    await pick();
    await page.getByRole('rowheader', { name: '1 light reaches it' }).waitFor();
    assert.equal(await page.locator('#picked .light th').textContent(), markup);
    assert.match((await page.locator('#picked .light td').textContent()) ?? '', /^[\d.]+ lx$/);
    await page.keyboard.press('Escape');
    await page.locator('#picked').waitFor({ state: 'hidden' });
  }
});

test('on a phone, all fits, fingers move the camera, and the picture has the density of the screen', async (context) => {
  const viewport = { width: 320, height: 400 };
  const page = await visit(context, 'scene=/made/lit.gltf', {
    viewport,
    hasTouch: true,
    isMobile: true,
    deviceScaleFactor: 1.5,
  });
  const first = await savedPicture(page);
  assert.deepEqual([first.width, first.height], [480, 600]);

  const fingers = await page.context().newCDPSession(page);
  const touch = (type: 'touchStart' | 'touchMove' | 'touchEnd', ...xs: number[]) =>
    fingers.send('Input.dispatchTouchEvent', { type, touchPoints: xs.map((x, id) => ({ x, y: 150, id })) });
  await touch('touchStart', 130, 190);
  await touch('touchMove', 90, 230);
  await touch('touchEnd');
  assert.ok(meanDifference(await savedPicture(page), first) > 2);

  await page.touchscreen.tap(160, 200);
  await page.getByRole('rowheader', { name: '1 light reaches it' }).waitFor();
  await page.getByRole('button', { name: 'Settings' }).tap();
  await page.getByLabel('Added lights').waitFor();
  await screenshot(page, 'site-phone');
  for (const part of await page.locator('header button, #toggles button, .card').filter({ visible: true }).all()) {
    const box = await part.boundingBox();
    assert.ok(box && box.x >= 0 && box.x + box.width <= viewport.width, await part.innerText());
  }
});

test('a dropped .gltf opens with its files, and a bad file leaves it in place and says why', async (context) => {
  const { page } = await openSite(context, undefined, /404/);
  await page.goto(`${origin}/?scene=/made/absent.glb`);
  assert.equal(await settle(page), 'error');
  assert.match(await page.innerText('#message'), /absent\.glb: cannot be read: HTTP status 404/);
  await page.getByRole('button', { name: 'Dismiss' }).click();
  assert.equal(await settle(page), 'error');

  await drop(page, { 'lit.bin': buffer, [`${markup}.gltf`]: gltf });
  await page.waitForSelector('[data-state=ready]');
  const picture = await savedPicture(page);
  assertLikeNative('dropped', picture, renderNatively('dropped', lit, sizeOption(picture)));
  assert.equal(await page.title(), `${markup}.gltf · farol`);

  await drop(page, { [`${markup}.glb`]: 'glTF, but not really' });
  await page.waitForSelector('[data-state=error]');
  assert.ok((await page.innerText('#message')).startsWith(`${markup}.glb: `));
  assert.equal(meanDifference(await savedPicture(page), picture), 0);
  assert.equal(await page.locator('img[src=x]').count(), 0);
});

test('the keyboard alone opens a demo, which the address follows, and then files', async (context) => {
  const page = await visit(context, 'scene=/made/lit.gltf&shadows=off');
  for (const key of ['Tab', 'Tab', 'Tab', 'Enter']) await page.keyboard.press(key);
  await page.waitForURL('**/?scene=demo:corridor&shadows=off');
  assert.equal(await settle(page), 'ready');
  assert.equal(await page.getByRole('button', { pressed: true }).textContent(), 'corridor');

  const chooser = page.waitForEvent('filechooser');
  for (const key of ['Tab', 'Tab', 'Space']) await page.keyboard.press(key);
  await (await chooser).setFiles([lit, join(output, 'lit.bin')]);
  await page.waitForURL((url) => url.search === '?shadows=off');
  assert.equal(await settle(page), 'ready');
  assert.equal(await page.title(), 'lit.gltf · farol');
});

test('while a file is on its way, the page is loading and says how far it is', async (context) => {
  const { page } = await openSite(context);
  const { promise: seen, resolve } = Promise.withResolvers<void>();
  await page.route('**/lit.bin', (route) => seen.then(() => route.continue()));
  await page.goto(`${origin}/?scene=/made/lit.gltf&ui=off`);
  await page.getByRole('progressbar', { name: /^Loading: [\d.]+ MB$/ }).waitFor();
  assert.equal(await page.getAttribute('body', 'data-state'), 'loading');
  resolve();
  assert.equal(await settle(page), 'ready');
});

for (const [mishap, script, message] of [
  ['WebGPU is missing', 'delete Navigator.prototype.gpu', /This browser has no WebGPU/],
  ['there is no adapter', 'GPU.prototype.requestAdapter = async () => null', /has no GPU to offer/],
] as const) {
  test(`the page says so when ${mishap}`, async (context) => {
    const { page } = await openSite(context);
    await page.addInitScript(script);
    await page.goto(`${origin}/?scene=/made/lit.gltf`);
    assert.equal(await settle(page), 'error');
    assert.match(await page.getByRole('alert').innerText(), message);
  });
}

/** Lets a test reach the page's device, as `device`. */
const exposeDevice = `{
  const { configure } = GPUCanvasContext.prototype;
  GPUCanvasContext.prototype.configure = function (options) {
    globalThis.device = options.device;
    configure.call(this, options);
  };
}`;

// A browser tells of a loss some time after it, and calls that are made in between may fail.
for (const [when, script, firstState] of [
  ['while a scene is shown', '', 'ready'],
  [
    'after a call has failed',
    'GPUCanvasContext.prototype.getCurrentTexture = () => { throw new Error("no") }',
    'error',
  ],
] as const) {
  test(`the page says that the device is lost, ${when}`, async (context) => {
    const { page } = await openSite(context);
    await page.addInitScript(exposeDevice + script);
    await page.goto(`${origin}/?scene=/made/lit.gltf`);
    assert.equal(await settle(page), firstState);
    await page.evaluate('device.destroy(), device.lost');
    assert.equal(await settle(page), 'error');
    assert.match(await page.getByRole('alert').innerText(), /device was lost/);
  });
}
