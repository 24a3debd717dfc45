import {
  bounds,
  boundsOverlap,
  contact,
  containsPoint,
  createMask,
  createMaskStore,
  createSpace,
  distance,
  fillCircle,
  fillRect,
  overlapArea,
  overlaps,
  Phase,
  place,
  placeWithMatrix,
  raycast,
  setPixel,
  stamp,
  sweep,
  toLocal,
  toWorld,
} from "hitmask/core";
import { expect, test } from "vitest";
import { createModel, rowsOf } from "./support/model";
import { gridOf, inBrush, inCircle, inRect, painted } from "./support/pixels";
import { firstMeeting, firstRayPoint, gapBetween, mustOverlap, sharedArea } from "./support/reference";
import { at, drawMask, forAllScenes, moved, pixel, shape } from "./support/scenes";

const { Begin, End } = Phase;

test("bounds do not go stale after an edit, though nothing moves", () => {
  const row = at("....");
  const space = createSpace();
  space.set(0, row);
  space.set(1, pixel(3, 0));
  expect(rowsOf(space.step())).toEqual([]);
  setPixel(row.mask, 3, 0, true);
  expect(rowsOf(space.step())).toEqual([[0, 1, Begin, 0]]);
  setPixel(row.mask, 3, 0, false);
  expect(rowsOf(space.step())).toEqual([[0, 1, End, 0]]);
});

test("a continuous collider flies through a hole that was just cut, and meets what was just built", () => {
  const wall = at("#/#/#", 10, 0);
  const space = createSpace();
  space.set(0, wall);
  space.set(1, pixel(0, 1), { continuous: true });
  space.step();
  setPixel(wall.mask, 0, 1, false);
  space.set(1, pixel(20, 1));
  expect(rowsOf(space.step())).toEqual([]);
  space.set(1, pixel(0, 1));
  setPixel(wall.mask, 0, 1, true);
  expect(rowsOf(space.step())).toEqual([[0, 1, Begin, 0]]);
});

test("a synced space sees a sheet that is edited, replaced and removed", () => {
  const masks = createMaskStore();
  const columns = { sheet: [masks.add(shape("#")), masks.add(shape("."))] };
  const space = createSpace();
  const after = (change) => {
    change();
    return [space.sync([0, 1], { masks, columns }).length, ...rowsOf(space.step())];
  };
  expect(after(() => {})).toEqual([0]);
  expect(after(() => setPixel(masks.get(1), 0, 0, true))).toEqual([0, [0, 1, Begin, 0]]);
  expect(after(() => masks.replace(1, shape(".#")))).toEqual([0, [0, 1, End, 0]]);
  expect(after(() => masks.replace(1, shape("#")))).toEqual([0, [0, 1, Begin, 0]]);
  expect(after(() => masks.remove(1))).toEqual([1, [0, 1, End, 2]]);
});

/**
 * A large mask and two small ones under five colliders, close to a corner where four chunks meet. Each mask has a twin,
 * which is never edited, but drawn anew from a grid that is edited the slow way.
 */
function createScene(random) {
  const sprite = () => drawMask(random.whole(1, 5), random.whole(1, 5), () => random.odds(0.6));
  const masks = [createMask(300, 70, { originX: 64 / 300, originY: 64 / 70 }), sprite(), sprite()];
  const twins = new Map();
  const redraw = (mask, grid) =>
    twins.set(
      mask,
      drawMask(mask.width, mask.height, (x, y) => grid[y][x], mask),
    );
  for (const mask of masks) redraw(mask, gridOf(mask));

  const anyPoint = () => ({ x: random.between(-6, 6), y: random.between(-6, 6) });
  const anyPose = () =>
    random.odds(0.4)
      ? { x: random.whole(-3, 3), y: random.whole(-3, 3) }
      : { ...anyPoint(), rotation: random.between(0, 7), scale: random.pick([1, 1.5]) };
  const placed = [0, 1, 1, 2, 2].map((index) => place(masks[index], anyPose()));
  const twinOf = ({ mask, matrix }) => placeWithMatrix(twins.get(mask), matrix);

  function edit() {
    const [target, brush] = [random.pick([placed[0], random.pick(placed)]), random.pick(placed)];
    const { mask } = target;
    const inside = toWorld(target, { x: random.between(0, mask.width), y: random.between(0, mask.height) });
    const { x, y } = toLocal(target, random.pick([anyPoint(), inside]));
    const rect = { x, y, width: random.between(0, 7), height: random.between(0, 7) };
    const circle = { x, y, radius: random.between(0, 4) };
    const solid = random.odds(0.65);
    const [holds, apply] = random.pick([
      [inRect({ x: Math.floor(x), y: Math.floor(y), width: 1, height: 1 }), () => setPixel(mask, x, y, solid)],
      [inRect(rect), () => fillRect(mask, rect, solid)],
      [inCircle(circle), () => fillCircle(mask, circle, solid)],
      [inBrush(target, twinOf(brush)), () => stamp(target, brush, solid)],
    ]);
    redraw(mask, painted(gridOf(twins.get(mask)), holds, solid));
    apply();
  }
  return { placed, twinOf, edit, anyPoint, anyPose };
}

