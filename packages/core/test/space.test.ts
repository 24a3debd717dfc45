import { containsPoint, createMask, createMaskStore, createSpace, overlaps, Phase, place } from "hitmask/core";
import { describe, expect, test } from "vitest";
import { createModel, rowsOf } from "./support/model";
import { anyMask, at, block, forAllScenes, pixel, shape } from "./support/scenes";

const { Begin, Stay, End } = Phase;

function spaceOf(placed, options = undefined) {
  const space = createSpace(options);
  for (const [id, one] of placed.entries()) space.set(id, one);
  return space;
}

const stepRows = (space) => rowsOf(space.step());

describe("events", () => {
  test("a pair begins, stays and ends", () => {
    const space = spaceOf([pixel(0, 0), pixel(0, 0)]);
    expect([stepRows(space), stepRows(space)]).toEqual([[[0, 1, Begin, 0]], [[0, 1, Stay, 0]]]);
    expect([space.touching(1, 0), space.events.fraction[0], space.stats.touching]).toEqual([true, 1, 1]);
    space.set(1, pixel(1, 0));
    expect([stepRows(space), space.touching(0, 1), stepRows(space)]).toEqual([[[0, 1, End, 0]], false, []]);
  });

  test.each([
    ["removal", (space) => space.remove(1), 2],
    ["a change of layer", (space) => space.set(1, pixel(0, 0), { layer: 0 }), 0],
  ])("%s gives one End", (_, change, removed) => {
    const space = spaceOf([pixel(0, 0), pixel(0, 0)]);
    space.step();
    change(space);
    expect([stepRows(space), stepRows(space)]).toEqual([[[0, 1, End, removed]], []]);
  });

  test("a reused id gives End and then Begin", () => {
    const space = spaceOf([pixel(0, 0), pixel(0, 0)]);
    space.step();
    space.remove(0);
    space.set(0, pixel(0, 0));
    expect(stepRows(space)).toEqual([
      [0, 1, End, 1],
      [0, 1, Begin, 0],
    ]);
  });

  test("a pair that shares several cells appears once", () => {
    const space = spaceOf([at("##/##", 15, 15), at("##/##", 15, 15)], { cellSize: 16 });
    expect(stepRows(space)).toEqual([[0, 1, Begin, 0]]);
    expect(space.queryRect({ x: 0, y: 0, width: 32, height: 32 })).toEqual([0, 1]);
  });

  test("turning alone refreshes the hash", () => {
    const space = spaceOf([at("########"), pixel(-1, 7)]);
    expect(stepRows(space)).toEqual([]);
    space.set(0, at("########", 0, 0, { rotation: Math.PI / 2 }));
    expect(stepRows(space)).toEqual([[0, 1, Begin, 0]]);
  });

  test("a huge body does not flood the hash", () => {
    const space = spaceOf([at("#", 0, 0, { scale: 1e6 }), pixel(500, 500)], { cellSize: 32 });
    expect(stepRows(space)).toEqual([[0, 1, Begin, 0]]);
  });

  test("pairs of which neither changed are not tested again", () => {
    const space = spaceOf([pixel(0, 0), pixel(0, 0), pixel(9, 9), pixel(9, 9)]);
    space.step();
    space.set(0, space.placed(0));
    space.set(3, pixel(9.5, 9));
    space.step();
    expect(space.stats).toEqual({ colliders: 4, candidates: 1, touching: 2 });
  });

  test("a step over maxPairs throws and loses nothing", () => {
    const space = spaceOf([pixel(0, 0), pixel(0, 0), pixel(5, 0), pixel(5, 0)], { maxPairs: 2 });
    const before = stepRows(space);
    space.remove(3);
    space.set(4, pixel(0, 0));
    expect(() => space.step()).toThrow(/maxPairs \(2\)/);
    expect(rowsOf(space.events)).toEqual(before);
    space.set(4, pixel(5, 0));
    expect(stepRows(space)).toEqual([
      [0, 1, Stay, 0],
      [2, 3, End, 2],
      [2, 4, Begin, 0],
    ]);
  });
});

