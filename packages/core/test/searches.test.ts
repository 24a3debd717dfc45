import {
  boxMask,
  circleMask,
  containsPoint,
  createMask,
  createMaskStore,
  createSpace,
  createSpaceHit,
  fillRect,
  place,
  placeWithMatrix,
  raycast,
  sweep,
  traceColliders,
} from "hitmask/core";
import { describe, expect, test } from "vitest";
import { pointToSquare, squaresOf } from "./support/reference";
import { anyLinear, anyMask, at, block, forAllScenes, shape } from "./support/scenes";

/** Clusters of colliders that came, moved and went over several steps, with a filter and those that it keeps. */
function anyLevel(random) {
  const space = createSpace({ cellSize: random.pick([undefined, 3, 200]) });
  const masks = [createMask(2, 2), ...Array.from({ length: 5 }, () => anyMask(random, 6))];
  const centres = [0, random.pick([0, 500, 1e6]), random.pick([0, -3e8])];
  const spread = random.pick([30, 400]);
  const anyPoint = () => ({
    x: random.pick(centres) + random.between(-spread, spread),
    y: random.between(-spread, spread),
  });
  const anyPlaced = () => {
    const { x: e, y: f } = anyPoint();
    return placeWithMatrix(random.pick(masks), { ...anyLinear(random, random.pick([1, 1, 1, 0.2, 9])), e, f });
  };
  const colliders = new Map();
  for (let count = random.pick([3, 60, 400]); count > 0; count >>= 2) {
    space.step();
    for (let i = 0; i < count; i++) {
      const [id, placed, layer] = [random.whole(0, 500), anyPlaced(), random.pick([1, 2, 4])];
      space.set(id, placed, { layer, collidesWith: 1 });
      colliders.set(id, { id, placed, layer });
    }
    const gone = random.pick([...colliders.keys()]);
    space.remove(gone);
    colliders.delete(gone);
  }
  const all = [...colliders.values()].sort((p, q) => p.id - q.id);
  const filter = {
    layers: random.pick([undefined, 2, 5]),
    ignore: random.pick([undefined, all.map(({ id }) => id).filter(() => random.odds(0.3))])?.reverse(),
    where: random.pick([undefined, (id) => id % 3 !== 0]),
  };
  const seen = all.filter(
    ({ id, layer }) => layer & (filter.layers ?? -1) && !filter.ignore?.includes(id) && filter.where?.(id) !== false,
  );
  const anyMotion = () => ({ dx: random.between(-2, 2) * spread, dy: random.between(-2, 2) * spread });
  return { space, all, filter, seen, anyPoint, anyPlaced, anyMotion };
}

function gapTo(placed, { x, y }) {
  if (containsPoint(placed, x, y)) return 0;
  return Math.min(...squaresOf(placed, { e: x, f: y }).map((square) => pointToSquare([0, 0], square)));
}

function hitsInTurn(colliders, cast) {
  const hits = colliders.flatMap(({ id, placed }) => [cast(placed)].filter(Boolean).map((hit) => ({ ...hit, id })));
  return hits.sort((p, q) => p.fraction - q.fraction).map(essenceOf);
}

const essenceOf = ({ id, fraction, x, y, faceNormalX, startedInside }) => [
  id,
  fraction,
  x,
  y,
  faceNormalX,
  startedInside,
];

describe("each query agrees with asking every collider in turn", () => {
  test("ids, raycastAll and sweepMask", () => {
    forAllScenes(80, (random) => {
      const { space, all, filter, seen, anyPoint, anyPlaced, anyMotion } = anyLevel(random);
      expect(space.ids()).toEqual(all.map(({ id }) => id));
      for (let i = 0; i < 5; i++) {
        const [ray, moving] = [{ ...anyPoint(), ...anyMotion() }, anyPlaced()];
        const hits = space.raycastAll(ray, filter);
        expect(hits.map(essenceOf)).toEqual(hitsInTurn(seen, (placed) => raycast(ray, placed)));
        expect(space.raycast(ray, filter)).toEqual(hits[0] ?? null);
        const hit = space.sweepMask(moving, ray, filter);
        expect(hit ? essenceOf(hit) : undefined).toEqual(hitsInTurn(seen, (placed) => sweep(moving, ray, placed))[0]);
      }
    });
  });

  test("queryCircle and nearest", () => {
    forAllScenes(60, (random) => {
      const { space, filter, seen, anyPoint } = anyLevel(random);
      for (const point of [anyPoint(), anyPoint(), { x: random.between(-1e4, 1e4), y: random.between(-3e3, 3e3) }]) {
        const gaps = new Map(seen.map(({ id, placed }) => [id, gapTo(placed, point)]));
        const radius = random.pick([0.5, 20, 300]);
        const ids = space.queryCircle({ ...point, radius }, filter);
        const isClear = (id) => !(Math.abs(gaps.get(id) - radius) < 0.01);
        expect(ids.filter(isClear)).toEqual([...gaps.keys()].filter((id) => gaps.get(id) < radius && isClear(id)));

        const least = Math.min(...gaps.values());
        const found = space.nearest(point.x, point.y, undefined, filter);
        expect(space.nearest(point.x, point.y, radius, filter)).toEqual(least <= radius ? found : null);
        expect(found?.distance ?? Infinity).toBeCloseTo(least, 5);
        if (found === null) continue;
        expect(gaps.get(found.id)).toBeCloseTo(least, 5);
        expect(gapTo(space.placed(found.id), found)).toBeCloseTo(0, 5);
        expect(Math.hypot(found.x - point.x, found.y - point.y)).toBeCloseTo(least, 5);
      }
    });
  });
});

