// Compares the pixels that a renderer drew with those whose centres its collider holds.

import { containsPoint, type Placed } from "hitmask/core";
import { createCanvasStage } from "./canvas-stage";
import { type Shot, SIDE } from "./stage";
import { openEngine } from "./stages";

/** Pixels that are drawn or solid, and those of them that are only one of the two. */
interface Tally {
  covered: number;
  wrong: number;
}

interface Comparison {
  all: Tally;
  awayFromEdges: Tally;
}

export async function compareWithRenderer(renderer: string, url: string, shots: Shot[]): Promise<Comparison[]> {
  const stage = await (renderer === "Canvas 2D" ? createCanvasStage(url) : openEngine(renderer, url));
  return shots.map((shot) => compare(stage.draw(shot), stage.canvas));
}

/** Twice round an animation: the frame at each tick, and how a sprite space's collider agrees with the picture. */
export async function playAnimation(engine: string, url: string, frames: string[], shot: Shot): Promise<object[]> {
  const stage = await openEngine(engine, url);
  const sprites = stage.adapter.createSpriteSpace();
  const sprite = stage.animated(frames, shot);
  sprites.add(sprite);
  return [...frames, ...frames].map(() => {
    stage.tick();
    sprites.step();
    const placed = sprites.space.placed(sprites.idOf(sprite) as number) as Placed;
    return { frame: stage.frameOf(sprite), ...compare(placed, stage.canvas) };
  });
}

const copy = new OffscreenCanvas(SIDE, SIDE).getContext("2d", { willReadFrequently: true });

export function compare(placed: Placed, canvas: HTMLCanvasElement): Comparison {
  return compareSolid((x, y) => containsPoint(placed, x, y), canvas);
}

export function compareSolid(isSolidAt: (x: number, y: number) => boolean, canvas: HTMLCanvasElement): Comparison {
  if (!copy) throw new Error("There is no 2D canvas.");
  copy.reset();
  copy.drawImage(canvas, 0, 0);
  return tally(copy.getImageData(0, 0, SIDE, SIDE), isSolidAt);
}

/** Points across a pixel, from side to side. It is away from the edges when the collider says the same of them all. */
const ACROSS = [0, 0.2, 0.4, 0.6, 0.8, 1];

function tally({ data }: ImageData, isSolidAt: (x: number, y: number) => boolean): Comparison {
  const all = { covered: 0, wrong: 0 };
  const awayFromEdges = { covered: 0, wrong: 0 };
  for (let y = 0; y < SIDE; y++) {
    for (let x = 0; x < SIDE; x++) {
      const isDrawn = data[4 * (y * SIDE + x) + 3] > 127;
      const isSolid = isSolidAt(x + 0.5, y + 0.5);
      if (!isDrawn && !isSolid) continue;
      const isAway = ACROSS.every((dy) => ACROSS.every((dx) => isSolidAt(x + dx, y + dy) === isSolid));
      for (const count of isAway ? [all, awayFromEdges] : [all]) {
        count.covered++;
        if (isDrawn !== isSolid) count.wrong++;
      }
    }
  }
  return { all, awayFromEdges };
}
