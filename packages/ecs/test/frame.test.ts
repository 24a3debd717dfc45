// A frame's parts in whatever order a game writes them.
import {
  addComponent,
  addComponents,
  addEntity,
  createRelation,
  createWorld,
  Not,
  removeComponent,
  removeEntity,
  set,
} from "bitecs";
import { boxMask, countPixels, createSpace, fillRect, place } from "hitmask/core";
import { createComponents } from "hitmask/ecs";
import { describe, expect, test } from "vitest";
import { block, drawMask } from "../../core/test/support/scenes";
import { Begin, createGame, End, pairsOf, Stay } from "./support/game";

const Pooled = {};
const sword = boxMask(60, 2, { originX: 0 });

/** A game with parts and a pool, which has stepped. Its parents are a relation, or the array that is given. */
function begin({ parents, exclusive = true, ...options } = {}) {
  const ChildOf = createRelation({ exclusive });
  const components = createComponents(200);
  const query = [...Object.values(components), Not(Pooled)];
  const family = parents ? { columns: { parent: parents } } : { parent: ChildOf };
  const game = createGame({ components, query, ...family, ...options }, createWorld());
  game.step();
  return {
    ...game,
    ...components,
    ...components.Transform,
    ChildOf,
    /** So many newcomers, far off, that earlier ones are no longer read at each question. */
    crowd: () => Array.from({ length: 20 }, (_, i) => game.spawn({ x: 5000 + 2 * i })),
    /** An entity that has its components, and no place yet. */
    bare(...more) {
      const eid = addEntity(game.world);
      addComponents(game.world, eid, [...Object.values(components), ...more]);
      return eid;
    },
  };
}

