import type { MaskOptions, Pixels } from "hitmask/core";
import { platform } from "#platform";
import { complaint, inFile } from "../errors";
import { isSource, nameOf, readSource, type Source } from "../files/source";
import type { Drawable } from "../platform/platform";

/** An image file, pixels that are already decoded, or a browser's image, canvas or bitmap. */
export type ImageSource = Source | Pixels | { readonly width: number; readonly height: number };

/**
 * Decodes an image to RGBA pixels: a PNG in Node, and in a browser whatever the browser decodes.
 * Pixels that are already decoded come back as they are.
 */
export function loadImage(source: ImageSource): Promise<Pixels> {
  return readImage(source, {});
}

/** `loadImage`, for masks that will be made with these options. */
export async function readImage(source: unknown, { colorKey }: MaskOptions): Promise<Pixels> {
  if (!isSource(source) && !isDrawable(source)) {
    const expected = "a path, a URL, bytes, a Blob, pixels, or a browser's image, canvas or bitmap";
    throw new TypeError(complaint("The image", source, expected));
  }
  if (isPixels(source)) return source;
  return inFile(nameOf(source, "The image"), async () => {
    const image = isSource(source) ? (await readSource(source)).bytes : source;
    return platform.decode(image, colorKey !== undefined);
  });
}

function isDrawable(value: unknown): value is Drawable {
  const { width, height } = Object(value);
  return typeof width === "number" && typeof height === "number";
}

function isPixels(value: Source | Drawable): value is Pixels {
  return isDrawable(value) && "data" in value && ArrayBuffer.isView(value.data);
}
