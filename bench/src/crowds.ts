// The crowds that `separate` is timed on. Each is told once, and is played by hitmask and by Rapier alike.

import { boxMask, cloneMask, type Mask, type Motion, type Point, place, type Rect, rasterizeMask } from "hitmask/core";
import { createRandom } from "../../packages/demo/src/random";
import { type Art, drawMask } from "./scenes";

export interface Body extends Point, Motion {
  rotation: number;
  spin: number;
  /** Among the crowd's masks. */
  frame: number;
}

export interface Crowd {
  masks: Mask[];
  bodies: Body[];
  blocks: Rect[];
  /** A mask with its top left corner at (0, 0). */
  ground?: Mask;
  isBouncy: boolean;
  /** Steps before it is timed. */
  settling: number;
  /** Sets a body's velocity for the next step. Its dx and dy are those that it had after the last. */
  steer(body: Body): void;
  /** Its frame at a step, if it is animated. */
  frameAt?(index: number, step: number): number;
  hasEscaped(body: Body): boolean;
}

/** A copy of a mask at scale 1 whose longer side has this many pixels. */
export function resized(mask: Mask, side: number): Mask {
  const scale = side / Math.max(mask.width, mask.height);
  return cloneMask(rasterizeMask(place(mask, { scale })).mask, { originX: 0.5, originY: 0.5 });
}

const still = { dx: 0, dy: 0, rotation: 0, spin: 0 };

/** 2,000 walkers press at 1 pixel a step on a pen of 160 with walls of 2, among 12 blocks. Each frame lasts 8 steps. */
export function hordeOf(walk: readonly Mask[]): Crowd {
  const random = createRandom(11);
  const blocks: Rect[] = [-80, 78].flatMap((at) => [
    { x: at, y: -80, width: 2, height: 160 },
    { x: -80, y: at, width: 160, height: 2 },
  ]);
  for (let i = 0; i < 12; i++) {
    const radius = i % 2 === 0 ? 260 : 460;
    const angle = (i * Math.PI) / 6;
    blocks.push({ x: radius * Math.cos(angle) - 32, y: radius * Math.sin(angle) - 32, width: 64, height: 64 });
  }
  const spots = Array.from({ length: 60 * 60 }, (_, i) => ({
    x: 36 * ((i % 60) - 29.5),
    y: 36 * (Math.floor(i / 60) - 29.5),
  }));
  const isFree = ({ x, y }: Point): boolean =>
    Math.max(Math.abs(x), Math.abs(y)) > 100 &&
    blocks.every((block) => Math.max(Math.abs(x - block.x - 32), Math.abs(y - block.y - 32)) > 52);
  const frameAt = (index: number, step: number): number => ((5 * index + step) >> 3) % walk.length;
  return {
    masks: walk.map((mask) => resized(mask, 32)),
    bodies: spots
      .filter(isFree)
      .sort((p, q) => Math.hypot(p.x, p.y) - Math.hypot(q.x, q.y))
      .slice(0, 2000)
      .map(({ x, y }, index) => ({ ...still, x: x + random(-2, 2), y: y + random(-2, 2), frame: frameAt(index, 0) })),
    blocks,
    isBouncy: false,
    settling: 600,
    steer(body) {
      const distance = Math.hypot(body.x, body.y);
      body.dx = -body.x / distance;
      body.dy = -body.y / distance;
    },
    frameAt,
    hasEscaped: ({ x, y }) => Math.max(Math.abs(x), Math.abs(y)) < 80,
  };
}

/** 300 stones and crates fall at 0.25 pixels a step, each step, on hills between walls of 2. */
export function pileOf(stones: readonly Mask[]): Crowd {
  const random = createRandom(12);
  const masks = [...stones.flatMap((mask) => [resized(mask, 18), resized(mask, 28)]), boxMask(18, 18), boxMask(24, 24)];
  const groundAt = (x: number): number => 24 + 14 * Math.sin(x / 45) + 9 * Math.sin(x / 17);
  return {
    masks,
    bodies: Array.from({ length: 300 }, (_, index) => ({
      ...still,
      x: 24 + 40 * (index % 20) + random(-4, 4),
      y: -30 - 40 * Math.floor(index / 20),
      frame: Math.floor(random(0, masks.length)),
    })),
    blocks: [0, 806].map((x) => ({ x, y: -1000, width: 2, height: 1071 })),
    ground: cloneMask(
      drawMask(808, 71, (x, y) => y > groundAt(x)),
      { originX: 0, originY: 0 },
    ),
    isBouncy: false,
    settling: 600,
    steer(body) {
      body.dy += 0.25;
    },
    hasEscaped: ({ x, y }) => x < 1 || x > 807 || y > groundAt(x),
  };
}

/** The swarm, whose sprites bounce off each other and turn back at the sides of its square. */
export function rocksOf({ sheet, frames }: Art, count: number): Crowd {
  const random = createRandom(13);
  const side = 120 * Math.sqrt(count);
  return {
    masks: frames.map((frame) => sheet.frames[frame]),
    bodies: Array.from({ length: count }, (_, index) => ({
      x: random(0, side),
      y: random(0, side),
      dx: random(-3, 3),
      dy: random(-3, 3),
      rotation: random(0, 2 * Math.PI),
      spin: random(-0.05, 0.05),
      frame: index % frames.length,
    })),
    blocks: [],
    isBouncy: true,
    settling: 100,
    steer(body) {
      if (body.x < 0 ? body.dx < 0 : body.x > side && body.dx > 0) body.dx = -body.dx;
      if (body.y < 0 ? body.dy < 0 : body.y > side && body.dy > 0) body.dy = -body.dy;
    },
    hasEscaped: () => false,
  };
}

/** One side's game of a crowd. Only `solve` is timed. */
export interface Player {
  readonly bodies: readonly Body[];
  move(step: number, isAnimated: boolean): void;
  solve(): void;
  read(): void;
}