describe("a question", () => {
  test.each([
    ["position", ({ x }, eid) => x.fill(15, eid, eid + 1), [70, 0]],
    ["turn", ({ rotation }, eid) => rotation.fill(Math.PI / 2, eid, eid + 1), [0, 55]],
    ["scale", ({ scaleX }, eid) => scaleX.fill(1.25, eid, eid + 1), [70, 0]],
    ["mirroring", ({ scaleX }, eid) => scaleX.fill(-1, eid, eid + 1), [-55, 0]],
    ["frame", ({ Sprite }, eid) => Sprite.frame.fill(1, eid, eid + 1), [0, 30]],
  ])("of any kind sees a new %s", (_, write, [x, y]) => {
    const game = begin();
    const { system } = game;
    const eid = game.spawn({ sheet: 0 });
    game.Sprite.sheet[eid] = game.masks.add([sword, boxMask(2, 70)]);
    game.step();
    const probe = place(boxMask(1, 1), { x, y });
    const nudge = { dx: 0.25, dy: 0.25 };
    const ask = () => [
      system.queryPoint(x, y)[0],
      system.queryRect({ x, y, width: 0.5, height: 0.5 })[0],
      system.queryCircle({ x, y, radius: 0.5 })[0],
      system.queryMask(probe)[0],
      system.nearest(x, y, 1)?.id,
      system.raycast({ x, y, ...nudge })?.id,
      system.raycastAll({ x, y, ...nudge })[0]?.id,
      system.sweepMask(probe, nudge)?.id,
    ];
    expect(ask()).toEqual(Array(8).fill(undefined));
    write(game, eid);
    expect(ask()).toEqual(Array(8).fill(eid));
  });

  test("sees a part where its parents have taken it, and nothing where it was", () => {
    const { system, spawn, step, x, rotation, ChildOf } = begin();
    const body = spawn({ x: 100 });
    const hand = spawn({ x: 5 }, ChildOf(body));
    const ring = spawn({ x: 2 }, ChildOf(hand));
    step();
    x[body] = 103;
    rotation[body] = Math.PI / 2;
    expect([system.queryPoint(102.5, 7.5), system.queryPoint(107.5, 0.5)]).toEqual([[ring], []]);
    expect(system.placed(ring)).toMatchObject({ x: 103, y: 7 });
  });

  test.each([false, true])("sees a new entity wherever it is put, with others spawned between: %s", (isCrowded) => {
    const { system, x, bare, crowd } = begin();
    const eid = bare();
    expect(system.queryPoint(0, 0)).toEqual([eid]);
    if (isCrowded) crowd();
    x[eid] = 900;
    expect([system.queryPoint(0, 0), system.queryPoint(900, 0)]).toEqual([[], [eid]]);
  });

  test("sees the parts of a new parent that is no collider, and is put last", () => {
    const { world, system, spawn, Transform, x, ChildOf, crowd } = begin();
    const boss = addEntity(world);
    addComponent(world, boss, Transform);
    const turret = spawn({ x: 5 }, ChildOf(boss));
    crowd();
    x[boss] = 900;
    expect(system.queryPoint(905, 0)).toEqual([turret]);
  });

  test("sees an old entity where it is attached again", () => {
    const { system, spawn, step } = begin();
    const eid = spawn();
    step();
    system.attach(eid, { x: 900 });
    expect([system.queryPoint(0, 0), system.queryPoint(900, 0)]).toEqual([[], [eid]]);
  });

  test("sees one that jumped over 16 of its own pixels as it was, until a refresh or the step", () => {
    const { system, spawn, step, x } = begin();
    const eid = spawn({ scale: 2 });
    step();
    const seenAt = (to) => x.fill(to, eid, eid + 1) && system.placed(eid).x;
    expect([32, 33, -32, -33].map(seenAt)).toEqual([32, 0, -32, 0]);
    expect(system.queryPoint(0, 0)).toEqual([eid]);
    system.refresh(eid);
    expect([-33, 500].map(seenAt)).toEqual([-33, -33]);
    step();
    expect(system.queryPoint(500, 0)).toEqual([eid]);
  });

  test.each(["before", "after"])("sees a jump, and its parts, with a teleport %s the write", (when) => {
    const { system, spawn, step, x, ChildOf, crowd } = begin();
    const eid = spawn();
    const part = spawn({ x: 5 }, ChildOf(eid));
    step();
    if (when === "before") system.teleport(eid);
    else x[eid] = 900;
    crowd();
    if (when === "before") x[eid] = 900;
    else system.teleport(eid);
    expect([system.queryPoint(900, 0), system.queryPoint(905, 0)]).toEqual([[eid], [part]]);
  });

  test("sees the parts of a teleported parent that is no collider, where parents are in an array", () => {
    const { world, system, spawn, step, x, Collider } = begin({ parents: [-1, -1, 1] });
    removeComponent(world, spawn(), Collider);
    spawn({ x: 5 });
    step();
    x[1] = 900;
    system.teleport(1);
    expect(system.queryPoint(905, 0)).toEqual([2]);
  });

  test("sees new layers after a refresh, and a new parent at once", () => {
    const { world, system, spawn, step, Collider, ChildOf } = begin();
    const [eid, parent] = [spawn({ x: 5 }), spawn({ x: 900 })];
    step();
    Collider.layer[eid] = 2;
    expect(system.queryPoint(5, 0, { layers: 2 })).toEqual([]);
    system.refresh(eid);
    expect(system.queryPoint(5, 0, { layers: 2 })).toEqual([eid]);
    addComponent(world, eid, ChildOf(parent));
    expect(system.queryPoint(905, 0)).toEqual([eid]);
  });

  test("does not see one that has a bad value, and sees it again once that is mended", () => {
    const { system, spawn, step, x } = begin();
    const eid = spawn();
    step();
    x[eid] = Number.NaN;
    expect([system.queryPoint(0, 0), system.placed(eid)]).toEqual([[], null]);
    step();
    x[eid] = 900;
    expect(system.queryPoint(900, 0)).toEqual([eid]);
  });

  test("before the first step sees every write, however far", () => {
    const { system, spawn } = createGame();
    const eids = Array.from({ length: 20 }, (_, i) => spawn({ x: 2 * i }));
    expect(system.queryPoint(0, 0)).toEqual([eids[0]]);
    system.Transform.x[eids[0]] = 900;
    system.Collider.layer[eids[0]] = 2;
    expect(system.queryPoint(900, 0, { layers: 2 })).toEqual([eids[0]]);
  });

  test("before each spawn reads a number of cells that does not grow with the world", () => {
    const readsFor = (count) => {
      let reads = 0;
      const frame = new Proxy(Array(count + 1).fill(0), {
        get(cells, key) {
          reads++;
          return cells[key];
        },
      });
      const { system, spawn, step } = createGame({ capacity: count, columns: { frame } });
      step();
      for (let i = 0; i < count; i++) {
        const [x, y] = [100 * (i % 40), 100 * Math.floor(i / 40)];
        expect(system.queryPoint(x, y)).toEqual([]);
        spawn({ x, y });
      }
      return reads;
    };
    expect(readsFor(1600) / readsFor(400)).toBeLessThan(4.2);
  });

  test("leaves events, touching and contact as the last step had them", () => {
    const { system, spawn, step, x } = begin();
    const [a, b] = [spawn({ x: 0 }), spawn({ x: 0.5 })];
    step();
    const contact = system.contact(a, b);
    x[b] = 10;
    expect(system.queryPoint(10, 0)).toEqual([b]);
    expect([pairsOf(system.begun()), system.touching(a, b), system.contact(a, b)]).toEqual([[[a, b]], true, contact]);
  });
});

