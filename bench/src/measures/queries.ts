// Questions about two masks. Times are nanoseconds a call.

import {
  bounds,
  boundsOverlap,
  createHit,
  type Mask,
  overlaps,
  type Placed,
  type Pose,
  place,
  raycast,
} from "hitmask/core";
import { createRandom } from "../../../packages/demo/src/random";
import { byteLoopOverlaps, type Couple, coupleOf, tutorialOverlaps } from "../peers/loops";
import { type Art, drawMask } from "../scenes";
import { expectCount, type Figures, race } from "../timing";

const random = createRandom(4);
const pick = <T>(items: readonly T[]): T => items[Math.floor(random(0, items.length))];

/** Draws pairs until this many have boxes that meet. */
function boxMeeting(count: number, draw: () => Placed): Couple[] {
  const couples: Couple[] = [];
  while (couples.length < count) {
    const [a, b] = [draw(), draw()];
    if (boundsOverlap(a, b)) couples.push(coupleOf(a, b));
  }
  return couples;
}

/** Sprites at any angle, in pairs whose boxes meet. */
export function turnedCouples({ sheet, frames }: Art, count: number): Couple[] {
  const pose = (): Pose => ({ x: random(0, 1000), y: random(0, 1000), rotation: random(0, 2 * Math.PI) });
  return boxMeeting(count, () => place(sheet.frames[pick(frames)], pose()));
}

// Each of these has a loop of its own, so that neither pays for a call site that has seen the other.
function countOverlaps(couples: readonly Couple[]): number {
  let hits = 0;
  for (let i = 0; i < couples.length; i++) hits += +overlaps(couples[i].a, couples[i].b);
  return hits;
}

function countBy(test: (couple: Couple) => boolean, couples: readonly Couple[]): number {
  let hits = 0;
  for (let i = 0; i < couples.length; i++) hits += +test(couples[i]);
  return hits;
}

/** `overlaps` against a loop, which may be wrong about this share of the hits. */
function against(
  loop: (couple: Couple) => boolean,
  couples: readonly Couple[],
  share: number,
  rounds: number,
): Figures {
  const hits = countOverlaps(couples);
  const times = race({
    rounds,
    contestants: {
      overlaps: () => expectCount("Hits of overlaps", countOverlaps(couples), hits),
      loop: () => expectCount("Hits of the loop", countBy(loop, couples), hits, share),
    },
  });
  const scale = 1e6 / couples.length;
  return {
    overlaps: times.overlaps * scale,
    loop: times.loop * scale,
    missed: 1 - countBy(loop, couples) / (hits || 1),
  };
}

export function measureTurned(art: Art): Figures {
  return against(tutorialOverlaps, turnedCouples(art, 5000), 0.1, 20);
}

/** The art is shrunk to 16×16. */
export function measureAligned({ sheet, frames }: Art): Figures {
  const small = frames.map((frame) => {
    const { width, height } = sheet.frames[frame];
    const { alphas } = coupleOf(place(sheet.frames[frame]), place(sheet.frames[frame])).pictureA;
    const step = Math.max(width, height) / 16;
    const alphaAt = (x: number, y: number): number =>
      x >= 0 && x < width ? alphas[Math.floor(y) * width + Math.floor(x)] : 0;
    return drawMask(16, 16, (x, y) => alphaAt(width / 2 + (x - 7.5) * step, height / 2 + (y - 7.5) * step) > 0);
  });
  const whole = (): number => Math.floor(random(0, 64));
  const couples: Couple[] = [];
  while (couples.length < 5000) {
    const [a, b] = [0, 1].map(() => place(pick(small), { x: whole(), y: whole() }));
    if (Math.abs(a.x - b.x) < 16 && Math.abs(a.y - b.y) < 16) couples.push(coupleOf(a, b));
  }
  return against(byteLoopOverlaps, couples, 0, 200);
}

const ring = (x: number, y: number): number => Math.hypot(x - 63.5, y - 63.5) % 6;
const square = (isSolid: (x: number, y: number) => boolean): Mask => drawMask(128, 128, isSolid);

/** Pairs of 128×128 that interleave all over and never touch. None lies on the other's grid, which would be easy. */
export const WORST_PAIRS = {
  checkerboards(rotation: number): Couple {
    const board = square((x, y) => (x + y) % 2 === 0);
    return coupleOf(place(board, { rotation }), place(board, { rotation: rotation + Math.PI / 2 }));
  },
  hatching(rotation: number): Couple {
    const [diagonal, level] = [square((x, y) => (x + y + 1) % 6 === 2), square((_, y) => y % 4 === 2)];
    return coupleOf(
      place(diagonal, { rotation }),
      place(level, { rotation: rotation - Math.PI / 4, scale: 6 / Math.SQRT2 / 4 }),
    );
  },
  rings(rotation: number): Couple {
    const [inner, outer] = [square((x, y) => ring(x, y) < 1.4), square((x, y) => ring(x, y) >= 3 && ring(x, y) < 4.4)];
    return coupleOf(place(inner, { rotation }), place(outer, { rotation: 2.3 * rotation }));
  },
};

export function measureWorst(draw: (rotation: number) => Couple): Figures {
  const couples = Array.from({ length: 20 }, () => draw(random(0.1, 6)));
  expectCount("Hits among pairs that never touch", countOverlaps(couples), 0);
  return against(tutorialOverlaps, couples, 0, 60);
}

/** On turned pairs whose boxes meet. A ray runs 200 pixels, through a point of the second one's box. */
export function measureRaycast(art: Art): Figures {
  const couples = turnedCouples(art, 4000);
  const casts = couples.map(({ b }) => {
    const angle = random(0, 2 * Math.PI);
    const [dx, dy] = [200 * Math.cos(angle), 200 * Math.sin(angle)];
    const { x, y, width, height } = bounds(b);
    return { ray: { x: x + random(0, width) - dx / 2, y: y + random(0, height) - dy / 2, dx, dy }, target: b };
  });
  const hit = createHit();
  const times = race({
    rounds: 16,
    contestants: {
      overlaps: () => countOverlaps(couples),
      raycast: () => casts.filter(({ ray, target }) => raycast(ray, target, hit)),
    },
  });
  return { overlaps: (1e6 * times.overlaps) / couples.length, raycast: (1e6 * times.raycast) / couples.length };
}
