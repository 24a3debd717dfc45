import { readFileSync } from "node:fs";
import { crc32 } from "node:zlib";
import { countPixels, createMask, decodeMask, encodeMask, fillRect, maskToText } from "hitmask/core";
import { describe, expect, test } from "vitest";
import { anyGround } from "./support/pixels";
import { anyMask, chance, drawMask, forAllScenes, shape } from "./support/scenes";

const summary = (mask) => [mask.width, mask.height, mask.originX, mask.originY, countPixels(mask), maskToText(mask)];
const anySaved = (random) =>
  random.odds(0.5) ? anyMask(random) : anyGround(random, random.whole(0, 140), random.whole(0, 40));

/** A saved mask with a right length and checksum, whatever its other fields say. */
function forge({ version = 1, coding = 1, width = 1, height = 1, originX = 0, originY = 0, pixels = [1] }) {
  const bytes = Buffer.concat([Buffer.from("HMSK"), Buffer.alloc(26), Buffer.from(pixels), Buffer.alloc(4)]);
  bytes.set([version, coding], 4);
  bytes.writeUInt16LE(width, 6);
  bytes.writeUInt16LE(height, 8);
  bytes.writeDoubleLE(originX, 10);
  bytes.writeDoubleLE(originY, 18);
  return sealed(bytes);
}

function sealed(bytes) {
  bytes.writeUInt32LE(bytes.length, 26);
  bytes.writeUInt32LE(crc32(bytes.subarray(0, -4)), bytes.length - 4);
  return bytes;
}

// Games hold files like these, so the files must never be written anew.
describe.each([
  ["version-1-bits.mask", shape("#.#.#.#.#./.##..##..#/#########.", { originX: 0.25, originY: 1 })],
  ["version-1-runs.mask", drawMask(200, 6, (x, y) => y === 0 || x + 40 * y > 250, { originX: -0.1, originY: 1 / 3 })],
])("%s", (name, mask) => {
  const file = readFileSync(new URL(`fixtures/${name}`, import.meta.url));

  test("is read as the mask that was saved", () => {
    expect(summary(decodeMask(file))).toEqual(summary(mask));
  });

  test("is what that mask is saved as", () => {
    expect(encodeMask(mask)).toEqual(new Uint8Array(file));
  });
});

test("a mask comes back the same, also from the middle of a larger buffer, in at most a bit a pixel", () => {
  forAllScenes(300, (random) => {
    const mask = anySaved(random);
    const bytes = encodeMask(mask);
    const decoded = decodeMask(Uint8Array.of(9, ...bytes, 9).subarray(1, -1));
    expect([summary(decoded), decoded.version]).toEqual([summary(mask), 0]);
    expect(bytes.length).toBeLessThanOrEqual(34 + Math.ceil(mask.width / 8) * mask.height);
  });
});

test("the largest mask takes a few bytes when it is plain", () => {
  const mask = createMask(16_384, 16_384);
  expect(encodeMask(mask)).toHaveLength(39);
  fillRect(mask, { x: 0, y: 16_000, width: 16_384, height: 384 }, true);
  expect(countPixels(decodeMask(encodeMask(mask)))).toBe(16_384 * 384);
});

const LARGEST = { width: 16_384, height: 16_384 };
const ALL_EMPTY = [0x80, 0x80, 0x80, 0x80, 1];
const good = forge({ ...LARGEST, pixels: ALL_EMPTY });

test.each([
  [/must be a Uint8Array/, good.buffer],
  [/is not a saved mask/, Buffer.from("GIF89a")],
  [/is cut short: it has 0 of at least 34 bytes/, new Uint8Array(0)],
  [/is cut short: it has 38 of its 39 bytes/, good.subarray(0, -1)],
  [/is too long: it has 40 bytes/, Uint8Array.of(...good, 0)],
  [/was altered/, Uint8Array.from(good).with(10, 1)],
  [/format version 2, .* Update hitmask/, forge({ version: 2 }).subarray(0, 5)],
  [/format version is 0/, forge({ version: 0 })],
  [/coding is 2/, forge({ ...LARGEST, coding: 2 })],
  [/is 65535×65535, over 16384 a side/, forge({ width: 65_535, height: 65_535 })],
  [/origin is \(0, NaN\)/, forge({ ...LARGEST, pixels: ALL_EMPTY, originY: Number.NaN })],
  [/has 1 bytes of pixels/, forge({ ...LARGEST, coding: 0 })],
  [/row 1 has pixels beyond its width/, forge({ coding: 0, width: 3, height: 2, pixels: [7, 8] })],
  [/runs hold 1 of its 268435456 pixels/, forge(LARGEST)],
  [/runs hold more than/, forge({ ...LARGEST, pixels: [...ALL_EMPTY, 1] })],
  [/run 1 has no pixels/, forge({ ...LARGEST, pixels: [...ALL_EMPTY, 0] })],
  [/run 0 has no end/, forge({ ...LARGEST, pixels: [0x80] })],
  [/run 0 has no end/, forge({ ...LARGEST, pixels: [0x80, ...ALL_EMPTY] })],
])("bad bytes are refused with no large allocation: %s", (message, bytes) => {
  const before = process.memoryUsage().arrayBuffers;
  expect(() => decodeMask(bytes)).toThrow(message);
  expect(process.memoryUsage().arrayBuffers - before).toBeLessThan(1e6);
});

test("every cut and every flipped bit is refused", () => {
  for (const bytes of [encodeMask(anyMask(chance(1))), encodeMask(drawMask(90, 9, (x, y) => x > 9 * y))]) {
    for (let at = 0; at < bytes.length; at++) {
      expect(() => decodeMask(bytes.subarray(0, at))).toThrow(/cut short/);
      for (let bit = 1; bit < 256; bit *= 2) {
        expect(() => decodeMask(bytes.with(at, bytes[at] ^ bit))).toThrow(/saved mask/);
      }
    }
  }
});

describe("fuzzing", () => {
  /** Overwrites, inserts and deletes a few bytes. */
  function mangle(random, bytes) {
    const list = [...bytes];
    for (let changes = random.whole(1, 3); changes > 0; changes--) {
      const added = Array.from({ length: random.pick([0, 1, 1, 1, 4]) }, () =>
        random.pick([0, 128, random.whole(0, 255)]),
      );
      list.splice(random.whole(0, list.length), random.pick([added.length, added.length, 0, 1]), ...added);
    }
    return Buffer.from(list);
  }

  /** The mask, or null after one of decodeMask's own errors. */
  function tryDecoding(bytes) {
    try {
      return decodeMask(bytes);
    } catch (error) {
      if (!/saved mask/.test(error.message)) throw error;
      return null;
    }
  }

  test("damaged bytes give the same mask or an error", () => {
    forAllScenes(200, (random) => {
      const bytes = encodeMask(anySaved(random));
      for (let i = 0; i < 50; i++) {
        const decoded = tryDecoding(mangle(random, bytes));
        expect(decoded && encodeMask(decoded)).toEqual(decoded && bytes);
      }
    });
  });

  test("damaged bytes under a right checksum give a sound mask or an error", () => {
    forAllScenes(200, (random) => {
      const bytes = encodeMask(anySaved(random));
      for (let i = 0; i < 20; i++) {
        const mangled = mangle(random, bytes);
        const decoded = tryDecoding(mangled.length < 34 ? mangled : sealed(mangled));
        if (decoded !== null) expect(countPixels(decoded)).toBe(maskToText(decoded).split("#").length - 1);
      }
    });
  });
});