/** Expects a first fraction no sooner than the one and no later than the other. Null is never. */
function expectBetween(hit, soonest, latest) {
  const fraction = hit?.fraction ?? 2;
  expect(fraction).toBeGreaterThanOrEqual((soonest ?? 2) - 1e-9);
  expect(fraction).toBeLessThanOrEqual((latest ?? 2) + 1e-9);
}

/** Each question about a pair and a ray, and what the slow reference asks of its answer. */
const PAIR_QUESTIONS = [
  [(a, b) => overlaps(a, b), (answer, a, b) => expect(answer).toBe(mustOverlap(a, b) ?? answer)],
  [(a, b) => boundsOverlap(a, b), (answer, a, b) => expect(answer || !mustOverlap(a, b)).toBe(true)],
  [(a, b) => overlapArea(a, b), (answer, a, b) => expect(answer).toBeCloseTo(sharedArea(a, b).area, 1)],
  [(a, b) => distance(a, b), (answer, a, b) => expect(answer).toBeCloseTo(gapBetween(a, b), 2)],
  [
    (a, b) => contact(a, b),
    (answer, a, b) => {
      expect(answer !== null).toBe(mustOverlap(a, b) ?? answer !== null);
      const freed = answer === null ? a : moved(a, answer.normalX * answer.depth, answer.normalY * answer.depth);
      expect(mustOverlap(freed, b)).not.toBe(true);
    },
  ],
  [
    (a, b, ray) => sweep(a, ray, b),
    (answer, a, b, ray) => expectBetween(answer, firstMeeting(a, ray, b, -1e-6), firstMeeting(a, ray, b, 1 / 256)),
  ],
  [
    (a, _, ray) => raycast(ray, a),
    (answer, a, _, ray) => expectBetween(answer, firstRayPoint(ray, a, -1e-6), firstRayPoint(ray, a, 1e-6)),
  ],
  [
    // An empty mask's bounds lie at its origin, which a twin that is placed by a matrix may round otherwise.
    (a, _, { x, y }) => [containsPoint(a, x, y), bounds(a).width > 0 && bounds(a)],
    ([answer], a, _, ray) => expect(answer).toBe(firstRayPoint(ray, a, 0) === 0),
  ],
];

const SPACE_QUESTIONS = [
  (space, { ray }) => space.queryPoint(ray.x, ray.y),
  (space, { ray }) => space.queryRect({ x: ray.x, y: ray.y, width: 3, height: 2 }),
  (space, { probe }) => space.queryMask(probe),
  (space, { id, other }) => space.contact(id, other),
  (space, { ray }) => space.raycast(ray),
  (space, { id, ray }) => space.sweep(id, ray),
  // A move is worked out about the mover's origin, and remembers the last. A twin has another origin and past, so both drop theirs.
  (space, { id, ray }) => {
    const { mask, matrix } = space.placed(id);
    space.set(id, placeWithMatrix(mask, matrix));
    space.teleport(id);
    return space.move(id, ray, { stepHeight: 1, snapDistance: 1 });
  },
];

// One question follows each batch of edits, so that none can lean on another to bring the search data up to date.
test("between random edits, every query and step matches the slow reference and masks that were never edited", () => {
  forAllScenes(25, (random) => {
    const { placed, twinOf, edit, anyPoint, anyPose } = createScene(random);
    const [space, twinSpace, model] = [createSpace(), createSpace(), createModel()];
    for (const [id, one] of placed.entries()) space.set(id, one);

    function askPair(id, other, ray) {
      const [ask, check] = random.pick(PAIR_QUESTIONS);
      const twins = [twinOf(placed[id]), twinOf(placed[other])];
      const answer = ask(placed[id], placed[other], ray);
      expect(answer).toEqual(ask(...twins, ray));
      check(answer, ...twins, ray);
    }

    function askSpace(id, other, ray) {
      const ask = random.pick(SPACE_QUESTIONS);
      const probe = place(placed[other].mask, anyPose());
      expect(ask(space, { id, other, ray, probe })).toEqual(ask(twinSpace, { id, other, ray, probe: twinOf(probe) }));
      space.placed(id, placed[id]);
    }

    function step(id, other) {
      expect(rowsOf(space.step())).toEqual(model.step());
      const touching = space.touching(id, other);
      expect(touching).toBe(mustOverlap(twinOf(placed[id]), twinOf(placed[other])) ?? touching);
    }

    for (let round = 0; round < 30; round++) {
      const id = random.pick([0, random.whole(0, 4)]);
      const other = (id + random.whole(1, 4)) % 5;
      if (random.odds(0.15)) space.set(id, place(placed[id].mask, anyPose(), placed[id]));
      for (let edits = random.pick([1, 1, 3]); edits > 0; edits--) edit();
      for (const [i, one] of placed.entries()) for (const twin of [twinSpace, model]) twin.set(i, twinOf(one));
      const ray = { ...anyPoint(), dx: random.between(-12, 12), dy: random.between(-12, 12) };
      random.pick([askPair, askPair, askSpace, askSpace, step])(...(random.odds(0.5) ? [id, other] : [other, id]), ray);
    }
  });
});
