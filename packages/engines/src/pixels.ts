// A frame's pixels, read from the image that the engine already holds.

import type { Pixels, Point } from "hitmask/core";
import type { Frame } from "./engine";

/** Pixels of 32 bits in rows of `width`, and the place among them of a frame's stored top left. */
interface Stored extends Point {
  words: Uint32Array;
  width: number;
}

export function textureError(name: string, problem: string, cause?: unknown): Error {
  return new Error(`The texture ${name ? `${JSON.stringify(name)} ` : "of this sprite "}${problem}`, { cause });
}

const revisions = new WeakMap<object, number>();

/** How often a texture's source was repainted since it was first asked about, which is when `listen` is called. */
export function revisionOf<Source extends object>(
  source: Source,
  listen: (source: Source, onRepaint: () => void) => void,
): number {
  return revisions.get(source) ?? countRepaints(source, listen);
}

function countRepaints<Source extends object>(
  source: Source,
  listen: (source: Source, onRepaint: () => void) => void,
): number {
  revisions.set(source, 0);
  listen(source, () => revisions.set(source, revisionOf(source, listen) + 1));
  return 0;
}

/** The trimmed pixels, the right way up. */
export function readUpright(frame: Frame): Pixels {
  const { stored, across, down } = frame;
  const [width, height] = across.x === 0 ? [stored.height, stored.width] : [stored.width, stored.height];
  const upright = new Uint32Array(width * height);
  if (upright.length > 0) {
    const from = readStored(frame);
    const cornerX = from.x + (across.x + down.x < 0 ? stored.width - 1 : 0);
    const cornerY = from.y + (across.y + down.y < 0 ? stored.height - 1 : 0);
    const step = across.y * from.width + across.x;
    for (let y = 0; y < height; y++) {
      const start = (cornerY + y * down.y) * from.width + cornerX + y * down.x;
      for (let x = 0; x < width; x++) upright[y * width + x] = from.words[start + x * step];
    }
  }
  return { width, height, data: new Uint8Array(upright.buffer) };
}

function readStored({ name, image, imageWidth, stored }: Frame): Stored {
  const { x, y, width, height } = stored;
  if (ArrayBuffer.isView(image)) {
    if ((image as Uint8Array).BYTES_PER_ELEMENT !== 1 || image.byteLength < 4 * imageWidth * (y + height))
      throw textureError(name, "does not hold four bytes for each pixel. Give it RGBA, or add(sprite, { mask }).");
    const rows = (image as Uint8Array).subarray(4 * imageWidth * y, 4 * imageWidth * (y + height));
    return { words: new Uint32Array(new Uint8Array(rows).buffer), width: imageWidth, x, y: 0 };
  }
  if (isLoading(image)) throw textureError(name, "is not loaded yet. Wait for its image before you use the sprite.");
  // A new canvas each time, since one image from another origin would spoil a shared canvas for good.
  const context = new OffscreenCanvas(width, height).getContext("2d", { willReadFrequently: true });
  if (!context) throw textureError(name, `cannot be read: the browser gave no canvas of ${width}×${height}.`);
  try {
    context.drawImage(image as CanvasImageSource, -x, -y);
    return { words: new Uint32Array(context.getImageData(0, 0, width, height).data.buffer), width, x: 0, y: 0 };
  } catch (cause) {
    throw textureError(name, (cause as Error).name === "SecurityError" ? FOREIGN : UNDRAWABLE, cause);
  }
}

/** A canvas draws such an image or video as nothing, and does not complain. */
function isLoading(image: { complete?: boolean; readyState?: number }): boolean {
  return image.complete === false || (image.readyState ?? 2) < 2;
}

const FOREIGN =
  "comes from another origin, so the browser hides its pixels. Serve the image from the game's own origin, " +
  'or with an Access-Control-Allow-Origin header and load it with crossOrigin "anonymous".';
const UNDRAWABLE =
  "has an image that is broken or was closed. Keep the image open, or give the sprite a shape: add(sprite, { mask }).";
