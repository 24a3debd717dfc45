// 200 walkers who go to and fro, on `move` and on Rapier's character controller.

import RAPIER from "@dimforge/rapier2d-compat";
import { createSpace, type Mask, type Point, place } from "hitmask/core";
import { pictureOf } from "../peers/loops";
import { rapierStride, type Stride } from "../peers/rapier-walkers";
import { drawMask } from "../scenes";
import { expectCount, type Figures, race } from "../timing";

/** Tiles of 16 pixels with a step of 4 after every four; one mask with slopes of up to 35°; and that with scaled art. */
export type WalkerScene = "tiles" | "hill" | "scaled";

const WALKERS = 200;
const WIDTH = 4096;
const FRAMES_PER_ROUND = 20;
/** Frames after which every walker turns round. */
const LEG = 60;
const GRAVITY = 0.5;
const FOOTING = { stepHeight: 5, snapDistance: 6 };

/** A mask, placed by its middle. */
interface Piece extends Point {
  mask: Mask;
  scale: number;
}

const tileTop = (x: number): number => 128 - 4 * Math.abs((Math.floor(x / 64) % 8) - 4);
const hillTop = (x: number): number => 128 + 40 * Math.sin(x / 100) + 9 * Math.sin(x / 30);

/** Microseconds a move. `rapier` has its cheapest shapes, and `rapierPixels` the same pixels as boxes. */
export async function measureWalkers(scene: WalkerScene, rounds = 30): Promise<Figures> {
  await RAPIER.init();
  const isTiled = scene === "tiles";
  const level = isTiled ? drawTiles() : [drawHill()];
  const body = drawWalker(scene === "scaled");
  const cheapLevel = isTiled ? level.flatMap(boxesOf) : [hillLine()];
  const cheapBody = isTiled ? new RAPIER.Capsule(4, 8) : new RAPIER.Cuboid(8, 12);
  const topAt = isTiled ? tileTop : hillTop;
  const crowds = {
    hitmask: new Crowd(topAt, hitmaskStride(level, body)),
    rapier: new Crowd(topAt, rapierStride(cheapLevel, cheapBody, FOOTING)),
    rapierPixels: new Crowd(topAt, rapierStride(level.flatMap(boxesOf), shapeOf(body), FOOTING)),
  };
  const times = race({
    rounds,
    contestants: {
      hitmask: () => crowds.hitmask.walk(),
      rapier: () => crowds.rapier.walk(),
      rapierPixels: () => crowds.rapierPixels.walk(),
    },
  });
  crowds.hitmask.check("hitmask", 0.01);
  crowds.rapier.check("Rapier", 0.25);
  // On stairs of single pixels it loses some of its way, and a few walkers.
  crowds.rapierPixels.check("Rapier on pixels", 0.5);
  const perMove = 1000 / (WALKERS * FRAMES_PER_ROUND);
  return Object.fromEntries(Object.entries(times).map(([name, time]) => [name, time * perMove]));
}

class Crowd {
  private frame = 0;
  private asked = 0;
  private walked = 0;
  private readonly walkers: Array<Point & { speed: number; fall: number }>;

  constructor(
    private readonly topAt: (x: number) => number,
    private readonly stride: Stride,
  ) {
    this.walkers = Array.from({ length: WALKERS }, (_, i) => {
      const x = 250 + 18.03 * i;
      return { x, y: topAt(x) - 20, speed: (1 + ((i * 7) % 21) / 10) * (i % 2 === 0 ? 1 : -1), fall: 0 };
    });
  }

  walk(): void {
    for (let i = 0; i < FRAMES_PER_ROUND; i++) {
      const side = Math.floor(this.frame++ / LEG) % 2 === 0 ? 1 : -1;
      for (const walker of this.walkers) {
        const { x, speed } = walker;
        walker.fall += GRAVITY;
        if (this.stride(walker, side * speed, walker.fall)) walker.fall = 0;
        this.asked += Math.abs(speed);
        this.walked += Math.abs(walker.x - x);
      }
    }
  }

