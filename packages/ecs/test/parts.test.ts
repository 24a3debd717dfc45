import {
  addComponent,
  addEntity,
  addPrefab,
  createRelation,
  createWorld,
  entityExists,
  getAllEntities,
  getRelationTargets,
  hasComponent,
  IsA,
  removeComponent,
  removeEntity,
  resetWorld,
} from "bitecs";
import { boxMask, overlaps, place, placeWithMatrix } from "hitmask/core";
import { createComponents } from "hitmask/ecs";
import { describe, expect, test } from "vitest";
import { anyMask, forAllScenes } from "../../core/test/support/scenes";
import { Begin, createGame, End, pairsOf } from "./support/game";

function createFamilies(options = {}, relation = { exclusive: true, autoRemoveSubject: true }) {
  const ChildOf = createRelation(relation);
  const game = createGame({ parent: ChildOf, ...options });
  /** A parent that is no collider. */
  function spawnPivot(values = {}) {
    const eid = game.spawn(values);
    removeComponent(game.world, eid, game.system.Sprite, game.system.Collider);
    return eid;
  }
  return { ...game, ChildOf, spawnPivot, xOf: (eid) => game.system.placed(eid)?.matrix.e };
}

const times = (p, q) => ({
  ...{ a: p.a * q.a + p.c * q.b, b: p.b * q.a + p.d * q.b, c: p.a * q.c + p.c * q.d, d: p.b * q.c + p.d * q.d },
  ...{ e: p.a * q.e + p.c * q.f + p.e, f: p.b * q.e + p.d * q.f + p.f },
});

/** A collider's root and placement, from the world alone. Null if it must sit out. */
function composeByHand({ world, masks, system, ChildOf }, eid) {
  const { x, y, rotation, scaleX, scaleY } = system.Transform;
  const poseOf = (id) => ({ x: x[id], y: y[id], rotation: rotation[id], scaleX: scaleX[id], scaleY: scaleY[id] });
  const mask = masks.get(system.Sprite.sheet[eid]);
  let { matrix } = place(mask, { ...poseOf(eid), flipX: system.Sprite.flipX[eid] });
  const line = [eid];
  for (;;) {
    const [parent, second] = getRelationTargets(world, line.at(-1), ChildOf);
    if (parent === undefined) return { eid, root: line.at(-1), placed: placeWithMatrix(mask, matrix) };
    if (second !== undefined || line.includes(parent) || !hasComponent(world, parent, system.Transform)) return null;
    matrix = times(place(masks.get(0), poseOf(parent)).matrix, matrix);
    line.push(parent);
  }
}