/** Blocks of 4×4, ten apart, with the ids 0, 1, 2, … */
function row(count) {
  const space = createSpace();
  for (let id = 0; id < count; id++) space.set(id, place(block(4, 4), { x: 10 * id }));
  return space;
}
const ALONG = { x: -5, y: 1, dx: 1000, dy: 0 };

test("a circle that only touches, or has no area, finds nothing", () => {
  const space = row(2);
  expect(space.queryCircle({ x: -3, y: -4, radius: 5 })).toEqual([]);
  expect(space.queryCircle({ x: -3, y: -4, radius: 5.01 })).toEqual([0]);
  expect(space.queryCircle({ x: 1, y: 1, radius: 0 })).toEqual([]);
  expect(space.queryCircle({ x: 1, y: 1, radius: 1e-9 })).toEqual([0]);
  expect(space.queryCircle({ x: 1, y: 1, radius: Infinity })).toEqual([0, 1]);
});

test("nearest holds its limit, gives ties to the lower id, and is 0 inside", () => {
  const space = row(50);
  expect(space.nearest(17, 2, 3)).toEqual({ id: 1, x: 14, y: 2, distance: 3 });
  expect(space.nearest(17, 2, 2.9)).toBeNull();
  expect(space.nearest(21.5, 2, 0)).toEqual({ id: 2, x: 21.5, y: 2, distance: 0 });
  expect(space.nearest(1e9, 0)).toMatchObject({ id: 49, x: 494 });
  expect(createSpace().nearest(0, 0)).toBeNull();
});

test("bad arguments are refused by name", () => {
  const space = row(1);
  expect(() => space.nearest(0, 0, { layers: 1 })).toThrow("limit is an object");
  expect(() => space.queryCircle({ x: 0, y: 0 })).toThrow("circle.radius is undefined");
  expect(() => space.raycastAll(ALONG, { ignore: [1, -1] })).toThrow("An id in ignore is -1");
  expect(() => space.raycastAll(ALONG, { where: true })).toThrow("where is true");
  expect(() => space.raycastAll(ALONG, null)).toThrow("filter is null");
  expect(() => space.sweepMask(boxMask(1, 1), ALONG)).toThrow("pass place(mask, pose)");
  expect(() => traceColliders(space, {})).toThrow("pen is an object");
});

describe("where", () => {
  test("may run any query on the same space, with the same records", () => {
    forAllScenes(25, (random) => {
      const { space, all, anyPoint, anyPlaced, anyMotion } = anyLevel(random);
      const [ray, placed, out] = [{}, anyPlaced(), createSpaceHit()];
      const queries = [
        (filter) => space.queryPoint(ray.x, ray.y, filter),
        (filter) => space.queryRect({ ...ray, width: 40, height: 40 }, filter),
        (filter) => space.queryCircle({ ...ray, radius: 30 }, filter),
        (filter) => space.queryMask(placed, filter),
        (filter) => space.nearest(ray.x, ray.y, Infinity, filter),
        (filter) => space.raycastAll(ray, filter),
        (filter) => ({ ...space.raycast(ray, filter, out) }),
        (filter) => ({ ...space.sweepMask(placed, ray, filter, out) }),
        (filter) => all.length > 0 && { ...space.sweep(all[0].id, ray, filter, out) },
      ];
      const aim = () => {
        Object.assign(ray, anyPoint(), anyMotion());
        const { mask, matrix } = anyPlaced();
        placeWithMatrix(mask, matrix, placed);
      };
      const isOdd = (id) => id % 2 === 1;
      for (const query of queries) {
        aim();
        const expected = query({ where: isOdd });
        const where = (id) => {
          aim();
          random.pick([query, ...queries])(random.pick([{}, { where: (other) => other !== id }]));
          return isOdd(id);
        };
        expect(query({ where })).toEqual(expected);
      }
    });
  });

  test("is not asked about what the layers or ignore have left out", () => {
    const space = row(4);
    space.set(1, at("##/##", 10), { layer: 2 });
    const asked = new Set();
    space.raycastAll(ALONG, { layers: 1, ignore: [2], where: (id) => asked.add(id) });
    expect(asked).toEqual(new Set([0, 3]));
  });

  test("cannot change the space, which is as it was afterwards", () => {
    const space = row(50);
    const changes = [
      () => space.set(99, at("#")),
      () => space.remove(0),
      () => space.step(),
      () => space.teleport(0),
      () => space.move(0, { dx: 1, dy: 0 }),
    ];
    for (const change of changes) {
      const where = () => space.nearest(0, 0, 99, { where: () => true }) && change();
      expect(() => space.raycast(ALONG, { where })).toThrow("inside a where callback");
      expect(() => space.move(1, { dx: 20, dy: 0 }, { where })).toThrow("inside a where callback");
    }
    expect(space.raycastAll(ALONG).map(({ x }) => Math.round(x))).toEqual(space.ids().map((id) => 10 * id));
    expect(space.move(1, { dx: 30, dy: 0 }, { where: (id) => id !== 2 }).dx).toBeCloseTo(16);
  });

  test("cannot edit a mask of the space", () => {
    const space = row(50);
    const erase = () => fillRect(space.placed(0).mask, { x: 0, y: 0, width: 4, height: 4 }, false);
    expect(() => space.raycast(ALONG, { where: erase })).toThrow("edited a mask");
    expect(space.raycast(ALONG).id).toBe(1);
  });

  test("that throws leaves the space sound", () => {
    const space = row(50);
    expect(() => space.raycastAll(ALONG, { where: (id) => id < 9 || space.sweep(99, ALONG) })).toThrow("id 99");
    space.remove(0);
    space.step();
    expect(space.raycastAll(ALONG, { where: (id) => id < 3 }).map(({ id }) => id)).toEqual([1, 2]);
  });
});

