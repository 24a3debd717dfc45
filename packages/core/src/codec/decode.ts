// Reading a saved mask. A few bytes can describe 32 MiB of pixels, so every byte is checked before the mask is made.

import { complaint, isWithin } from "../check";
import { MAX_FACTOR, MAX_SIDE } from "../limits";
import { paintSpan } from "../mask/edits";
import { createMask, type Mask } from "../mask/mask";
import { crc32 } from "./checksum";
import { AT, BITS, CHECKSUM_SIZE, FORMAT_VERSION, HEADER_SIZE, MAGIC, MAX_RUN_BYTES, RUNS, rowSizeOf } from "./format";

/** A new mask from the bytes of `encodeMask`. Throws on bytes that are cut short, altered or of a later version. */
export function decodeMask(bytes: Uint8Array): Mask {
  const view = openEnvelope(bytes);
  const coding = view.getUint8(AT.coding);
  const width = view.getUint16(AT.width, true);
  const height = view.getUint16(AT.height, true);
  const originX = view.getFloat64(AT.originX, true);
  const originY = view.getFloat64(AT.originY, true);
  const pixels = bytes.subarray(HEADER_SIZE, -CHECKSUM_SIZE);

  if (Math.max(width, height) > MAX_SIDE) refuseInvalid(`it is ${width}×${height}, over ${MAX_SIDE} a side`);
  if (!isWithin(originX, MAX_FACTOR) || !isWithin(originY, MAX_FACTOR)) {
    refuseInvalid(`its origin is (${originX}, ${originY}), not within ±${MAX_FACTOR}`);
  }
  if (coding === BITS) checkBits(pixels, width, height);
  else if (coding === RUNS) readRuns(pixels, width * height);
  else refuseInvalid(`its coding is ${coding}, neither ${BITS} nor ${RUNS}`);

  const mask = createMask(width, height, { originX, originY });
  if (coding === BITS) copyBits(pixels, mask);
  else readRuns(pixels, width * height, (from, to) => paintRun(mask, from, to));
  return mask;
}

/** Checks that the bytes are one whole saved mask, of this version, and as they were written. */
function openEnvelope(bytes: Uint8Array): DataView {
  // By tag, since an array from another frame or worker is no instance of this realm's classes.
  if (!ArrayBuffer.isView(bytes) || bytes[Symbol.toStringTag] !== "Uint8Array") {
    throw new TypeError(complaint("bytes", bytes, "a Uint8Array; for an ArrayBuffer, pass new Uint8Array(buffer)"));
  }
  const { length } = bytes;
  if (MAGIC.some((byte, i) => i < length && bytes[i] !== byte)) {
    throw new TypeError('bytes is not a saved mask: it does not start with "HMSK". Pass what encodeMask returned.');
  }
  const version = bytes[AT.version];
  if (version > FORMAT_VERSION) {
    throw new RangeError(
      `The saved mask has format version ${version}, but this release reads up to version ${FORMAT_VERSION}. ` +
        "Update hitmask to read it.",
    );
  }
  const least = HEADER_SIZE + CHECKSUM_SIZE;
  if (length < least) refuseDamaged(`is cut short: it has ${length} of at least ${least} bytes`);

  const view = new DataView(bytes.buffer, bytes.byteOffset, length);
  const expected = view.getUint32(AT.length, true);
  if (length < expected) refuseDamaged(`is cut short: it has ${length} of its ${expected} bytes`);
  if (length > expected) refuseDamaged(`is too long: it has ${length} bytes, but its header says ${expected}`);
  const end = length - CHECKSUM_SIZE;
  if (crc32(bytes.subarray(0, end)) !== view.getUint32(end, true)) refuseDamaged("was altered: its checksum is wrong");
  if (version === 0) refuseInvalid("its format version is 0, and versions start at 1");
  return view;
}

function refuseDamaged(fault: string): never {
  throw new RangeError(`The saved mask ${fault}. Pass exactly the bytes that encodeMask returned.`);
}

/** The checksum is right, so the fault was there when the bytes were written. */
function refuseInvalid(fault: string): never {
  throw new RangeError(`The saved mask is not valid: ${fault}. Check the program that wrote it.`);
}

function checkBits(pixels: Uint8Array, width: number, height: number): void {
  const rowSize = rowSizeOf(width);
  if (pixels.length !== rowSize * height) {
    refuseInvalid(`it has ${pixels.length} bytes of pixels, where ${width}×${height} takes ${rowSize * height}`);
  }
  if (width % 8 === 0) return;
  for (let row = 0; row < height; row++) {
    if (pixels[(row + 1) * rowSize - 1] >> (width % 8) !== 0) refuseInvalid(`row ${row} has pixels beyond its width`);
  }
}

function copyBits(pixels: Uint8Array, { bits, stride, width, height }: Mask): void {
  const rowSize = rowSizeOf(width);
  for (let row = 0; row < height; row++) {
    for (let byte = 0; byte < rowSize; byte++) {
      bits[row * stride + (byte >> 2)] |= pixels[row * rowSize + byte] << (8 * (byte & 3));
    }
  }
}

/** Checks that the runs add up to `total` pixels, and gives each solid one to `visit`, if there is one. */
function readRuns(pixels: Uint8Array, total: number, visit?: (from: number, to: number) => void): void {
  let done = 0;
  let at = 0;
  for (let run = 0; at < pixels.length; run++) {
    const limit = Math.min(at + MAX_RUN_BYTES, pixels.length);
    let length = 0;
    let hasMore = true;
    for (let weight = 1; hasMore; weight *= 0x80, at++) {
      if (at === limit) refuseInvalid(`the length of run ${run} has no end`);
      length += (pixels[at] & 0x7f) * weight;
      hasMore = pixels[at] > 0x7f;
    }
    if (length === 0 && run > 0) refuseInvalid(`run ${run} has no pixels`);
    if (done + length > total) refuseInvalid(`its runs hold more than its ${total} pixels`);
    if (run % 2 === 1) visit?.(done, done + length);
    done += length;
  }
  if (done < total) refuseInvalid(`its runs hold ${done} of its ${total} pixels`);
}

function paintRun(mask: Mask, from: number, to: number): void {
  const { width } = mask;
  for (let row = Math.floor(from / width); row * width < to; row++) {
    paintSpan(mask, row, from - row * width, to - row * width, true);
  }
}