test.each(["teleported", "attached again", "given a parent"])("a contact outlasts an entity's being %s", (how) => {
  const { world, system, spawn, step, x, ChildOf } = begin();
  const [hero, spike, cart] = [spawn({ x: 0 }), spawn({ x: 0.5 }), spawn({ x: 900 })];
  step();
  const contact = system.contact(hero, spike);
  if (how === "given a parent") addComponent(world, hero, ChildOf(cart));
  else if (how === "attached again") system.attach(hero, { x: 900 });
  else {
    x[hero] = 900;
    system.teleport(hero);
  }
  expect(system.queryPoint(900, 0)).toEqual([hero, cart]);
  const snapshot = system.snapshot();
  expect([contact.depth, system.contact(hero, spike)]).toEqual([expect.closeTo(0.5, 1), contact]);
  system.refresh(hero);
  expect(system.contact(hero, spike)).toBeNull();
  system.restore(snapshot);
  expect(system.contact(hero, spike)).toEqual(contact);
  step();
  expect(system.contact(hero, spike)).toBeNull();
});

describe("a mover", () => {
  test("stops at a wall that was just spawned, and at one that was just moved", () => {
    const { system, spawn, step, x } = begin();
    const hero = spawn({ shape: block(4, 4) });
    const wall = spawn({ shape: block(2, 4), x: 50 });
    expect(system.move(hero, { dx: 100, dy: 0 }).dx).toBeCloseTo(46);
    x[hero] = 0;
    step();
    x[wall] = 40;
    expect(system.move(hero, { dx: 100, dy: 0 }).dx).toBeCloseTo(36);
  });

  test.each([3, 300])("follows a lift that has gone %i pixels", (way) => {
    const { system, spawn, step, x, y } = begin();
    const rider = spawn({ shape: block(4, 4) });
    const lift = spawn({ shape: block(20, 4), y: 4 });
    const ride = () => system.move(rider, { dx: 0, dy: 1 }, { carry: true });
    ride();
    step();
    x[lift] += way;
    y[lift] -= way;
    expect(ride().groundId).toBe(lift);
    expect([x[rider], y[rider]]).toEqual([expect.closeTo(way), expect.closeTo(-way)]);
  });
});

