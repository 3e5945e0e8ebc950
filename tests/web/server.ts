import { readFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { extname, join } from 'node:path';

const mediaTypes: Record<string, string> = {
  '.css': 'text/css',
  '.html': 'text/html',
  '.js': 'text/javascript',
  '.svg': 'image/svg+xml',
  '.wasm': 'application/wasm',
};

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
