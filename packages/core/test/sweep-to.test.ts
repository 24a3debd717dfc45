import {
  boxMask,
  circleMask,
  createHit,
  createMask,
  distance,
  overlaps,
  place,
  placeWithMatrix,
  sweep,
  sweepTo,
} from "hitmask/core";
import { expect, test } from "vitest";
import { treeOf } from "../src/mask/tree";
import { Corners } from "../src/pairwise/time-of-impact/corners";
import { TimeOfImpact } from "../src/pairwise/time-of-impact/search";
import { describeImpact } from "../src/pairwise/time-of-impact/touch";
import { Trajectory } from "../src/pairwise/time-of-impact/trajectory";
import { pointToSquare, squaresOf, thickness, unitOf } from "./support/reference";
import { anyLinear, anyMask, at, block, drawMask, forAllScenes } from "./support/scenes";

const sword = boxMask(60, 2, { originX: 0, originY: 0.5 });
const speck = (x, y, scale = 1) => place(boxMask(1, 1), { x, y, scale });

/** A mask with two poses, and its place at any fraction between them. */
function anyJourney(random, reach) {
  const mask = anyMask(random, 9);
  const fixed = { originX: random.between(-0.5, 1.5), originY: random.next(), flipX: random.odds(0.3) };
  const anyScale = () => random.pick([1, 1, random.between(0.3, 3)]);
  const anyPlace = () => random.between(-reach, reach);
  const first = { x: anyPlace(), y: anyPlace(), rotation: random.between(-7, 7), scaleX: anyScale(), scaleY: 1 };
  const last = {
    ...(random.odds(0.3) ? first : { x: anyPlace(), y: anyPlace() }),
    rotation: first.rotation + random.pick([0, 0.01, 1, 3.1]) * random.between(-1, 1),
    scaleX: anyScale(),
    scaleY: anyScale(),
  };
  return (t) =>
    place(mask, {
      ...fixed,
      ...Object.fromEntries(Object.keys(first).map((key) => [key, first[key] + t * (last[key] - first[key])])),
    });
}

function expectToAgreeWithSampling(hit, movingAt, targetAt) {
  const until = hit?.fraction ?? 1;
  for (let step = 0; step <= 300 && !hit?.startedInside; step++) {
    const [a, b] = [movingAt((until * step) / 300), targetAt((until * step) / 300)];
    if (overlaps(a, b)) expect(thickness(a, b)).toBeLessThan(0.25);
  }
  const [a, b] = [movingAt(until), targetAt(until)];
  expect(overlaps(a, b)).toBe(hit?.startedInside ?? false);
  if (hit === null || hit.startedInside) return;
  expect(distance(a, b)).toBeLessThan(0.01 * unitOf(a, b));
  for (const placed of [a, b]) {
    const gaps = squaresOf(placed).map((square) => pointToSquare([hit.x, hit.y], square));
    expect(Math.min(...gaps)).toBeLessThan(0.25 * unitOf(a, b));
  }
  expect(Math.hypot(hit.normalX, hit.normalY)).toBeCloseTo(1);
}

test("sweepTo agrees with dense sampling", () => {
  let hits = 0;
  forAllScenes(200, (random) => {
    const movingAt = anyJourney(random, 20);
    const target = placeWithMatrix(anyMask(random, 9), { ...anyLinear(random, 1), e: 0, f: 0 });
    const hit = sweepTo(movingAt(0), movingAt(1), target);
    expectToAgreeWithSampling(hit, movingAt, () => target);
    if (hit?.startedInside === false) hits++;
  });
  expect(hits).toBeGreaterThan(20);
});

test("so does the search when both sides move", () => {
  const search = new TimeOfImpact();
  forAllScenes(100, (random) => {
    const journeys = [anyJourney(random, 15), anyJourney(random, 15)];
    const paths = journeys.map((placedAt) => new Trajectory().between(placedAt(0), placedAt(1)));
    for (const { end } of paths) treeOf(end.mask);
    const hit = search.find(...paths) ? describeImpact(...paths, search.times, createHit()) : null;
    expectToAgreeWithSampling(hit, ...journeys);
  });
});

test("a sword that turns 0.9 radians hits every speck in its arc, and none outside", () => {
  const [from, to] = [place(sword), place(sword, { rotation: 0.9 })];
  for (let radius = 12; radius < 70; radius += 3.5) {
    for (let angle = -0.6; angle < 1.5; angle += 0.05) {
      const hit = sweepTo(from, to, speck(radius * Math.cos(angle), radius * Math.sin(angle)));
      const pastTheSide = radius * Math.max(-angle, angle - 0.9);
      if (radius < 60 && pastTheSide < 1) expect(hit).not.toBeNull();
      if (radius > 61 || pastTheSide > 2) expect(hit).toBeNull();
    }
  }
});

