type Files = Map<string, Blob>;

/** Calls `open` with the files and folders that are dropped on the page, by their paths. */
export function acceptDrops(open: (files: Promise<Files>) => void): void {
  const { classList } = document.body;
  addEventListener('dragover', (event) => {
    if (!event.dataTransfer?.types.includes('Files')) return;
    event.preventDefault();
    classList.add('dragging');
  });
  addEventListener('dragleave', (event) => {
    if (!event.relatedTarget) classList.remove('dragging');
  });
  addEventListener('drop', (event) => {
    event.preventDefault();
    classList.remove('dragging');
    if (event.dataTransfer?.files.length) open(filesOf(event.dataTransfer));
  });
}

async function filesOf(dropped: DataTransfer): Promise<Files> {
  const files: Files = new Map();
  // The items last only as long as the event, so all are taken before any is awaited.
  await Promise.all(
    Array.from(dropped.items, (item) => {
      const entry = item.webkitGetAsEntry();
      if (entry?.isDirectory) return collect(entry, files);
      const file = item.getAsFile();
      return file && files.set(file.name, file);
    }),
  );
  return files;
}

async function collect(entry: FileSystemEntry, into: Files): Promise<void> {
  if (entry.isFile) {
    into.set(entry.fullPath, await new Promise<File>((done, fail) => (entry as FileSystemFileEntry).file(done, fail)));
    return;
  }
  // A folder is read in batches, until one is empty.
  for (const reader = (entry as FileSystemDirectoryEntry).createReader(); ; ) {
    const batch = await new Promise<FileSystemEntry[]>((done, fail) => reader.readEntries(done, fail));
    if (batch.length === 0) return;
    await Promise.all(batch.map((child) => collect(child, into)));
  }
}
