// pngjs decodes the pixels, but trusts the file: it inflates without a bound, and pads short data with
// whatever is in memory. So it is given only the chunks that it needs, and only once they are checked.

import { Buffer } from "node:buffer";
import { crc32, inflateSync } from "node:zlib";
import type { Pixels } from "hitmask/core";
import { PNG } from "pngjs";
import { messageOf } from "../errors";
import type { Bytes } from "../files/bytes";
import { type Chunk, damaged, inspectPng, type Png, SIGNATURE_LENGTH } from "../image/png";

/** Bytes of spare data after the last row, which some encoders leave and browsers ignore. */
const MAX_SPARE_BYTES = 1 << 16;

export function decodePng(bytes: Bytes): Pixels {
  const png = inspectPng(bytes);
  png.chunks.forEach(checkChunk);
  checkRows(png);

  const { width, height, depth } = png;
  const file = Buffer.concat([bytes.subarray(0, SIGNATURE_LENGTH), ...png.chunks.map(({ whole }) => whole)]);
  try {
    const { data } = PNG.sync.read(file, { checkCRC: false, skipRescale: depth === 16 });
    // Browsers keep the high byte of a 16-bit sample, where pngjs would round.
    if (depth === 16) return { width, height, data: new Uint8ClampedArray(data.map((sample) => sample >> 8)) };
    return { width, height, data: new Uint8ClampedArray(data.buffer, data.byteOffset, data.length) };
  } catch (cause) {
    throw damaged(`its pixels cannot be decoded (${messageOf(cause)})`);
  }
}

function checkChunk({ type, whole }: Chunk): void {
  const checksum = new DataView(whole.buffer, whole.byteOffset).getUint32(whole.length - 4);
  if (crc32(whole.subarray(4, -4)) !== checksum) throw damaged(`its ${type} chunk fails its checksum`);
}

function checkRows({ chunks, rowBytes, width, height }: Png): void {
  const packed = Buffer.concat(chunks.filter(({ type }) => type === "IDAT").map(({ data }) => data));
  let rows: Uint8Array;
  try {
    rows = inflateSync(packed, { maxOutputLength: rowBytes + MAX_SPARE_BYTES });
  } catch (cause) {
    const isTooLong = (cause as NodeJS.ErrnoException).code === "ERR_BUFFER_TOO_LARGE";
    if (isTooLong) throw damaged(`it unpacks to far more than ${width}×${height} pixels`);
    throw damaged(`its data cannot be unpacked (${messageOf(cause)})`);
  }
  if (rows.length < rowBytes) throw damaged(`it has too little data for ${width}×${height} pixels`);
}