describe("a continuous collider", () => {
  test.each([
    [undefined, true],
    [false, false],
  ])("with sweepTurns %s hits what it swings past: %s", (sweepTurns, hits) => {
    const { system, spawn, step, rotation } = begin({ sweepTurns });
    const [blade, slime] = [spawn({ shape: sword, rotation: -0.5, continuous: true }), spawn({ x: 50 })];
    step();
    rotation[blade] = 0.5;
    step();
    expect(system.touching(blade, slime)).toBe(hits);
  });

  test.each([
    ["attach", true, ({ system }, eid) => system.attach(eid, { x: 10 })],
    ["set", true, ({ world, Transform }, eid) => addComponent(world, eid, set(Transform, { x: 10 }))],
    ["refresh", true, ({ system, x }, eid) => x.fill(10, eid, eid + 1) && system.refresh(eid)],
    ["move", true, ({ system, x }, eid) => x.fill(10, eid, eid + 1) && system.move(eid, { dx: 1, dy: 0 })],
    ["a write", false, ({ x }, eid) => x.fill(10, eid, eid + 1)],
    ["a write and a question", false, ({ system, x }, eid) => x.fill(10, eid, eid + 1) && system.placed(eid)],
  ])("that is put by %s has a path from there in its first step: %s", (_, hasPath, put) => {
    const game = begin();
    const [, wall] = [game.spawn({ x: 5 }), game.spawn({ x: 20 })];
    game.step();
    const shot = game.bare();
    put(game, shot);
    game.Collider.continuous[shot] = 1;
    game.x[shot] = 100;
    expect(game.step()).toEqual(hasPath ? [[wall, shot, Begin, 0]] : []);
  });

  test("that is attached without a rotation, and then aimed, sweeps no turn", () => {
    const { spawn, step, rotation } = begin();
    spawn({ x: 30, y: 30 });
    rotation[spawn({ shape: sword, x: 0, continuous: true })] = Math.PI / 2;
    expect(step()).toEqual([]);
  });

  test("does not hit a mine that is dropped behind it, but a new one's path hits everything", () => {
    const { spawn, step, x } = begin();
    const hero = spawn({ x: 0, continuous: true });
    step();
    x[hero] = 100;
    const mine = spawn({ x: 50 });
    expect(step()).toEqual([]);
    const [shot, newWall] = [spawn({ x: 40, continuous: true }), spawn({ x: 60 })];
    x[shot] = 70;
    expect(step()).toEqual([
      [mine, shot, Begin, 0],
      [shot, newWall, Begin, 0],
    ]);
  });

  test.each([
    ["nothing", 15, End, 1],
    ["another wall of the same mask", 40, Stay, 19 / 40],
  ])("that leaves a wall and crosses %s", (_, to, phase, fraction) => {
    for (const turn of [0, 0.01]) {
      const { system, spawn, step, x, rotation } = begin();
      const level = spawn({ shape: drawMask(22, 9, (x) => x < 2 || x >= 20, { originX: 0 }) });
      const shot = spawn({ x: 0, continuous: true });
      step();
      x[shot] = to;
      rotation[shot] = turn;
      expect(step()).toEqual([[level, shot, phase, 0]]);
      expect(system.events.fraction[0]).toBeCloseTo(fraction, 2);
    }
  });

  /** A knight at 0 holds a hilt at 100, and a bystander stands at 50 and at -50. */
  function armed() {
    const game = begin();
    const [knight, other] = [game.spawn({ x: 0, layer: 0 }), game.spawn({ x: -100, y: 0, layer: 0 })];
    const hilt = game.spawn({ x: 100, continuous: true }, game.ChildOf(knight));
    for (const x of [50, -50, 150]) game.spawn({ shape: boxMask(4, 400), x });
    game.step();
    return { ...game, knight, other, hilt };
  }

  test("that is a part hits what its parent carries it through", () => {
    const { step, x, knight } = armed();
    x[knight] = -100;
    expect(step()).toHaveLength(1);
  });

  test.each([
    ["gets another parent", ({ world, hilt, other, ChildOf }) => addComponent(world, hilt, ChildOf(other))],
    [
      "loses its parent",
      ({ world, hilt, knight, x, ChildOf }) => {
        removeComponent(world, hilt, ChildOf(knight));
        x[hilt] = 0;
      },
    ],
    ["is mirrored by its parent", ({ scaleX, knight }) => scaleX.fill(-1, knight, knight + 1)],
    ...[true, false].map((collides) => [
      `gets a new parent with the old one's id, which collides: ${collides}`,
      ({ world, spawn, hilt, knight, ChildOf, Collider }) => {
        removeEntity(world, knight);
        expect(spawn({ x: -100, layer: 0 })).toBe(knight);
        if (!collides) removeComponent(world, knight, Collider);
        addComponent(world, hilt, ChildOf(knight));
      },
    ]),
  ])("strikes no bystander when it %s", (_, change) => {
    const game = armed();
    change(game);
    expect(game.step()).toEqual([]);
  });

  test.each([undefined, [-1, -1, -1, 1]])("that is new jumps with its parent, with the parents %o", (parents) => {
    const { world, system, spawn, step, x, ChildOf } = begin({ parents });
    const [knight] = [spawn({ x: 0, layer: 0 }), spawn({ x: 50 })];
    step();
    system.attach(addEntity(world, ChildOf(knight)), { x: 100, continuous: true });
    x[knight] = -100;
    system.teleport(knight);
    expect(step()).toEqual([]);
  });

  test("that mirrors itself keeps its path, and sweeps no turn", () => {
    const { spawn, step, x, scaleX } = begin();
    const hero = spawn({ shape: boxMask(20, 2), continuous: true });
    const [coin] = [spawn({ x: 50 }), spawn({ x: 50, y: 6 })];
    step();
    x[hero] = 100;
    scaleX[hero] = -1;
    expect(step()).toEqual([[hero, coin, Begin, 0]]);
  });

  test("that recovers from sitting out has no path", () => {
    const { spawn, step, x } = begin();
    const [shot] = [spawn({ continuous: true }), spawn({ x: 50 })];
    step();
    x[shot] = Number.NaN;
    step();
    x[shot] = 100;
    expect(step()).toEqual([]);
  });
});

