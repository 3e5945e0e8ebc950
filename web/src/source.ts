// Where a scene's files come from.

/**
 * A file and those that it refers to: its URL, its bytes, the files of an `<input>` or a drop, or files by their paths.
 * Of several, the `.glb` or `.gltf` with the shortest path is opened.
 */
export type Source = string | URL | Blob | BufferSource | Iterable<File> | ReadonlyMap<string, Blob>;

export interface Folder {
  /** The path of the file to open. */
  main: string;
  /** Takes an absolute path without dots. */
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

/** The reader gives only paths, so no file can lead to another host. */
function remote(url: URL): Folder {
  const hasFolder = url.pathname.startsWith('/');
  const main = hasFolder ? url.pathname.replace(/\/+/g, '/').replace(/(%[0-9a-f]{2})+/gi, decoded) : `/${unnamed}`;
  return {
    main,
    async open(path, signal) {
      const address = new URL(url);
      if (path !== main) {
        if (!hasFolder) throw new Error(`a ${url.protocol} URL has no files beside it`);
        Object.assign(address, { pathname: path.split('/').map(encodeURIComponent).join('/'), search: '' });
      }
      const response = await fetch(address, { signal });
      if (!response.ok) throw new Error(`HTTP status ${response.status}`);
      return response;
    },
  };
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
