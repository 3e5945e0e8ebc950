// Where a scene's files come from.

/**
 * A file, and the files that it refers to. It may be a URL, the file's bytes, the files of an `<input>` or a drop, or a
 * map from paths to files. Of several files, the `.glb` or `.gltf` with the shortest path is opened.
 */
export type Source = string | URL | Blob | BufferSource | Iterable<File> | ReadonlyMap<string, Blob>;

export interface Folder {
  /** The path of the file to load. Opening that file may change it, after a redirect. */
  main: string;
  /** Takes an absolute path that has no `.` or `..` in it. */
  open(path: string, signal?: AbortSignal): Promise<Response>;
}

const unnamed = 'scene';

export function folderOf(source: Source): Folder {
  if (typeof source === 'string' || source instanceof URL) return remote(new URL(source, globalThis.location?.href));
  if (source instanceof Blob) return local(new Map([[source instanceof File ? source.name : unnamed, source]]));
  if (source instanceof ArrayBuffer || ArrayBuffer.isView(source)) return folderOf(new Blob([source]));
  if (source instanceof Map) return local(source);
  return local(new Map(Array.from(source as Iterable<File>, (file) => [file.webkitRelativePath || file.name, file])));
}

/** The reader gives only paths, so a file cannot name another host. Only a server's redirect can lead to one. */
function remote(url: URL): Folder {
  const hasFolder = url.pathname.startsWith('/');
  /** Where the main file was found, if the server redirected the request for it. */
  let redirected: URL | undefined;
  const folder: Folder = {
    main: hasFolder ? pathOf(url) : `/${unnamed}`,
    async open(path, signal) {
      if (path === folder.main) {
        const response = await get(url, signal);
        if (response.redirected) redirected = new URL(response.url);
        // The reader drops any `..` that would pass the root, so it is given the deeper of the two paths.
        if (redirected && depthOf(pathOf(redirected)) > depthOf(folder.main)) folder.main = pathOf(redirected);
        return response;
      }
      if (!hasFolder) throw new Error(`a ${url.protocol} URL has no files beside it`);
      const reference = relativeReference(folder.main, path);
      const beside = (base: URL) => get(new URL(reference, base), signal);
      // Some hosts redirect each file to a signed address of its own, which has no neighbours.
      return redirected ? beside(redirected).catch(() => beside(url)) : beside(url);
    },
  };
  return folder;
}

async function get(url: URL, signal?: AbortSignal): Promise<Response> {
  const response = await fetch(url, { signal });
  if (!response.ok) throw new Error(`HTTP status ${response.status}`);
  return response;
}

function pathOf(url: URL): string {
  return url.pathname.replace(/\/+/g, '/').replace(/(%[0-9a-f]{2})+/gi, decoded);
}

function depthOf(path: string): number {
  return path.split('/').length;
}

/** The relative URL that leads from the file at one absolute path to the file at another. */
function relativeReference(from: string, to: string): string {
  const folders = from.split('/').slice(0, -1);
  const names = to.split('/');
  let shared = 0;
  while (shared < folders.length && shared < names.length - 1 && folders[shared] === names[shared]) shared++;
  return `./${'../'.repeat(folders.length - shared)}${names.slice(shared).map(encodeURIComponent).join('/')}`;
}

function decoded(escapes: string): string {
  const bytes = Uint8Array.from(escapes.slice(1).split('%'), (digits) => Number.parseInt(digits, 16));
  return new TextDecoder().decode(bytes);
}

function local(given: ReadonlyMap<string, Blob>): Folder {
  const files = new Map(Array.from(given, ([path, blob]) => [path.replace(/^(\.?\/)+/, ''), blob]));
  const paths = [...files.keys()].sort((a, b) => a.length - b.length);
  const main = paths.length === 1 ? paths[0] : paths.find((path) => /\.(glb|gltf)$/i.test(path));
  if (main === undefined) throw new Error(`none of the ${paths.length} files is a .glb or a .gltf`);
  return {
    main,
    async open(path) {
      // Files that are picked one by one have lost their folders.
      const blob = files.get(path.slice(1)) ?? files.get(path.slice(path.lastIndexOf('/') + 1));
      if (!blob) throw new Error('it is not among the files that were given');
      return new Response(blob, { headers: { 'Content-Length': String(blob.size) } });
    },
  };
}