test.each([
  { exclusive: true, autoRemoveSubject: true },
  { exclusive: true, autoRemoveSubject: false },
  { exclusive: false, autoRemoveSubject: false },
])("parts lie where transforms composed by hand put them, under a relation that is %o", (relation) => {
  const totals = { parts: 0, out: 0, pairs: 0 };
  forAllScenes(12, (random) => {
    const game = createFamilies({}, relation);
    const { world, masks, system, ChildOf, spawn, spawnPivot, step, reports } = game;
    const sheets = [1, 2, 3].map(() => masks.add(anyMask(random, 8)));
    const anyValues = () => ({
      ...{ x: random.between(-12, 12), y: random.between(-12, 12), rotation: random.between(0, 7) },
      ...{ scaleX: random.pick([1, 1, -1, 1.5]), scaleY: random.pick([1, 1, 0.7]) },
      ...{ sheet: random.pick(sheets), flipX: random.odds(0.3) },
    });
    const changes = [
      () => spawn(anyValues()),
      () => spawnPivot(anyValues()),
      (eid) => spawn(anyValues(), ChildOf(eid)),
      (eid) => spawn(anyValues(), ChildOf(eid)),
      (eid) => system.attach(eid, anyValues()),
      (eid) => [removeEntity(world, eid), spawn(anyValues())],
      (eid) => removeEntity(world, eid),
      (eid) => random.odds(0.3) && removeComponent(world, eid, system.Transform),
      (eid, other) => eid !== other && addComponent(world, eid, ChildOf(other)),
      (eid) => removeComponent(world, eid, ...getRelationTargets(world, eid, ChildOf).slice(0, 1).map(ChildOf)),
      () => system.refresh(),
    ];
    for (let i = 0; i < 8; i++) spawn(anyValues());

    for (let frame = 0; frame < 20; frame++) {
      for (let n = random.whole(0, 6); n > 0; n--) {
        const living = getAllEntities(world);
        if (living.length === 0) spawn(anyValues());
        else random.pick(changes)(random.pick(living), random.pick(living));
      }
      const isCollider = (eid) => [system.Transform, system.Sprite].every((part) => hasComponent(world, eid, part));
      const colliders = getAllEntities(world)
        .filter(isCollider)
        .sort((p, q) => p - q);
      const wanted = colliders.map((eid) => composeByHand(game, eid)).filter(Boolean);
      step();

      expect(system.ids()).toEqual(wanted.map(({ eid }) => eid));
      for (const { eid, root, placed } of wanted) {
        const { matrix } = system.placed(eid);
        expect(Math.max(...[..."abcdef"].map((k) => Math.abs(matrix[k] - placed.matrix[k])))).toBeLessThan(1e-9);
        expect(system.rootOf(eid)).toBe(root);
      }
      const touches = (p, q) => p.eid < q.eid && p.root !== q.root && overlaps(p.placed, q.placed);
      const pairs = wanted.flatMap((p) => wanted.filter((q) => touches(p, q)).map((q) => [p.eid, q.eid]));
      expect(pairsOf(system.colliding())).toEqual(pairs);
      const out = colliders.filter((eid) => !system.placed(eid));
      expect(reports.map(([eid]) => eid)).toEqual(expect.arrayContaining(out));
      totals.parts += wanted.filter(({ eid, root }) => eid !== root).length;
      totals.out += out.length;
      totals.pairs += pairs.length;
    }
  });
  expect(Math.min(...Object.values(totals))).toBeGreaterThan(0);
});

test.each([
  ["its parent", 0.9, 0],
  ["both it and its parent", 0.5, 0.4],
])("a sword hits every one-pixel target in its arc and none outside, when %s turns", (_, bodyTurn, ownTurn) => {
  const { system, ChildOf, masks, spawn, spawnPivot, step } = createFamilies({ sweepTurns: true, capacity: 500 });
  const body = spawnPivot({ x: 100, y: 100 });
  // The blade reaches from 10 to 40 from the body. Where it turns itself, it does so about the body's origin too.
  const blade = boxMask(30, 2, { originX: ownTurn === 0 ? 0 : -1 / 3, originY: 0.5 });
  const sword = spawn({ shape: blade, x: ownTurn === 0 ? 10 : 0, continuous: true }, ChildOf(body));
  const sheet = masks.add(boxMask(1, 1));
  const target = (radius, angle) =>
    spawn({ sheet, x: 100 + radius * Math.cos(angle), y: 100 + radius * Math.sin(angle) });
  const inside = [];
  for (let i = 0; i < 100; i++) {
    inside.push(target(10.5 + ((i * 7) % 30), 0.2 + 0.025 * i));
    target(i % 2 === 0 ? 8.5 : 41.5, 0.027 * i);
    target(10.5 + ((i * 7) % 30), 3 + 0.029 * i);
  }
  step();
  const hit = [];
  for (let frame = 0; frame < 3; frame++) {
    system.Transform.rotation[body] += bodyTurn;
    system.Transform.rotation[sword] += ownTurn;
    step();
    for (const { other } of system.begun(ChildOf(body))) hit.push(other);
  }
  expect(hit.sort((p, q) => p - q)).toEqual(inside);
});

