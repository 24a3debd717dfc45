// A look over a PNG's chunks before any decoder sees it, so that a file which is cut short or claims
// a huge size costs nothing, and gets the same error in Node and in a browser.

import type { Bytes } from "../files/bytes";
import { checkImageSize } from "./format";

export const SIGNATURE_LENGTH = 8;

/** A chunk's length and type come before its data, and its checksum after. */
const CHUNK_OVERHEAD = 12;

/** The chunks that decide the pixels. */
const NEEDED = ["IHDR", "PLTE", "tRNS", "IDAT", "IEND"];

/** Deflate cannot pack more bytes than this into one. */
const BEST_COMPRESSION = 1032;

const COLOR_TYPES: Partial<Record<number, { channels: number; depths: number[] }>> = {
  0: { channels: 1, depths: [1, 2, 4, 8, 16] },
  2: { channels: 3, depths: [8, 16] },
  3: { channels: 1, depths: [1, 2, 4, 8] },
  4: { channels: 2, depths: [8, 16] },
  6: { channels: 4, depths: [8, 16] },
};

/** Each pass of an interlaced image: its first column and row, and its steps across and down. */
const INTERLACED_PASSES = [
  [0, 0, 8, 8],
  [4, 0, 8, 8],
  [0, 4, 4, 8],
  [2, 0, 4, 4],
  [0, 2, 2, 4],
  [1, 0, 2, 2],
  [0, 1, 1, 2],
];
const SINGLE_PASS = [[0, 0, 1, 1]];

export interface Chunk {
  type: string;
  data: Bytes;
  whole: Bytes;
}

export interface Png {
  width: number;
  height: number;
  /** Bits in a sample. */
  depth: number;
  /** What the image data must unpack to. */
  rowBytes: number;
  /** Only the needed ones. */
  chunks: Chunk[];
}

export function damaged(reason: string): Error {
  return new Error(`The PNG is damaged: ${reason}.`);
}

export function inspectPng(bytes: Bytes): Png {
  if (String.fromCharCode(...bytes.subarray(4, SIGNATURE_LENGTH)) !== "\r\n\x1a\n") {
    throw damaged("its signature is altered, as happens when a file is copied as text");
  }
  const reader = neededChunks(bytes);
  const first = reader.next().value;
  if (first?.type !== "IHDR" || first.data.length !== 13) throw damaged("it does not start with a header");
  const header = readHeader(first.data);

  const rest = [...reader];
  if (rest.some(({ type }) => type === "IHDR")) throw damaged("it has two headers");
  const packedBytes = rest.reduce((sum, { type, data }) => sum + (type === "IDAT" ? data.length : 0), 0);
  if (header.rowBytes > packedBytes * BEST_COMPRESSION) {
    throw damaged(`it has too little data for ${header.width}×${header.height} pixels`);
  }
  return { ...header, chunks: [first, ...rest] };
}

/** It stops at the end chunk, since some tools keep their own data after that. */
function* neededChunks(bytes: Bytes): Generator<Chunk, undefined> {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  for (let start = SIGNATURE_LENGTH, type = ""; type !== "IEND"; ) {
    const length = start + CHUNK_OVERHEAD <= bytes.length ? view.getUint32(start) : 0;
    const end = start + CHUNK_OVERHEAD + length;
    if (end > bytes.length) throw damaged("it is cut short");
    const whole = bytes.subarray(start, end);
    type = String.fromCharCode(whole[4], whole[5], whole[6], whole[7]);
    if (NEEDED.includes(type)) yield { type, data: whole.subarray(8, -4), whole };
    start = end;
  }
}

function readHeader(data: Bytes): Omit<Png, "chunks"> {
  const view = new DataView(data.buffer, data.byteOffset);
  const width = view.getUint32(0);
  const height = view.getUint32(4);
  const [depth, colorType, compression, filter, interlace] = data.subarray(8);
  checkImageSize({ width, height });
  const color = COLOR_TYPES[colorType];
  if (!color?.depths.includes(depth)) throw damaged(`there is no colour type ${colorType} of ${depth} bits`);
  if (compression !== 0 || filter !== 0 || interlace > 1) throw damaged("its header names an unknown method");

  let rowBytes = 0;
  for (const [left, top, across, down] of interlace ? INTERLACED_PASSES : SINGLE_PASS) {
    const columns = Math.ceil((width - left) / across);
    const rows = Math.ceil((height - top) / down);
    // Each row starts with a byte that names its filter.
    if (columns > 0) rowBytes += rows * (1 + Math.ceil((columns * color.channels * depth) / 8));
  }
  return { width, height, depth, rowBytes };
}
