// Random games, played at once on the system and on the all-pairs model, which has no ids to confuse:
// there an entity is an object, and one that comes back from the pool is another.
import { addComponent, addComponents, addEntity, Not, query, removeComponent, removeEntity, resetWorld } from "bitecs";
import { place } from "hitmask/core";
import { createComponents } from "hitmask/ecs";
import { expect, test } from "vitest";
import { createModel } from "../../core/test/support/model";
import { anyMask, forAllScenes } from "../../core/test/support/scenes";
import { Begin, createGame, End, Stay } from "./support/game";

const [Inactive, Touching, Red, Blue] = [{}, {}, {}, {}];
const CAPACITY = 2000;

/** Each gives the system's options, the components of a collider, and the arrays that hold its values. */
const layouts = {
  "the built-in components"() {
    const components = createComponents(CAPACITY);
    const { Transform, Sprite, Collider } = components;
    const parts = [Transform, Sprite, Collider];
    return { options: { components }, parts, arrays: { ...Transform, ...Sprite, ...Collider } };
  },
  "own columns, with a pool"() {
    const [x, y] = [new Float32Array(CAPACITY), new Float32Array(CAPACITY)];
    const parts = [{ x, y }, { rotation: [] }, { sheet: [], flipX: [] }, { layer: [], collidesWith: [] }];
    const arrays = Object.assign({}, ...parts);
    return { options: { query: [...parts, Not(Inactive)], columns: arrays }, parts, arrays, pools: true };
  },
  "both, with a pool"() {
    const components = createComponents(CAPACITY);
    const Body = { x: [], y: [], rotation: new Float32Array(CAPACITY) };
    const parts = [Body, components.Sprite, components.Collider];
    const options = { components, query: [...parts, Not(Inactive)], columns: Body };
    return { options, parts, arrays: Object.assign({}, ...parts), pools: true };
  },
};

function createPlay(random, { options, parts, arrays, pools }) {
  const game = createGame({ ...options, tag: Touching });
  const { world, masks } = game;
  const model = createModel();
  const sheets = Array.from({ length: 4 }, () => masks.add(anyMask(random, 8)));
  const side = random.pick([15, 60]);
  /** By id: the colour of each entity that exists, and the way back for each that is out of the query. */
  const colours = new Map();
  const comebacks = new Map();

  const anyPlace = () => ({ x: random.between(0, side), y: random.between(0, side), rotation: random.between(0, 7) });
  const anyLook = () => ({ sheet: random.pick(sheets), flipX: random.whole(0, 1) });
  const anyLayers = () => ({ layer: random.pick([1, 1, 2, 3]), collidesWith: random.pick([1, 2, 255, 255]) });

  function write(eid, values) {
    for (const [name, value] of Object.entries(values)) arrays[name][eid] = value;
    if (comebacks.has(eid)) return;
    const [x, y, rotation, sheet, flipX, layer, collidesWith] = "x y rotation sheet flipX layer collidesWith"
      .split(" ")
      .map((name) => arrays[name][eid]);
    model.set(eid, place(masks.get(sheet), { x, y, rotation, flipX }), {
      layer,
      collidesWith,
      colour: colours.get(eid),
    });
  }
  function enter(eid) {
    comebacks.delete(eid);
    write(eid, { ...anyPlace(), ...anyLook(), ...anyLayers() });
  }
  function spawn() {
    const eid = addEntity(world);
    colours.set(eid, random.pick([Red, Blue]));
    addComponents(world, eid, [colours.get(eid), ...parts]);
    enter(eid);
  }
  function remove(eid) {
    removeEntity(world, eid);
    for (const table of [colours, comebacks, model.colliders]) table.delete(eid);
  }
  function leaveOrReturn(eid) {
    if (comebacks.has(eid)) {
      comebacks.get(eid)();
      return enter(eid);
    }
    const part = pools && random.odds(0.7) ? Inactive : random.pick(parts);
    const [leave, come] = part === Inactive ? [addComponent, removeComponent] : [removeComponent, addComponent];
    leave(world, eid, part);
    comebacks.set(eid, () => come(world, eid, part));
    model.remove(eid);
  }
  const changes = [
    spawn,
    remove,
    leaveOrReturn,
    (eid) => [remove(eid), spawn()],
    (eid) => [leaveOrReturn(eid), leaveOrReturn(eid)],
    (eid) => write(eid, anyPlace()),
    (eid) => write(eid, anyLook()),
    (eid) => write(eid, anyLayers()),
    () => query(world, parts),
  ];

  return {
    ...game,
    model,
    populate: () => Array.from({ length: 20 }, spawn),
    change: (eid = random.pick([...colours.keys()])) => (colours.has(eid) ? random.pick(changes)(eid) : spawn()),
    reset() {
      resetWorld(world);
      for (const table of [colours, comebacks, model.colliders]) table.clear();
    },
  };
}

/** What a loop should give, worked out pair by pair as its turn comes. Each pair is two of the model's colliders. */
function* expectedLoop(pairs, [first, second], { isGone, isEnd }) {
  const fits = ([p, q]) => (!first || p.colour === first) && (!second || q.colour === second);
  for (const pair of pairs) {
    const [self, other] = [pair, [pair[1], pair[0]]].find(fits) ?? [];
    if (!self) continue;
    const collision = { self: self.id, other: other.id, fraction: 1 };
    if (isEnd) yield { ...collision, selfRemoved: isGone(self), otherRemoved: isGone(other) };
    else if (!isGone(self) && !isGone(other)) yield collision;
  }
}

test.each(Object.keys(layouts))("over %s, events, loops and the tag match the model", (name) => {
  const kindsSeen = new Set();
  forAllScenes(40, (random) => {
    const { world, system, model, step, reports, populate, change, reset } = createPlay(random, layouts[name]());
    const isGone = (collider) => model.colliders.get(collider.id) !== collider;
    let now = new Map();
    populate();
    for (let frame = 0; frame < 30; frame++) {
      const rows = model.step();
      expect(step()).toEqual(rows);
      const touching = rows.filter(([, , phase]) => phase !== End).flatMap((row) => row.slice(0, 2));
      expect(new Set(query(world, [Touching]))).toEqual(new Set(touching));
      for (const [, , phase, removed] of rows) kindsSeen.add(`${phase} ${removed}`);

      const before = now;
      now = new Map(model.colliders);
      for (const [loop, phases] of Object.entries({ begun: [Begin], colliding: [Begin, Stay], ended: [End] })) {
        const isEnd = loop === "ended";
        const colliders = isEnd ? before : now;
        const pairs = rows
          .filter((row) => phases.includes(row[2]))
          .map(([a, b]) => [colliders.get(a), colliders.get(b)]);
        const filters = [random.pick([undefined, Red, Blue]), random.pick([undefined, Red])];
        const expected = expectedLoop(pairs, filters, { isGone, isEnd });
        for (const collision of system[loop](...filters)) {
          expect(collision).toEqual(expected.next().value);
          if (random.odds(0.2)) change(random.pick([collision.self, collision.other]));
        }
        expect([...expected]).toEqual([]);
      }

      if (random.odds(0.03)) {
        reset();
        expect(system.queryRect({ x: -99, y: -99, width: 300, height: 300 })).toEqual([]);
        populate();
      }
      for (let changes = random.pick([0, 2, 15]); changes > 0; changes--) change();
    }
    expect(reports).toEqual([]);
  });
  // Begin, Stay, and End with each combination of removed sides.
  expect(kindsSeen.size).toBe(6);
});
