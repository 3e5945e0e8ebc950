// The packed package, installed in a fresh Vite project that holds web/examples.

import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { cpSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { after, test } from 'node:test';
import { gzipSync } from 'node:zlib';
import { build, createServer } from 'vite';
import { meanDifference, screenshot } from './pictures.ts';
import { root } from './places.ts';
import { serve } from './server.ts';
import { openTab } from './tab.ts';

const read = (path: string) => readFileSync(join(root, path), 'utf8');
const project = mkdtempSync(join(tmpdir(), 'farol-'));
after(() => rmSync(project, { recursive: true }));
const run = (program: string, ...parameters: string[]) =>
  execFileSync(program, parameters, { cwd: project, stdio: 'inherit' });

cpSync(join(root, 'web/examples'), project, { recursive: true });
cpSync(join(root, 'examples/first_picture/steps.gltf'), join(project, 'public/steps.gltf'));
writeFileSync(join(project, 'package.json'), '{ "type": "module" }');
const { version } = JSON.parse(read('web/package.json'));
run('npm', 'install', '--silent', '--offline', join(root, `build/web/farol-${version}.tgz`));

// One triangle in each compression, though the data is broken: only a decoder that has loaded can say so.
const compressed = (extension: string, primitive: object, view: object) => ({
  asset: { version: '2.0' },
  extensionsUsed: [extension],
  scenes: [{ nodes: [0] }],
  nodes: [{ mesh: 0 }],
  meshes: [{ primitives: [{ attributes: { POSITION: 0 }, extensions: primitive }] }],
  accessors: [{ bufferView: 0, componentType: 5126, count: 3, type: 'VEC3' }],
  bufferViews: [{ buffer: 0, byteLength: 36, extensions: view }],
  buffers: [{ uri: `data:;base64,${'A'.repeat(48)}`, byteLength: 36 }],
});
const [draco, meshopt] = ['KHR_draco_mesh_compression', 'EXT_meshopt_compression'];
const files = [
  compressed(draco, { [draco]: { bufferView: 0, attributes: { POSITION: 0 } } }, {}),
  compressed(meshopt, {}, { [meshopt]: { buffer: 0, byteLength: 36, byteStride: 12, count: 3, mode: 'ATTRIBUTES' } }),
];
writeFileSync(join(project, 'decoders.html'), '<script type="module" src="./decoders.js"></script>');
writeFileSync(
  join(project, 'decoders.js'),
  `import { init, loadGltf } from 'farol';
  import wasm from 'farol/farol.wasm?url';
  await init(wasm);
  const load = (file) => loadGltf(undefined, new Blob([JSON.stringify(file)])).catch((error) => error.message);
  globalThis.messages = await Promise.all(${JSON.stringify(files)}.map(load));`,
);

const examples = ['first_picture', 'fireflies', 'culling_alone'];

async function assertPagesWork(origin: string, mode: string): Promise<void> {
  for (const example of examples) {
    const { page, problems, requests } = await openTab(`${origin}/${example}.html`);
    const deadline = Date.now() + 120_000;
    while (meanDifference(await screenshot(page, `${example}-${mode}`)) < 20) {
      assert.deepEqual(problems, []);
      assert.ok(Date.now() < deadline, `${example} stays dark`);
      await page.waitForTimeout(500);
    }
    assert.deepEqual(problems, []);
    assert.deepEqual(
      requests.filter((url) => !url.startsWith(origin) || /draco|meshopt/.test(url)),
      [],
    );
    await page.close();
  }
  const { page } = await openTab(`${origin}/decoders.html`);
  const messages: string[] = (await (await page.waitForFunction('globalThis.messages')).jsonValue()) as string[];
  assert.match(messages[0], /broken Draco data: Not a Draco file/);
  assert.match(messages[1], /broken meshopt data: Malformed/);
  await page.close();
}

test('the wasm is under 700 kB gzipped', () => {
  const bytes = gzipSync(readFileSync(join(project, 'node_modules/farol/dist/farol.wasm'))).length;
  console.log(`farol.wasm: ${bytes} bytes gzipped`);
  assert.ok(bytes < 700_000);
});

test("the examples pass strict type checks against the package's declarations", () => {
  const options = [
    '--noEmit',
    '--strict',
    '--allowImportingTsExtensions',
    '--module',
    'preserve',
    '--lib',
    'esnext,dom',
  ];
  run('tsc', ...options, ...examples.map((example) => `${example}.ts`));
});

test("the guide's code is that of the examples", () => {
  const lines = new Set(
    examples.flatMap((name) =>
      read(`web/examples/${name}.ts`)
        .split('\n')
        .map((line) => line.trim()),
    ),
  );
  const quoted = [...read('docs/browser.md').matchAll(/```(?:ts|wgsl)\n(.*?)```/gs)].flatMap(([, code]) =>
    code.split('\n'),
  );
  assert.ok(quoted.length > 20);
  assert.deepEqual(
    quoted.filter((line) => !lines.has(line.trim())),
    [],
  );
});

test("the examples work on Vite's development server", async (context) => {
  const server = await createServer({ root: project, logLevel: 'warn', server: { host: '127.0.0.1', port: 0 } });
  context.after(() => server.close());
  await server.listen();
  await assertPagesWork(new URL(server.resolvedUrls?.local[0] ?? '').origin, 'dev');
});

test('the examples work in a production build', async () => {
  const input = [...examples, 'decoders'].map((name) => join(project, `${name}.html`));
  await build({ root: project, logLevel: 'warn', build: { rolldownOptions: { input } } });
  await assertPagesWork(await serve({ '/': join(project, 'dist') }), 'production');
});
