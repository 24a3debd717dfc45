// pngjs's stream decodes the pixels. Its `sync.read` would refuse spare data, which browsers ignore, and pad short data.

import { Buffer } from "node:buffer";
import type { Duplex } from "node:stream";
import type { Pixels } from "hitmask/core";
import { PNG } from "pngjs";
import { messageOf } from "../errors";
import type { Bytes } from "../files/bytes";
import { checkPng, damaged } from "../image/png";

/** Two inner streams that pngjs leaves unattended. They are private, so package.json pins its version. */
type Decoder = PNG & { _parser: { _filter: Duplex; _inflate?: Duplex } };

const DEPTH_AT = 24;

export async function decodePng(bytes: Bytes): Promise<Pixels> {
  checkPng(bytes);
  // Browsers keep the high byte of a 16-bit sample, where pngjs would round.
  const isDeep = bytes[DEPTH_AT] === 16;
  const png = new PNG({ skipRescale: isDeep }) as Decoder;
  try {
    await new Promise((resolve, reject) => {
      png.on("parsed", resolve).on("error", reject);
      // Unheard, an error in the rows would end the process.
      png.on("metadata", () => png._parser._filter.on("error", reject));
      png.end(Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length));
    });
  } catch (cause) {
    throw damaged(`its pixels cannot be decoded (${messageOf(cause)})`);
  } finally {
    // It would go on to unpack the spare data, however much there is.
    png._parser._inflate?.destroy();
  }
  const { width, height, data } = png;
  return { width, height, data: new Uint8ClampedArray(isDeep ? data.map((sample) => sample >> 8) : data) };
}