describe("a part", () => {
  test("sits out while its parent has no Transform, and the game is told which entity that is", () => {
    const { world, system, ChildOf, spawn, step, reports, xOf } = createFamilies();
    const body = addEntity(world);
    const hand = spawn({ x: 3 }, ChildOf(body));
    const ring = spawn({ x: 1 }, ChildOf(hand));
    step();
    expect(system.ids()).toEqual([]);
    expect(reports).toEqual(
      [hand, ring].map((eid) => [eid, expect.stringContaining(`Entity ${eid} is a part of entity 1, which`)]),
    );
    addComponent(world, body, system.Transform);
    step();
    expect([xOf(hand), xOf(ring)]).toEqual([3, 4]);
  });

  test("on a circle of parents sits out until the circle is broken", () => {
    const { world, system, ChildOf, spawn, step, reports } = createFamilies();
    const first = spawn();
    const second = spawn({}, ChildOf(first));
    addComponent(world, first, ChildOf(second));
    step();
    expect([system.ids(), reports.map(([eid]) => eid)]).toEqual([[], [1, 2]]);
    expect(reports[0][1]).toMatch(/^Entity 1 .*circle/);
    removeComponent(world, first, ChildOf(second));
    expect([step(), system.ids()]).toEqual([[], [1, 2]]);
  });

  test("ends its pairs when it goes with its parent", () => {
    const { world, system, ChildOf, spawn, step } = createFamilies();
    const body = spawn({ x: 5 });
    const [sword, rock] = [spawn({ x: 5 }, ChildOf(body)), spawn({ x: 10 })];
    expect(step()).toEqual([[sword, rock, Begin, 0]]);
    removeEntity(world, body);
    expect([step(), entityExists(world, sword)]).toEqual([[[sword, rock, End, 1]], false]);
    expect(pairsOf(system.ended(ChildOf(body)))).toEqual([[sword, rock]]);
  });

  test("goes along with a move, blocks no move of its family, and is ignored with its parent", () => {
    const { system, ChildOf, spawn, step, xOf } = createFamilies();
    const body = spawn();
    const sword = spawn({ x: 2 }, ChildOf(body));
    step();
    system.move(body, { dx: 10, dy: 0 });
    expect([xOf(body), xOf(sword), system.Transform.x[sword]]).toEqual([10, 12, 2]);
    expect([system.queryPoint(12, 0), system.queryPoint(12, 0, { ignore: body })]).toEqual([[sword], []]);
  });

  test("is not swept when its parent, which is no collider, teleports", () => {
    const { system, ChildOf, spawn, spawnPivot, step } = createFamilies();
    const body = spawnPivot();
    spawn({ continuous: true }, ChildOf(body));
    spawn({ x: 10 });
    step();
    system.Transform.x[body] = 20;
    system.teleport(body);
    expect(step()).toEqual([]);
    system.Transform.x[body] = 0;
    expect(step()).toEqual([[2, 3, Begin, 0]]);
  });

  test("may be older than the system, come from a prefab, or follow a reset", () => {
    const [world, components, parent] = [createWorld(), createComponents(10), createRelation()];
    const older = createGame({ components }, world);
    older.spawn({ x: 1 }, parent(older.spawn({ x: 10 })));
    const { system, spawn, step } = createGame({ components, parent }, world);
    const prefab = system.attach(addPrefab(world), { x: 2 });
    addComponent(world, prefab, parent(1));
    const instance = addEntity(world, IsA(prefab));
    step();
    expect([system.queryPoint(11, 0), system.queryPoint(12, 0)]).toEqual([[2], [instance]]);
    resetWorld(world);
    spawn({ x: 5 }, parent(spawn({ x: 20 })));
    expect(system.queryPoint(25, 0)).toEqual([2]);
  });

  test("in a game's own arrays needs a parent with the components that hold them", () => {
    const [Position, Rotation, Solid, parent] = [{ x: [], y: [] }, [], {}, createRelation()];
    const columns = { ...Position, rotation: Rotation };
    const query = [Position, Rotation, Solid];
    const { world, system, step, reports } = createGame({ query, columns, parent, angleUnit: "degrees", capacity: 0 });
    const body = addEntity(world, Position);
    const hand = addEntity(world, ...query, parent(body));
    Object.assign(Position.x, { [body]: 10, [hand]: 5 });
    Object.assign(Position.y, { [body]: 0, [hand]: 0 });
    Object.assign(Rotation, { [body]: 90, [hand]: 0 });
    step();
    expect([system.ids(), reports.length]).toEqual([[], 1]);
    addComponent(world, body, Rotation);
    step();
    expect(system.placed(hand).matrix).toMatchObject({ e: 10, f: 5 });
  });
});

test.each([
  [{ parent: {} }, "parent is an object, but must be a relation"],
  [{ parent: createRelation(), columns: { parent: [] } }, "columns.parent"],
])("the options %o are refused", (options, message) => {
  expect(() => createGame(options)).toThrow(message);
});
