import { MAX_SIDE } from "../limits";

/** How each kind of file starts, with a character for each byte. */
const SIGNATURES = {
  PNG: /^\x89PNG/,
  JPEG: /^\xff\xd8\xff/,
  GIF: /^GIF8/,
  WebP: /^RIFF.{4}WEBP/s,
  AVIF: /^.{4}ftypavi/s,
  Aseprite: /^.{4}\xe0\xa5/s,
  BMP: /^BM/,
  SVG: /<svg[\s>]/,
};

/** The format of an image file, told from its content. */
export function formatOf(bytes: Uint8Array): string | undefined {
  const start = String.fromCharCode(...bytes.subarray(0, 2048));
  return Object.entries(SIGNATURES).find(([, signature]) => signature.test(start))?.[0];
}

/** LDtk takes Aseprite's own files as tilesets. */
export function checkNotAseprite(format: string | undefined): void {
  if (format === "Aseprite")
    throw new Error("This is Aseprite's own file. Export it as a PNG, and give that as `image`.");
}

export function checkImageSize({ width, height }: { width: number; height: number }): void {
  if (Math.min(width, height) >= 1 && Math.max(width, height) <= MAX_SIDE) return;
  throw new RangeError(`The image is ${width}×${height}, but must have from 1 to ${MAX_SIDE} pixels a side.`);
}