describe("a mover's way", () => {
  const stairs = drawMask(200, 120, (x, y) => y >= 100 - 4 * Math.floor(x / 12), { originX: 0, originY: 0 });

  test.each(["mover", "part"])("of a continuous %s collects what lies on the stairs, and not the stairs", (who) => {
    const { system, spawn, step, ChildOf } = begin();
    const hero = spawn({ shape: block(4, 8), y: 92, continuous: who === "mover" });
    const collector = who === "part" ? spawn({ shape: block(4, 8), continuous: true }, ChildOf(hero)) : hero;
    spawn({ shape: stairs });
    const coin = spawn({ x: 66, y: 78, sensor: true });
    step();
    system.move(hero, { dx: 0, dy: 1 });
    expect(system.move(hero, { dx: 150, dy: 1 }, { stepHeight: 4 }).dy).toBeLessThan(-40);
    expect(step()).toEqual([[collector, coin, Begin, 0]]);
  });

  test("keeps only its latest corners, however long no step comes", () => {
    const { system, spawn, step } = begin();
    const hero = spawn({ x: 0, continuous: true });
    const [, late] = [10, 69_990].map((x) => spawn({ x, y: 4, sensor: true }));
    step();
    for (let i = 0; i < 70_000; i++) system.move(hero, { dx: 1, dy: i % 2 === 0 ? 4 : -4 });
    expect(step()).toEqual([[hero, late, Begin, 0]]);
  });

  test("is hit by a rock that flies through it, though the move looked at that rock", () => {
    const { system, spawn, step, x } = begin();
    const hero = spawn({ shape: block(4, 8), y: 92, continuous: true });
    spawn({ shape: stairs });
    const rock = spawn({ shape: block(2, 2), x: 8, y: 94 });
    step();
    system.move(hero, { dx: 1, dy: 1 }, { stepHeight: 4, snapDistance: 4 });
    x[rock] = -20;
    expect(step()).toEqual([[hero, rock, Begin, 0]]);
  });
});

describe("an entity", () => {
  test.each(["a relation", "an array"])("in a pool takes its parts with it, and brings them back, by %s", (kind) => {
    const parents = kind === "an array" ? [-1, -1, 1, 2, -1] : undefined;
    const { world, system, spawn, step, ChildOf } = begin({ parents });
    const foe = spawn({ x: 50 });
    const arm = spawn({ x: 5 }, ChildOf(foe));
    const hurtbox = spawn({ x: 5 }, ChildOf(arm));
    const hero = spawn({ x: 60 });
    step();
    addComponent(world, foe, Pooled);
    expect(system.ids()).toEqual([hero]);
    expect(step()).toEqual([[hurtbox, hero, End, 1]]);
    removeComponent(world, foe, Pooled);
    expect(system.queryPoint(60, 0)).toEqual([hurtbox, hero]);
    expect(step()).toEqual([[hurtbox, hero, Begin, 0]]);
  });

  test("with two parents sits out, and is reported, until it has one", () => {
    const { world, system, spawn, step, reports, ChildOf } = begin({ exclusive: false });
    const [first, second] = [spawn({ x: 10 }), spawn({ x: 20 })];
    const part = spawn({ x: 5 }, ChildOf(first), ChildOf(second));
    step();
    expect([system.ids(), reports]).toEqual([[first, second], [[part, expect.stringContaining("several parents")]]]);
    removeComponent(world, part, ChildOf(first));
    expect(system.queryPoint(25, 0)).toEqual([part]);
  });

  test("keeps what was written before its components were added, and nothing of its id's last owner", () => {
    const { world, system, spawn, Transform, Sprite, Collider } = begin();
    removeEntity(world, spawn({ x: 7, y: 7, scale: 3, layer: 4 }));
    const eid = addEntity(world);
    Transform.x[eid] = 30;
    Transform.y[eid] = 40;
    Collider.layer[eid] = 2;
    addComponents(world, eid, [Transform, Sprite, Collider]);
    expect(system.placed(eid)).toMatchObject({ x: 30, y: 40, matrix: { a: 1 } });
    expect(system.queryPoint(30, 40, { layers: 2 })).toEqual([eid]);
  });
});

