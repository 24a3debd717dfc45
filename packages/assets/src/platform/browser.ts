import { messageOf } from "../errors";
import type { Bytes } from "../files/bytes";
import { download } from "../files/download";
import { checkImageSize, checkNotAseprite, formatOf } from "../image/format";
import { checkPng } from "../image/png";
import type { Drawable, Platform } from "./platform";
import { readBack } from "./read-back";

/** The file's own numbers, so that a colour key means what it does in the artist's editor and in Node. */
const UNCHANGED: ImageBitmapOptions = { colorSpaceConversion: "none", premultiplyAlpha: "none" };

export const platform: Platform = {
  locate: (address) => new URL(address, globalThis.document?.baseURI ?? globalThis.location?.href),
  describe: (url) => url.href,
  read: download,

  async decode(image, exactColors) {
    const bitmap = await (image instanceof Uint8Array ? bitmapOfFile(image) : bitmapOfDrawable(image));
    try {
      checkImageSize(bitmap);
      return readBack(bitmap, exactColors);
    } catch (cause) {
      if ((cause as Error).name !== "SecurityError") throw cause;
      throw new Error(
        "It comes from another origin without CORS, so the browser hides its pixels. " +
          'Serve it with Access-Control-Allow-Origin, and set crossOrigin = "anonymous" on the image before its src.',
        { cause },
      );
    } finally {
      bitmap.close();
    }
  },
};

async function bitmapOfFile(bytes: Bytes): Promise<ImageBitmap> {
  const format = formatOf(bytes);
  checkNotAseprite(format);
  if (format === "SVG") return bitmapOfSvg(bytes);
  if (format === "PNG") checkPng(bytes);
  return createImageBitmap(new Blob([bytes]), UNCHANGED).catch((cause: unknown) => {
    const reason = format ? `The ${format} image is damaged` : "This is not an image that the browser decodes";
    throw new Error(`${reason}.`, { cause });
  });
}

/** Browsers decode SVG only for an image element. */
async function bitmapOfSvg(bytes: Bytes): Promise<ImageBitmap> {
  if (typeof Image === "undefined") throw new Error("This is an SVG image, which a worker cannot decode.");
  const image = new Image();
  image.src = URL.createObjectURL(new Blob([bytes], { type: "image/svg+xml" }));
  return bitmapOfDrawable(image).finally(() => URL.revokeObjectURL(image.src));
}

async function bitmapOfDrawable(drawable: Drawable): Promise<ImageBitmap> {
  try {
    const source = isImageElement(drawable) ? await loaded(drawable) : drawable;
    return await createImageBitmap(source as ImageBitmapSource, UNCHANGED);
  } catch (cause) {
    if (cause instanceof RangeError) throw cause;
    const advice =
      isImageElement(drawable) && drawable.crossOrigin ? " Check its address, and that it allows CORS." : "";
    throw new Error(`The browser cannot draw it (${messageOf(cause)}).${advice}`, { cause });
  }
}

function isImageElement(drawable: Drawable): drawable is HTMLImageElement {
  return "naturalWidth" in drawable;
}

async function loaded(image: HTMLImageElement): Promise<HTMLImageElement> {
  // A lazy image that is out of sight would never load.
  const isWaiting = !image.complete && image.loading === "lazy";
  const eager = isWaiting ? Object.assign(image.cloneNode() as HTMLImageElement, { loading: "eager" }) : image;
  if (!eager.complete || eager.naturalWidth === 0) await eager.decode();
  checkImageSize({ width: eager.naturalWidth, height: eager.naturalHeight });
  return eager;
}
