// A game in columns that does a little of everything, by chance. Its whole state can be saved and loaded.
import { boxMask, circleMask, copyMask, createMask, createMaskStore, fillCircle, place } from "hitmask/core";
import { rowsOf } from "./model";
import { anyMask } from "./scenes";

const [TERRAIN, LIFT, RIDER, RIDERS_SWORD, WALKER, FIRST_EXTRA] = [0, 1, 2, 3, 4, 5];
const [GROUND, EXTRAS] = [1, 2];
const DEFAULTS = { x: 0, y: 0, rotation: 0, scaleX: 1, sheet: 2, frame: 0, layer: EXTRAS, continuous: 0, parent: -1 };

export function createGame(random, count) {
  const side = Math.ceil(16 * Math.sqrt(count));
  const masks = createMaskStore();
  const terrain = boxMask(side, 16, { originX: 0, originY: 0 });
  masks.add(terrain);
  masks.add([boxMask(30, 3), circleMask(3)]);
  masks.add(Array.from({ length: 6 }, () => anyMask(random, 10)));
  const columns = Object.fromEntries(Object.entries(DEFAULTS).map(([name, cell]) => [name, Array(count).fill(cell)]));
  const alive = Array(count).fill(true);
  const source = { masks, columns };

  function put(id, cells) {
    for (const [name, cell] of Object.entries({ ...DEFAULTS, ...cells })) columns[name][id] = cell;
  }

  function spawn(id, input) {
    const parent = input.odds(0.3) ? input.whole(FIRST_EXTRA - 1, id - 1) : -1;
    const [low, high] = parent < 0 ? [0, side] : [-12, 12];
    const [x, y] = [input.between(low, high), input.between(low, high)];
    put(id, { x, y, parent, frame: input.whole(0, 5), continuous: +input.odds(0.15) });
  }

  put(TERRAIN, { y: side / 2, sheet: 0, layer: GROUND });
  put(LIFT, { x: 30, y: 20, sheet: 1, layer: GROUND });
  put(RIDER, { x: 30, y: 15, sheet: 1, frame: 1, continuous: 1 });
  put(RIDERS_SWORD, { x: 6, parent: RIDER, continuous: 1 });
  put(WALKER, { x: side / 2, y: side / 2 - 4, sheet: 1, frame: 1, continuous: 1 });
  for (let id = FIRST_EXTRA; id < count; id++) spawn(id, random);

  function stir(space, id, input) {
    if (input.odds(0.03)) {
      space.remove(id);
      alive[id] = input.odds(0.6);
      spawn(id, input);
    } else if (input.odds(0.02)) {
      space.teleport(id);
      columns.x[id] += input.between(-40, 40);
    } else if (input.odds(0.85)) {
      const speed = columns.continuous[id] && columns.parent[id] < 0 ? 25 : 2;
      columns.x[id] += input.between(-speed, speed);
      columns.y[id] += input.between(-speed, speed);
      if (input.odds(0.5)) columns.rotation[id] += input.between(-0.7, 0.7);
      if (input.odds(0.05)) columns.scaleX[id] = input.pick([1, -1, 1.5]);
      if (input.odds(0.1)) columns.frame[id] = input.whole(0, 5);
    }
  }

  function ask(space, input) {
    const [x, y] = [input.between(0, side), input.between(0, side)];
    const { a, b, fraction, count: events } = space.events;
    const some = Array.from({ length: Math.min(events, 25) }, (_, i) => space.contact(a[i], b[i]));
    return [
      rowsOf(space.events),
      [...fraction.subarray(0, events)],
      some,
      [space.stats.colliders, space.stats.touching],
      space.ids().map((id) => [id, space.rootOf(id)]),
      space.raycast({ x, y, dx: input.between(-side, side), dy: input.between(-side, side) }),
      space.queryMask(place(masks.get(1), { x, y, rotation: x })),
      space.nearest(x, y),
      space.placed(RIDERS_SWORD).matrix,
    ];
  }

  const sync = (space) =>
    space.sync(
      [...alive.keys()].filter((id) => alive[id]),
      source,
    );

  return {
    source,
    side,
    /** A frame has two halves, so that a snapshot can fall between any changes and their step. Each returns all that it saw. */
    halves: [
      (space, input) => {
        for (let id = FIRST_EXTRA; id < count; id++) stir(space, id, input);
        if (input.odds(0.3)) fillCircle(terrain, { x: input.between(0, side), y: 0, radius: 4 }, false);
        columns.x[LIFT] += input.between(-2, 2);
        columns.y[LIFT] += input.between(-1, 1);
        const rejected = sync(space);
        const moves = [RIDER, WALKER].map((id) => {
          const motion = { dx: input.between(-1, 1) * (id === RIDER ? 2 : 15), dy: 4 };
          return space.moveInColumns(id, motion, source, { layers: GROUND, carry: true, stepHeight: 3 });
        });
        return JSON.stringify([rejected, moves, ask(space, input)]);
      },
      (space, input) => {
        space.step();
        return JSON.stringify(ask(space, input));
      },
    ],
    sync,
    save() {
      const pixels = createMask(terrain.width, terrain.height);
      copyMask(terrain, pixels);
      return { pixels, ...structuredClone({ columns, alive }) };
    },
    load(saved) {
      copyMask(saved.pixels, terrain);
      Object.assign(columns, structuredClone(saved.columns));
      Object.assign(alive, saved.alive);
    },
  };
}