describe("a filter", () => {
  const ray = { x: -5, y: 0.5, dx: 50, dy: 0 };
  const questions = {
    queryPoint: (system, filter) => system.queryPoint(10, 0, filter)[0],
    queryRect: (system, filter) => system.queryRect({ x: 5, y: 0, width: 9, height: 1 }, filter)[0],
    queryCircle: (system, filter) => system.queryCircle({ x: 10, y: 0, radius: 3 }, filter)[0],
    queryMask: (system, filter) => system.queryMask(place(block(9, 1), { x: 5 }), filter)[0],
    nearest: (system, filter) => system.nearest(9, 0, 5, filter)?.id,
    raycast: (system, filter) => system.raycast({ ...ray, x: 5 }, filter)?.id,
    raycastAll: (system, filter) => system.raycastAll({ ...ray, x: 5 }, filter)[0]?.id,
    sweep: (system, filter) => system.sweep(1, ray, filter)?.id,
    sweepMask: (system, filter) => system.sweepMask(place(block(1, 1), { x: 5 }), ray, filter)?.id,
  };

  test.each(Object.keys(questions))("of %s leaves sensors out on request, as they are now", (name) => {
    const { system, spawn, step, Collider } = begin();
    spawn();
    const [smoke, wall] = [spawn({ x: 10, sensor: true }), spawn({ x: 10 })];
    step();
    const ask = (sensors) => questions[name](system, { sensors });
    expect([undefined, true, false].map(ask)).toEqual([smoke, smoke, wall]);
    Collider.sensor[smoke] = 0;
    expect(ask(false)).toBe(smoke);
    expect(() => ask(0)).toThrow(/^sensors is 0/);
  });

  test.each(["layer", "collidesWith"])("or a move with the option %s is refused", (name) => {
    const { system, spawn, x } = begin();
    spawn();
    for (const ask of Object.values(questions)) expect(() => ask(system, { [name]: 1 })).toThrow('use "layers"');
    expect(() => system.move(1, ray, { [name]: 1 })).toThrow('use "layers"');
    expect(x[1]).toBe(0);
  });
});

describe("a snapshot", () => {
  function dug() {
    const game = begin();
    const ground = block(300, 300);
    game.spawn({ shape: ground });
    game.step();
    const snapshot = game.system.snapshot();
    fillRect(ground, { x: 0, y: 0, width: 10, height: 10 }, false);
    return { ...game, ground, snapshot };
  }

  test("fills a crater in, as often as it is restored", () => {
    const { system, step, ground, snapshot } = dug();
    for (let round = 0; round < 2; round++) {
      step();
      expect(system.queryPoint(5, 5)).toEqual([]);
      system.restore(snapshot);
      expect([system.queryPoint(5, 5), countPixels(ground)]).toEqual([[1], 90_000]);
      fillRect(ground, { x: 0, y: 0, width: 300, height: 200 }, false);
    }
  });

  test("gives another space the old pixels, and leaves the game's mask alone", () => {
    const { system, ground, snapshot } = dug();
    const past = createSpace();
    past.restore(snapshot);
    expect([past.queryPoint(5, 5), system.queryPoint(5, 5), countPixels(ground)]).toEqual([[1], [], 89_900]);
  });

  test("knows that an entity from a pool has yet to be put somewhere", () => {
    const { world, system, spawn, step, x, crowd } = begin();
    const shot = spawn({ x: 10 }, Pooled);
    step();
    const snapshot = system.snapshot();
    removeComponent(world, shot, Pooled);
    x[shot] = 20;
    addComponent(world, shot, Pooled);
    x[shot] = 10;
    system.restore(snapshot);
    removeComponent(world, shot, Pooled);
    crowd();
    x[shot] = 900;
    expect(system.queryPoint(900, 0)).toEqual([shot]);
  });
});