  /** They must have gone all but this share of the way that they were asked, and still be on the ground. */
  check(who: string, share: number): void {
    const standing = this.walkers.filter(({ x, y }) => Math.abs(y + 12 - this.topAt(x)) < 12);
    expectCount(`Pixels walked on ${who}`, this.walked, this.asked, share);
    expectCount(`Walkers on the ground of ${who}`, standing.length, WALKERS, share / 10);
  }
}

function hitmaskStride(level: readonly Piece[], body: Piece): Stride {
  const space = createSpace();
  for (const [id, piece] of level.entries()) space.set(id, place(piece.mask, piece));
  space.step();
  const ids = new Map<Point, number>();
  const motion = { dx: 0, dy: 0 };
  return (walker, dx, dy) => {
    let id = ids.get(walker);
    if (id === undefined) {
      id = level.length + ids.size;
      ids.set(walker, id);
      space.set(id, place(body.mask, { x: walker.x, y: walker.y, scale: body.scale }), { layer: 2, collidesWith: 1 });
    }
    motion.dx = dx;
    motion.dy = dy;
    const moved = space.move(id, motion, FOOTING);
    walker.x += moved.dx;
    walker.y += moved.dy;
    return moved.grounded;
  };
}

function drawTiles(): Piece[] {
  const mask = drawMask(16, 16, () => true);
  return Array.from({ length: WIDTH / 16 }, (_, i) => ({ mask, x: 16 * i + 8, y: tileTop(16 * i) + 8, scale: 1 }));
}

function drawHill(): Piece {
  return { mask: drawMask(WIDTH, 256, (x, y) => y + 0.5 > hillTop(x + 0.5)), x: WIDTH / 2, y: 128, scale: 1 };
}

/** 16 by 24 in the world: a box, or an oval that is drawn at 53 by 80. */
function drawWalker(isScaled: boolean): Piece {
  const isInOval = (x: number, y: number): boolean => Math.hypot((x - 26) / 26.5, (y - 39.5) / 40) <= 1;
  return {
    mask: isScaled ? drawMask(53, 80, isInOval) : drawMask(16, 24, () => true),
    x: 0,
    y: 0,
    scale: isScaled ? 0.3 : 1,
  };
}

function hillLine(): RAPIER.ColliderDesc {
  const points = Array.from({ length: WIDTH / 8 + 1 }, (_, i) => [8 * i, hillTop(8 * i)]);
  return RAPIER.ColliderDesc.polyline(Float32Array.from(points.flat()));
}

/** A box for each stretch of equal columns. Every column of these masks has one run of solid pixels. */
function boxesOf({ mask, x, y, scale }: Piece): RAPIER.ColliderDesc[] {
  const { width, height, alphas } = pictureOf(mask);
  const runs = Array.from({ length: width }, (_, column) => {
    const solid = Array.from({ length: height }, (_, row) => alphas[row * width + column] > 0);
    return { top: solid.indexOf(true), bottom: solid.lastIndexOf(true) + 1 };
  });
  const boxes: RAPIER.ColliderDesc[] = [];
  for (let left = 0, right = 0; left < width; left = right) {
    const { top, bottom } = runs[left];
    while (runs[right]?.top === top && runs[right].bottom === bottom) right++;
    const box = RAPIER.ColliderDesc.cuboid((scale * (right - left)) / 2, (scale * (bottom - top)) / 2);
    boxes.push(box.setTranslation(x + (scale * (left + right - width)) / 2, y + (scale * (top + bottom - height)) / 2));
  }
  return boxes;
}

function shapeOf(piece: Piece): RAPIER.Shape {
  const boxes = boxesOf(piece);
  if (boxes.length === 1) return boxes[0].shape;
  return new RAPIER.Compound(
    boxes.map(({ shape }) => shape),
    boxes.map(({ translation }) => translation),
    boxes.map(() => 0),
  );
}
