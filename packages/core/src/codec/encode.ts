import { checkMask, type Mask } from "../mask/mask";
import { forEachRun } from "../mask/runs";
import { crc32 } from "./checksum";
import { AT, BITS, CHECKSUM_SIZE, FORMAT_VERSION, HEADER_SIZE, MAGIC, RUNS, rowSizeOf } from "./format";

/** A mask's size, origin and pixels as bytes, for a saved game or the network. Equal masks give equal bytes. */
export function encodeMask(mask: Mask): Uint8Array<ArrayBuffer> {
  checkMask("mask", mask);
  const bitsSize = rowSizeOf(mask.width) * mask.height;
  let runsSize = 0;
  forEachRunByte(mask, () => runsSize++);
  const coding = runsSize < bitsSize ? RUNS : BITS;
  const end = HEADER_SIZE + Math.min(runsSize, bitsSize);

  const bytes = new Uint8Array(end + CHECKSUM_SIZE);
  const view = new DataView(bytes.buffer);
  bytes.set(MAGIC);
  view.setUint8(AT.version, FORMAT_VERSION);
  view.setUint8(AT.coding, coding);
  view.setUint16(AT.width, mask.width, true);
  view.setUint16(AT.height, mask.height, true);
  view.setFloat64(AT.originX, mask.originX, true);
  view.setFloat64(AT.originY, mask.originY, true);
  view.setUint32(AT.length, bytes.length, true);

  let at = HEADER_SIZE;
  (coding === RUNS ? forEachRunByte : forEachBitsByte)(mask, (byte) => {
    bytes[at++] = byte;
  });
  view.setUint32(end, crc32(bytes.subarray(0, end)), true);
  return bytes;
}

function forEachBitsByte({ bits, stride, width, height }: Mask, write: (byte: number) => void): void {
  const rowSize = rowSizeOf(width);
  for (let row = 0; row < height; row++) {
    for (let byte = 0; byte < rowSize; byte++) write((bits[row * stride + (byte >> 2)] >> (8 * (byte & 3))) & 0xff);
  }
}

/** The rows count as one long line, so a run goes on past the end of a row. */
function forEachRunByte(mask: Mask, write: (byte: number) => void): void {
  const { width, height } = mask;
  let solidFrom = 0;
  let solidTo = 0;
  forEachRun(mask, (row, left, right) => {
    const from = row * width + left;
    if (solidTo === 0 || from > solidTo) {
      if (solidTo > 0) writeLength(solidTo - solidFrom, write);
      writeLength(from - solidTo, write);
      solidFrom = from;
    }
    solidTo = row * width + right;
  });
  if (solidTo > 0) writeLength(solidTo - solidFrom, write);
  if (solidTo < width * height) writeLength(width * height - solidTo, write);
}

function writeLength(length: number, write: (byte: number) => void): void {
  let rest = length;
  for (; rest > 0x7f; rest >>= 7) write((rest & 0x7f) | 0x80);
  write(rest);
}
