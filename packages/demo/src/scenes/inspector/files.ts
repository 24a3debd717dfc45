// Gets files from the browser: those that are dropped, with all that their folders hold, and an image's pixels.

import { loadImage } from "hitmask/assets";
import type { Pixels } from "hitmask/core";

const MOST_FILES = 2000;

/** A file from a folder is named by its path, which tells two of one name apart. */
export function namedByPath(file: File, path: string): File {
  return new File([file], path || file.name, { type: file.type });
}

async function collect(entry: FileSystemEntry, files: File[]): Promise<void> {
  if (files.length >= MOST_FILES)
    throw new RangeError(`The folder has over ${MOST_FILES} files. Choose a smaller one.`);
  if (entry.isFile) {
    const file = await new Promise<File>((resolve, reject) => (entry as FileSystemFileEntry).file(resolve, reject));
    files.push(namedByPath(file, entry.fullPath.slice(1)));
    return;
  }
  const reader = (entry as FileSystemDirectoryEntry).createReader();
  const readSome = (): Promise<FileSystemEntry[]> =>
    new Promise((resolve, reject) => reader.readEntries(resolve, reject));
  for (let some = await readSome(); some.length > 0; some = await readSome()) {
    for (const child of some) if (!child.name.startsWith(".")) await collect(child, files);
  }
}

/** The transfer is emptied when its event ends, so it is read at once, and the function returned does the rest. */
export function droppedFiles(transfer: DataTransfer): () => Promise<File[]> {
  const items = Array.from(transfer.items, (item) => ({ entry: item.webkitGetAsEntry(), file: item.getAsFile() }));
  return async () => {
    const files: File[] = [];
    for (const { entry, file } of items) {
      if (entry?.isDirectory) await collect(entry, files);
      else if (file) files.push(file);
    }
    return files;
  };
}

/** Decodes in a worker. Only the page itself can decode SVG. */
export function decode(file: File): Promise<Pixels> {
  if (file.type === "image/svg+xml") return loadImage(file);
  const worker = new Worker(new URL("./decoder.ts", import.meta.url), { type: "module" });
  return new Promise<Pixels>((resolve, reject) => {
    worker.onmessage = ({ data }) => (typeof data === "string" ? reject(new Error(data)) : resolve(data));
    worker.onerror = () => reject(new Error(`${file.name}: The decoder did not start. Reload the page.`));
    worker.postMessage(file);
  }).finally(() => worker.terminate());
}
