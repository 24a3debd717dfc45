import { loadTileLayer } from "hitmask/assets";
import { expect, test } from "vitest";
import { mapOf, pixelsOf, solidPixels, ZSTD } from "./support/maps";

async function load(bytes, size = { width: 8, height: 4 }) {
  const layer = { encoding: "base64", compression: "zstd", data: Buffer.from(bytes).toString("base64"), ...size };
  const map = mapOf(layer, { tilewidth: 1, tileheight: 1 });
  return solidPixels(await loadTileLayer({ map, layer: "Ground", solid: "cells" }));
}

const byTiled = Buffer.from(ZSTD.data, "base64");
/** The same cells from the zstd command, which adds a checksum. */
const withChecksum = Buffer.from("KLUv/SSAvQAAKAEAAQEBBwAzQQDdgcRDEQZA7NxrAyy1rXyl", "base64");

const MAGIC = [0x28, 0xb5, 0x2f, 0xfd];
/** 128 KiB of ones, in four bytes. */
const RUN = [0x02, 0x00, 0x10, 1];
/** A last block of 98,047 matches, each 64 KiB long. */
const MATCHES = [0x4d, 0, 0, 0, 0xff, 0xff, 0xff, 0x54, 0, 0, 52, 1];

test("a layer that Tiled compressed loads, and so does one with a checksum", async () => {
  for (const bytes of [byTiled, withChecksum]) expect(await load(bytes)).toEqual(pixelsOf(ZSTD.picture));
});

test.each([
  ["is cut short", byTiled.subarray(0, -3)],
  ["is something else", Buffer.from("not compressed at all")],
  ["holds the layer twice", [...byTiled, ...byTiled]],
  ["claims 2 GiB", [...MAGIC, 0xa0, 0, 0, 0, 0x7f, 1, 0, 0]],
  ["unpacks to 12 GiB", [...MAGIC, 0, 0x38, ...Array(100_000).fill(RUN).flat(), 1, 0, 0]],
  ["repeats itself for 6 GiB", [...MAGIC, 0, 0x38, ...MATCHES]],
])("data that %s is refused, and the next layer still loads", async (_, bytes) => {
  await expect(load(bytes)).rejects.toThrow('Layer "Ground" has broken zstd data (it is damaged, or unpacks to more');
  expect(await load(byTiled)).toEqual(pixelsOf(ZSTD.picture));
});

test("data of another size than its layer is refused", async () => {
  await expect(load(byTiled, { width: 8, height: 5 })).rejects.toThrow("has 32 cells, but must have 8×5");
  await expect(load(byTiled, { width: 31, height: 1 })).rejects.toThrow("more cells than the layer has");
});

test("under a checksum, no flipped bit gives a wrong layer", async () => {
  for (let bit = 0; bit < 8 * withChecksum.length; bit++) {
    const damaged = withChecksum.map((byte, at) => (at === bit >> 3 ? byte ^ (1 << (bit & 7)) : byte));
    const outcome = await load(damaged).catch(({ message }) => message);
    expect(outcome).toEqual(Array.isArray(outcome) ? pixelsOf(ZSTD.picture) : expect.stringContaining("broken zstd"));
  }
});