describe("set and sync", () => {
  test("set copies the placement, and keeps the options that are left out", () => {
    const placed = pixel(0, 0);
    const space = createSpace();
    space.set(7, placed, { layer: 4 });
    space.set(7, placed, { sensor: true });
    place(placed.mask, { x: 50 }, placed);
    expect([space.placed(7).x, space.placed(8), space.queryPoint(0, 0, { layers: 4 })]).toEqual([0, null, [7]]);
  });

  test("sync holds exactly the ids given, and names those that it left out", () => {
    const masks = createMaskStore();
    masks.add(shape("#"));
    const space = spaceOf([pixel(0, 0)]);
    const columns = { x: [0, 0, 0, Number.NaN, 0], frame: [0, 0, 0, 0, 3], flipX: [false, true, false, false, false] };
    expect(space.sync([1, 2, 2, 3, 4, 5], { masks, columns })).toEqual([
      { id: 3, column: "x", value: Number.NaN, reason: expect.stringMatching(/^x is NaN/) },
      { id: 4, column: "frame", value: 3, reason: "frame is 3, but sheet 0 has 1 frame (0)." },
      { id: 5, column: "x", value: undefined, reason: expect.stringMatching(/^x is undefined.*too short/) },
    ]);
    expect(space.queryRect({ x: -5, y: -5, width: 10, height: 10 })).toEqual([1, 2]);
  });

  test.each([-1, 0.5, 2 ** 24 + 1, Number.NaN])("the id %f is refused, and nothing changes", (id) => {
    const space = spaceOf([pixel(0, 0)]);
    expect(() => space.set(id, pixel(0, 0))).toThrow(RangeError);
    expect(() => space.sync([1, id], { masks: createMaskStore(), columns: {} })).toThrow(RangeError);
    expect(space.queryPoint(0, 0)).toEqual([0]);
  });

  test("a vast rectangle finds a tiny collider, and one of no area finds nothing", () => {
    const space = spaceOf([at("#", 3, 3, { scale: 1e-5, rotation: 1 }), at("##/##")]);
    expect(space.queryRect({ x: -1e300, y: -1e300, width: 2e300, height: 2e300 })).toEqual([0, 1]);
    space.step();
    expect(space.queryRect({ x: 1e308, y: 0, width: 1, height: 1e9 })).toEqual([]);
    expect(space.queryRect({ x: 1, y: 0, width: 0, height: 2 })).toEqual([]);
  });
});

test("a space matches the all-pairs model, event for event and query for query", () => {
  forAllScenes(120, (random) => {
    const masks = [createMask(2, 2), ...Array.from({ length: 6 }, () => anyMask(random, 12))];
    const ids = Array.from({ length: random.pick([4, 40, 120]) }, (_, i) =>
      i > 1 || random.odds(0.9) ? i : 2 ** 24 - i,
    );
    const side = random.pick([20, 150, 2500]);
    const base = random.pick([0, -side / 2, 9e8]);
    const unit = base < 1e8 ? random.pick([1, 1, 1e-4]) : 1;
    const anywhere = () => ({ x: (base + random.between(0, side)) * unit, y: (base + random.between(0, 100)) * unit });
    const anyPlaced = () => {
      const scale = unit * random.pick([1, 1, 1, 1, 0, 0.05, 3, 40, 1e5]);
      return place(random.pick(masks), { ...anywhere(), scale, rotation: random.pick([0, random.between(0, 7)]) });
    };
    const anyLayers = () => ({ layer: random.pick([0, 1, 2, 3, 1 << 31]), collidesWith: random.pick([1, 2, -1, ~2]) });
    const space = createSpace({ cellSize: random.pick([undefined, 1, 64, 1e7]) });
    const model = createModel();

    function compareQueries() {
      const filter = random.pick([{}, { layers: 2 }, { ignore: random.pick(ids) }]);
      const where = (isHit) =>
        model.where(
          ({ id, layer, placed }) => id !== filter.ignore && (!filter.layers || layer & filter.layers) && isHit(placed),
        );
      const { x, y } = anywhere();
      const probe = anyPlaced();
      const [width, height] = [random.between(1, side) * unit, random.between(1, 30) * unit];
      const rectangle = place(block(1, 1), { x, y, scaleX: width, scaleY: height });
      expect(space.queryPoint(x, y, filter)).toEqual(where((placed) => containsPoint(placed, x, y)));
      expect(space.queryMask(probe, filter)).toEqual(where((placed) => overlaps(placed, probe)));
      expect(space.queryRect({ x, y, width, height }, filter)).toEqual(where((placed) => overlaps(placed, rectangle)));
    }

    for (let step = 0; step < 25; step++) {
      for (let changes = random.pick([0, 1, 5, ids.length / 3, 2 * ids.length]); changes > 0; changes--) {
        const id = random.pick(ids);
        const placed = random.odds(0.2) ? (model.colliders.get(id)?.placed ?? anyPlaced()) : anyPlaced();
        const options = random.odds(0.3) ? anyLayers() : undefined;
        const isRemoval = random.odds(0.15);
        for (const target of [space, model]) isRemoval ? target.remove(id) : target.set(id, placed, options);
        if (random.odds(0.05)) compareQueries();
      }
      expect(stepRows(space)).toEqual(model.step());
      compareQueries();
    }
  });
});
