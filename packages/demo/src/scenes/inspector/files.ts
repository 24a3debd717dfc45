// Gets files from the browser: those that are dropped, with all that their folders hold, and an image's pixels.

import { loadImage } from "hitmask/assets";
import type { Pixels } from "hitmask/core";
import type { Picture } from "./specimen";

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

let decoder: Worker | undefined;

/** Decodes in a worker, one file at a time. Only the page itself can decode SVG. */
export function decode(file: File): Promise<Pixels> {
  if (file.type === "image/svg+xml") return loadImage(file);
  decoder ??= new Worker(new URL("./decoder.ts", import.meta.url), { type: "module" });
  const worker = decoder;
  return new Promise<Pixels>((resolve, reject) => {
    worker.onmessage = ({ data }) => (typeof data === "string" ? reject(new Error(data)) : resolve(data));
    worker.onerror = () => {
      decoder = undefined;
      reject(new Error("The decoder did not start. Reload the page."));
    };
    worker.postMessage(file);
  });
}

/** The colour of the first pixel, 0xRRGGBB. Decoding blurs that of a translucent one, which WebGL reads as it is. */
export async function cornerColorOf({ file, pixels }: Picture): Promise<number> {
  const rgba = Uint8Array.from(pixels.data.subarray(0, 4));
  const gl = rgba[3] > 0 && rgba[3] < 255 ? new OffscreenCanvas(1, 1).getContext("webgl2") : null;
  const unchanged = { colorSpaceConversion: "none", premultiplyAlpha: "none" } as const;
  const corner = gl && (await createImageBitmap(file, 0, 0, 1, 1, unchanged).catch(() => null));
  if (gl && corner) {
    const texture = gl.createTexture();
    gl.bindTexture(gl.TEXTURE_2D, texture);
    gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA, gl.RGBA, gl.UNSIGNED_BYTE, corner);
    gl.bindFramebuffer(gl.FRAMEBUFFER, gl.createFramebuffer());
    gl.framebufferTexture2D(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.TEXTURE_2D, texture, 0);
    gl.readPixels(0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, rgba);
  }
  return (rgba[0] << 16) | (rgba[1] << 8) | rgba[2];
}