test("ignore covers an id's parts, and a sweep passes through its own family", () => {
  const masks = createMaskStore();
  masks.add(block(4, 4));
  const space = createSpace();
  // In a row: a body, its arm, the arm's sword, the body's shield, and a stranger.
  const columns = { sheet: [0, 0, 0, 0, 0], x: [0, 10, 10, 30, 40], y: [0, 0, 0, 0, 0], parent: [-1, 0, 1, 0, -1] };
  space.sync([0, 1, 2, 3, 4], { masks, columns });
  const seen = (ignore) => space.raycastAll(ALONG, { ignore }).map(({ id }) => id);
  expect([seen(0), seen(1), seen([4, 1]), seen([2]), seen([])]).toEqual([
    [4],
    [0, 3, 4],
    [0, 3],
    [0, 1, 3, 4],
    [0, 1, 2, 3, 4],
  ]);
  expect(space.sweep(1, { dx: 100, dy: 0 }).id).toBe(4);
  expect(space.sweep(2, { dx: -100, dy: 0 }, { layers: 1 })).toBeNull();
});

describe("a ray along a seam", () => {
  test("names the tile whose left edge it follows", () => {
    const space = createSpace();
    space.set(0, at("##"));
    space.set(1, at("##", 2));
    const down = { x: 2, y: -1, dx: 0, dy: 4 };
    expect(space.raycast(down).id).toBe(1);
    expect(space.raycastAll(down).map(({ id }) => id)).toEqual([1]);
  });

  test("names a tile that it hits alone if there is one, and never slips through", () => {
    forAllScenes(200, (random) => {
      const space = createSpace();
      const [first, isLevel, way] = [random.whole(0, 1), random.odds(0.5), random.pick([1, -1])];
      const tiles = [0, 1].map((id) => {
        const side = id === first ? -2 : 2;
        const pose = { rotation: (random.whole(0, 3) * Math.PI) / 2, flipX: random.odds(0.5) };
        return { id, placed: place(boxMask(4, 4), { ...pose, [isLevel ? "y" : "x"]: side }) };
      });
      for (const { id, placed } of tiles) space.set(id, placed);
      const start = -way * random.pick([6, 2, 1]);
      const ray = isLevel ? { x: start, y: 0, dx: 8 * way, dy: 0 } : { x: 0, y: start, dx: 0, dy: 8 * way };
      const alone = tiles.filter(({ placed }) => raycast(ray, placed)).map(({ id }) => id);
      const named = alone.length > 0 ? alone : [0, 1];
      expect(space.raycastAll(ray).map(({ id }) => id)).toEqual(named);
      expect(named).toContain(space.raycast(ray).id);
      expect(space.raycast(ray).fraction).toBe(Math.abs(start) === 6 ? 0.5 : 0);
    });
  });
});

describe("traceColliders", () => {
  function traced(space, options) {
    const lines = [];
    const pen = { moveTo: (x, y) => lines.push([`${x},${y}`]), lineTo: (x, y) => lines.at(-1).push(`${x},${y}`) };
    traceColliders(pen, space, options);
    return lines.map((line) => line.join(" "));
  }

  test("draws closed outlines in world units, holes included", () => {
    const space = createSpace();
    space.set(3, place(shape("###/#.#/###"), { x: 10, y: 20, scale: 2, rotation: Math.PI / 2 }));
    space.set(4, place(circleMask(4), { scale: 0 }));
    expect(traced(space)).toEqual(["10,20 10,26 4,26 4,20 10,20", "6,22 6,24 8,24 8,22 6,22"]);
  });

  test("keeps to the filter and the view", () => {
    const space = row(3);
    space.set(3, at("#.........#", 20, 5));
    expect(traced(space, { view: { x: 8, y: 0, width: 15, height: 9 }, ignore: 2 })).toEqual([
      "10,0 14,0 14,4 10,4 10,0",
      "20,5 21,5 21,6 20,6 20,5",
    ]);
  });
});
