import { createMaskStore, createSpace, place, setPixel } from "hitmask/core";
import { expect, test } from "vitest";
import { rowsOf } from "./support/model";
import { anyMask, forAllScenes } from "./support/scenes";

const IDS = Array.from({ length: 24 }, (_, id) => id);
const BAD_CELLS = [Number.NaN, Number.POSITIVE_INFINITY, undefined, null, "1"];

const scale = (random) => random.pick([1, 1, 1, -1, 0, 1e-6, 9e-7, random.between(-2, 2)]);
const origin = (random) => random.pick([0, 0.5, random.between(-1, 2)]);
const flag = (random) => random.pick([0, 0, false, 1, true, 0.5]);
const bits = (random) => random.pick([1, 1, 3, -1, 0xffffffff, 0x80000000]);
const GOOD_CELLS = {
  x: (random) => random.between(0, 60),
  y: (random) => random.between(0, 60),
  rotation: (random) => random.pick([0, Math.PI / 2, Math.fround(Math.PI), random.between(-9, 9)]),
  scaleX: scale,
  scaleY: scale,
  originX: origin,
  originY: origin,
  flipX: flag,
  flipY: flag,
  sheet: (random) => random.whole(0, 2),
  frame: () => 0,
  layer: bits,
  collidesWith: bits,
  continuous: flag,
  sensor: flag,
};
const DEFAULTS = { layer: 1, collidesWith: -1, continuous: 0, sensor: 0, sheet: 0 };

/** What a sync stands for: `set` or `remove` for each id. Returns those with a bad cell. */
function syncByHand(space, ids, { masks, columns }) {
  const cellsOf = (id) => Object.fromEntries(Object.entries(columns).map(([name, column]) => [name, column[id]]));
  const bad = ids.filter((id) => Object.values(cellsOf(id)).some((cell) => BAD_CELLS.includes(cell)));
  for (const id of IDS) {
    const { sheet, frame, layer, collidesWith, continuous, sensor, ...pose } = { ...DEFAULTS, ...cellsOf(id) };
    if (!ids.includes(id) || bad.includes(id)) space.remove(id);
    else space.set(id, place(masks.get(sheet, frame), pose), { layer, collidesWith, continuous, sensor });
  }
  return bad;
}

function stateOf(space) {
  const places = IDS.map((id) => space.placed(id)).map((placed) => placed && [placed.x, placed.y, placed.matrix]);
  const { fraction, count } = space.events;
  const found = space.queryRect({ x: 10, y: 10, width: 20, height: 20 });
  return { places, found, events: rowsOf(space.events), fractions: [...fraction.slice(0, count)], ...space.stats };
}

test("a sync gives the same bits as place and set, whichever cells change or go bad", () => {
  forAllScenes(60, (random) => {
    const masks = createMaskStore();
    for (let sheet = 0; sheet < 3; sheet++) masks.add(anyMask(random));
    const names = Object.keys(GOOD_CELLS).filter((name) => name === "x" || random.odds(0.7));
    const columns = Object.fromEntries(names.map((name) => [name, IDS.map(() => GOOD_CELLS[name](random))]));
    const [synced, byHand] = [createSpace(), createSpace()];

    for (let round = 0; round < 12; round++) {
      for (const id of IDS) {
        for (const name of names) {
          if (BAD_CELLS.includes(columns[name][id]) || random.odds(name === "x" ? 0.5 : 0.08)) {
            columns[name][id] = random.odds(0.05) ? random.pick(BAD_CELLS) : GOOD_CELLS[name](random);
          }
        }
      }
      if (random.odds(0.2)) masks.replace(random.whole(0, 2), anyMask(random));
      if (random.odds(0.3)) setPixel(masks.get(random.whole(0, 2)), 0, 0, random.odds(0.5));
      const ids = [...IDS.filter(() => random.odds(0.95)), random.pick(IDS)].reverse();

      const leftOut = synced.sync(ids, { masks, columns });
      synced.refresh(synced.ids(), { masks, columns }); // as `set` does, it starts the paths of new colliders
      expect(leftOut.map(({ id }) => id)).toEqual(syncByHand(byHand, ids, { masks, columns }));
      if (random.odds(0.8)) for (const space of [synced, byHand]) space.step();
      expect(stateOf(synced)).toEqual(stateOf(byHand));
    }
  });
});

test.each([90, -270, 33.3, 7200.5])("a collider that turns to %d degrees lies as one that starts there", (degrees) => {
  forAllScenes(3, (random) => {
    const masks = createMaskStore();
    masks.add(anyMask(random));
    const space = createSpace();
    space.sync([0], { masks, columns: { rotation: [5] }, angleUnit: "degrees" });
    space.sync([0, 1], { masks, columns: { rotation: [degrees, degrees] }, angleUnit: "degrees" });
    expect(space.placed(0).matrix).toEqual(space.placed(1).matrix);
  });
});
