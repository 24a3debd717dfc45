// pngjs decodes the pixels, but trusts the file: it inflates without a bound, pads short data with whatever is in
// memory, and refuses spare data that browsers ignore. So zlib unpacks the rows, and pngjs gets them uncompressed.

import { Buffer } from "node:buffer";
import { crc32, createInflate, deflateSync } from "node:zlib";
import type { Pixels } from "hitmask/core";
import { PNG } from "pngjs";
import { messageOf } from "../errors";
import type { Bytes } from "../files/bytes";
import { type Chunk, damaged, inspectPng, type Png, SIGNATURE_LENGTH } from "../image/png";

export async function decodePng(bytes: Bytes): Promise<Pixels> {
  const png = inspectPng(bytes);
  png.chunks.forEach(checkChunk);
  const others = png.chunks.filter(({ type }) => type !== "IDAT").map(({ whole }) => whole);
  const rows = storedChunk(await unpackRows(png));
  const file = Buffer.concat([
    bytes.subarray(0, SIGNATURE_LENGTH),
    ...others.slice(0, -1),
    ...rows,
    ...others.slice(-1),
  ]);

  const { width, height, depth } = png;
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

/** It stops at the last row, so spare data costs nothing, however much there is. */
async function unpackRows({ chunks, rowBytes, width, height }: Png): Promise<Buffer> {
  const packed = Buffer.concat(chunks.filter(({ type }) => type === "IDAT").map(({ data }) => data));
  const rows = Buffer.alloc(rowBytes);
  let filled = 0;
  try {
    for await (const part of createInflate({ chunkSize: 1 << 18 }).end(packed)) {
      filled += part.copy(rows, filled);
      if (filled === rowBytes) return rows;
    }
  } catch (cause) {
    throw damaged(`its data cannot be unpacked (${messageOf(cause)})`);
  }
  throw damaged(`it has too little data for ${width}×${height} pixels`);
}

/** The parts of an IDAT chunk: length and type, data, and a checksum that is not read. */
function storedChunk(rows: Buffer): Buffer[] {
  const data = deflateSync(rows, { level: 0 });
  const start = Buffer.from("....IDAT");
  start.writeUInt32BE(data.length);
  return [start, data, Buffer.alloc(4)];
}
