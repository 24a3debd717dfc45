// Compares the pixels that a renderer drew with those whose centres its collider holds.

import { loadSheet } from "hitmask/assets";
import { containsPoint, type Placed } from "hitmask/core";
import { createCanvasStage } from "./canvas-stage";
import { createPhaserStage } from "./phaser-stage";
import { type Art, type Shot, SIDE, type Stage } from "./stage";

const STAGES: Record<string, (art: Art) => Promise<Stage>> = {
  "Canvas 2D": createCanvasStage,
  "PixiJS 8": async (art) => (await import("./pixi-stage")).createPixiStage(art),
  "Phaser 3": async (art) => createPhaserStage((await import("phaser3")).default, art),
  "Phaser 4": async (art) => createPhaserStage((await import("phaser")).default, art),
};

/** Pixels that are drawn or solid, and those of them that are only one of the two. */
interface Tally {
  covered: number;
  wrong: number;
}

export async function compareWithRenderer(renderer: string, url: string, shots: Shot[]): Promise<object[]> {
  const atlasUrl = `${url}sheet.json`;
  const stage = await STAGES[renderer]({
    atlasUrl,
    imageUrl: `${url}sheet.png`,
    sheet: await loadSheet({ atlas: atlasUrl }),
  });
  const copy = new OffscreenCanvas(SIDE, SIDE).getContext("2d", { willReadFrequently: true });
  if (!copy) throw new Error("There is no 2D canvas.");
  return shots.map((shot) => {
    const placed = stage.draw(shot);
    copy.reset();
    copy.drawImage(stage.canvas, 0, 0);
    return tally(copy.getImageData(0, 0, SIDE, SIDE), placed);
  });
}

/** Points across a pixel, from side to side. It is away from the edges when the collider says the same of them all. */
const ACROSS = [0, 0.2, 0.4, 0.6, 0.8, 1];

function tally({ data }: ImageData, placed: Placed): { all: Tally; awayFromEdges: Tally } {
  const all = { covered: 0, wrong: 0 };
  const awayFromEdges = { covered: 0, wrong: 0 };
  for (let y = 0; y < SIDE; y++) {
    for (let x = 0; x < SIDE; x++) {
      const isDrawn = data[4 * (y * SIDE + x) + 3] > 127;
      const isSolid = containsPoint(placed, x + 0.5, y + 0.5);
      if (!isDrawn && !isSolid) continue;
      const isAway = ACROSS.every((dy) => ACROSS.every((dx) => containsPoint(placed, x + dx, y + dy) === isSolid));
      for (const count of isAway ? [all, awayFromEdges] : [all]) {
        count.covered++;
        if (isDrawn !== isSolid) count.wrong++;
      }
    }
  }
  return { all, awayFromEdges };
}