test("a blade comes down on a floor with its tip", () => {
  const floor = place(block(200, 10), { x: -100, y: 31 });
  const hit = sweepTo(place(sword), place(sword, { rotation: 1.5 }), floor);
  const angle = 1.5 * hit.fraction;
  expect(60 * Math.sin(angle) + Math.cos(angle)).toBeCloseTo(31, 2);
  expect(hit.x).toBeCloseTo(60 * Math.cos(angle) - Math.sin(angle), 2);
  expect(hit).toMatchObject({ y: 31, normalX: 0, normalY: -1, faceNormalY: -1, startedInside: false });
});

test("the turn goes the shorter way, and mirroring or a new frame is no turn", () => {
  const turned = (rotation) => place(sword, { rotation });
  expect(sweepTo(turned(3), turned(-3), speck(-40, 0))).not.toBeNull();
  expect(sweepTo(turned(3), turned(-3), speck(40, 0))).toBeNull();
  for (const target of [speck(0, 40), speck(0, -40), speck(40, 0)]) {
    expect(sweepTo(place(sword), place(sword, { scaleX: -1 }), target)).toBeNull();
  }
  expect(sweepTo(place(sword), place(sword, { scaleY: -1, rotation: 0.1 }), speck(0, 40))).toBeNull();
  expect(sweepTo(place(boxMask(1, 1)), place(sword), speck(40, 0)).startedInside).toBe(true);
});

test("a blast that grows from nothing, or shrinks to it, meets what lies in reach", () => {
  const blast = (scale, x = 0) => place(boxMask(10, 10), { x, scale });
  expect(sweepTo(blast(0), blast(10), speck(25.5, 0)).fraction).toBeCloseTo(0.5, 3);
  expect(sweepTo(blast(0), blast(10), speck(0, 0)).fraction).toBeCloseTo(0, 3);
  expect(sweepTo(blast(0), blast(10), speck(51, 0))).toBeNull();
  expect(sweepTo(blast(2), blast(0, 100), speck(55.5, 0)).fraction).toBeCloseTo(0.5, 3);
  expect(sweepTo(blast(0), blast(0, 100), speck(50, 0))).toBeNull();
  expect(sweepTo(place(createMask(4, 4)), place(createMask(4, 4), { rotation: 1 }), speck(0, 0))).toBeNull();
});

test("without a turn it is sweep", () => {
  const [from, wall] = [at("##/##"), at("#/#/#", 10)];
  expect(sweepTo(from, at("##/##", 16), wall)).toEqual(sweep(from, { dx: 16, dy: 0 }, wall));
  expect(() => sweepTo(from, { dx: 16, dy: 0 }, wall)).toThrow("to is an object");
});

test("long grazes and vast scales come to an end, with the right answer", () => {
  const floor = place(block(1000, 1), { scaleX: 1e6 });
  const stretching = (x, scaleX) => place(block(4, 4), { x, y: -4, scaleX });
  expect(sweepTo(stretching(0, 1), stretching(9e8, 50), floor)).toBeNull();
  const ball = circleMask(16);
  expect(sweepTo(place(ball, { y: -17 }), place(ball, { x: 9e8, y: -17, rotation: 3 }), floor)).toBeNull();

  const ring = drawMask(64, 64, (x, y) => Math.hypot(x - 31.5, y - 31.5) > 20);
  const wheel = (rotation) => place(ring, { rotation, scale: 1e6 });
  expect(sweepTo(wheel(0), wheel(3), speck(18e6, 0, 1e-6))).toBeNull();
  const beam = (rotation) => place(sword, { rotation, scale: 1e6, originY: 0 });
  expect(sweepTo(beam(-1), beam(1), speck(5e7, 0, 1e-3)).fraction).toBeCloseTo(0.48, 2);
  expect(sweepTo(beam(0), beam(1), speck(0, -1e-4, 1e-5))).toBeNull();
});

test("halving a way at its corners comes to an end, though some are a rounding error apart", () => {
  const jitter = Array.from({ length: 20 }, (_, i) => [3.9 + (i % 2) * 2 * Number.EPSILON, 0]).flat();
  const corners = new Corners([0, 0, ...jitter, 3.9, 3.3], { dx: 3.9, dy: 3.3 });
  function stretchesIn(from, to) {
    const corner = corners.cornerBetween(from, to);
    return corner < 0 ? 1 : stretchesIn(from, corner) + stretchesIn(corner, to);
  }
  expect(stretchesIn(0, 1)).toBeGreaterThan(2);
  expect(stretchesIn(0, 1)).toBeLessThan(21);
});
