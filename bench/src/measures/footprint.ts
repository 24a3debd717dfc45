// What the library costs besides a step's time: garbage, memory, time to get ready, and bytes to download.

import { getHeapStatistics } from "node:v8";
import { gzipSync } from "node:zlib";
import { cloneMask, type Mask, overlapArea, overlaps, place, sheetFromRegions } from "hitmask/core";
import { PNG } from "pngjs";
import { createRandom } from "../../../packages/demo/src/random";
import { bundle } from "../bundle";
import { memoryInUse } from "../memory";
import { type Art, drawMask, swarmOf } from "../scenes";
import { type Figures, median, race } from "../timing";

/** Bytes by which the heap grows in a steady step of swarm(10,000), less those that asking takes. */
export function measureGarbage(art: Art): Figures {
  const { world, collisions, move } = swarmOf(art, 10_000);
  const growthIn = (run: () => unknown): number => {
    const before = getHeapStatistics().used_heap_size;
    run();
    return getHeapStatistics().used_heap_size - before;
  };
  const growths = Array.from({ length: 500 }, () => {
    move();
    return growthIn(() => collisions.step(world)) - growthIn(() => 0);
  });
  return { bytes: median(growths.slice(250)) };
}

/** Builds what `overlaps` and a step need of each mask. */
function query(masks: readonly Mask[]): readonly Mask[] {
  for (const mask of masks) overlaps(place(mask), place(mask, { rotation: 1 }));
  return masks;
}

/** Builds all of each mask's search data. Laid on itself, it is met in every chunk. */
function queryInFull(masks: readonly Mask[]): readonly Mask[] {
  for (const mask of masks) overlapArea(place(mask), place(mask));
  return masks;
}

/** Bytes a pixel, of objects and arrays alike, over many copies. */
function bytesPerPixel(masks: readonly Mask[], ask: typeof query): number {
  const copy = (): readonly Mask[] => ask(masks.map((mask) => cloneMask(mask)));
  const copies = [copy(), copy()];
  const before = memoryInUse();
  for (let i = 0; i < 20; i++) copies.push(copy());
  const bytes = (memoryInUse() - before) / (copies.length - 2);
  return bytes / masks.reduce((pixels, { width, height }) => pixels + width * height, 0);
}

export function measureMaskMemory({ sheet }: Art): Figures {
  const random = createRandom(5);
  const noise = [64, 64, 128, 256, 512].map((side) => drawMask(side, side, () => random(0, 1) < 0.5));
  return {
    sheet: bytesPerPixel(sheet.frames, query),
    noise: bytesPerPixel(noise, query),
    sheetInFull: bytesPerPixel(sheet.frames, queryInFull),
    noiseInFull: bytesPerPixel(noise, queryInFull),
  };
}

/** Bytes a sprite that the first steps of a swarm take, on top of bitECS's own and the components. */
export function stepMemoryOf({ world, collisions, entities, move }: ReturnType<typeof swarmOf>): number {
  const before = memoryInUse();
  for (let steps = 0; steps < 3; steps++) {
    move();
    collisions.step(world);
  }
  return (memoryInUse() - before) / entities.length;
}

/** From decoded pixels to masks that have been queried, against decoding the PNG. */
export function measureReady({ sheet }: Art, png: Buffer): Figures {
  const image = PNG.sync.read(png);
  const regions = sheet.regions.filter(({ page }) => page === 0);
  return race({
    rounds: 10,
    contestants: { ready: () => query(sheetFromRegions(image, regions).frames), decode: () => PNG.sync.read(png) },
  });
}

/** Kilobytes, minified and gzipped. */
export function measureSize(): Figures {
  const sizeOf = (code: string): number => gzipSync(bundle(code, ["bitecs"])).length / 1000;
  return {
    least: sizeOf('export { maskFromImage, overlaps, place } from "hitmask/core";'),
    detection: sizeOf(
      'export { createMaskStore, sheetFromGrid } from "hitmask/core"; export { createDetectionSystem } from "hitmask/ecs";',
    ),
    system: sizeOf('export { createMaskStore, sheetFromGrid } from "hitmask/core"; export * from "hitmask/ecs";'),
    space: sizeOf('export { createSpace, place, sheetFromGrid } from "hitmask/core";'),
    pixiOverlap: sizeOf('export { spritesOverlap } from "hitmask/pixi";'),
    pixi: sizeOf('export * from "hitmask/pixi";'),
    phaser: sizeOf('export * from "hitmask/phaser";'),
    canvas: sizeOf('export * from "hitmask/canvas";'),
    assets: sizeOf('export * from "hitmask/assets";'),
    all: sizeOf('export * from "hitmask/core"; export * from "hitmask/ecs";'),
  };
}
