// Whole games that spawn, write, ask, move and step in any order.
import {
  addComponent,
  addComponents,
  getRelationTargets,
  hasComponent,
  query,
  removeComponent,
  removeEntity,
  set,
} from "bitecs";
import { createSpace, fillCircle, place } from "hitmask/core";
import { expect, test } from "vitest";
import { chance, forAllScenes } from "../../core/test/support/scenes";
import { ChildOf, createRollbackGame, Drifter, Inactive, LIFT, RIDER, SOLID } from "./support/rollback-game";

/** One of the system's or a space's questions, about a place near an entity. */
function anyQuestion(random, { masks }, { x: nearX, y: nearY }) {
  const [x, y] = [nearX + random.between(-6, 6), nearY + random.between(-6, 6)];
  const ray = { x, y, dx: random.between(-60, 60), dy: random.between(-60, 60) };
  const probe = place(masks.get(1), { x, y, rotation: x });
  const filter = random.pick([{}, { layers: 1 }, { layers: 2 }, { sensors: false }, { ignore: random.whole(1, 20) }]);
  return random.pick([
    (space) => space.queryPoint(x, y, filter),
    (space) => space.queryCircle({ x, y, radius: 9 }, filter),
    (space) => space.queryMask(probe, filter),
    (space) => space.nearest(x, y, 50, filter),
    (space) => space.raycast(ray, filter),
    (space) => space.raycastAll(ray, filter),
    (space) => space.sweepMask(probe, ray, filter),
  ]);
}

/**
 * Returns all that the game saw. In a game that is not `wild`, nothing goes 16 pixels between steps without a teleport.
 * `beforeAsking` and `between` must change nothing.
 */
function play(seed, { wild = false, beforeAsking, between }) {
  const random = chance(seed);
  const game = createRollbackGame({ crowd: random.pick([6, 40]), sweepTurns: random.odds(0.8) });
  const { world, system } = game;
  const { Transform, Sprite, Collider } = system;
  const { x, y, rotation, scaleX } = Transform;
  const parentOf = (eid) => getRelationTargets(world, eid, ChildOf)[0];
  const isBelow = (eid, top) => eid !== undefined && (eid === top || isBelow(parentOf(eid), top));
  const anyOf = (random) => random.pick(Array.from(query(world, [Drifter])).sort((p, q) => p - q));
  const anyPlace = (random) => ({ x: random.between(0, game.side), y: random.between(0, game.side) });
  const anyKind = (random) => ({ sheet: random.whole(0, 2), continuous: random.odds(0.5), sensor: random.odds(0.2) });
  const jump = (random, eid) => {
    ({ x: x[eid], y: y[eid] } = anyPlace(random));
  };
  const isRoot = (eid) => parentOf(eid) === undefined;
  const isActive = (eid) => eid === undefined || (!hasComponent(world, eid, Inactive) && isActive(parentOf(eid)));

  function ask(random, eid) {
    const question = anyQuestion(random, game, { x: x[eid], y: y[eid] });
    beforeAsking?.(game, question);
    return [question(system), system.placed(eid) && [system.placed(eid).matrix, system.rootOf(eid)]];
  }
  function move(eid, motion, options) {
    beforeAsking?.(game);
    if (system.placed(eid) !== null) return system.move(eid, motion, options);
  }
  const calm = [
    ask,
    ask,
    ask,
    (random) => game.spawn({ ...anyPlace(random), ...anyKind(random) }, Drifter),
    (random, eid) => {
      const part = game.newEntity();
      addComponents(world, part, [Drifter, ChildOf(eid)]);
      system.attach(part, { x: 3, rotation: random.next(), layer: 2, ...anyKind(random) });
      if (!isActive(part)) removeEntity(world, part);
    },
    (_, eid) => query(world, [Drifter]).length > 12 && isRoot(eid) && removeEntity(world, eid),
    (random, eid) => {
      x[eid] += random.between(-1, 1);
      y[eid] += random.between(-1, 1);
      rotation[eid] += random.between(-0.1, 0.1);
    },
    (random) => {
      x[LIFT] += random.between(-1, 1);
      return move(RIDER, { dx: random.between(-0.3, 0.3), dy: 2 }, { carry: true, layers: SOLID });
    },
    (random, eid) => isRoot(eid) && move(eid, { dx: random.between(-9, 9), dy: random.between(-9, 9) }),
    (random, eid) => {
      if (!isRoot(eid)) return;
      const isFirst = random.odds(0.5);
      if (isFirst) system.teleport(eid);
      jump(random, eid);
      if (!isFirst) system.teleport(eid);
    },
    (random) => fillCircle(game.masks.get(3), { x: random.between(0, 60), y: 0, radius: 3 }, random.odds(0.3)),
    (_, eid) => addComponent(world, eid, Inactive),
    (_, eid) => {
      if (!hasComponent(world, eid, Inactive) || !isActive(parentOf(eid))) return;
      removeComponent(world, eid, Inactive);
      // Its path starts at a refresh, so every game makes one.
      system.refresh(eid);
    },
  ];
  const rough = [
    jump,
    () => Array.from(system.colliding(), ({ self, other }) => system.contact(self, other)),
    (_, eid) => system.teleport(eid),
    (_, eid) => removeComponent(world, eid, Inactive),
    (_, eid) => (hasComponent(world, eid, Collider) ? removeComponent : addComponent)(world, eid, Collider),
    (random, eid, other = anyOf(random)) => isBelow(other, eid) || addComponent(world, eid, ChildOf(other)),
    (_, eid) => isRoot(eid) || removeComponent(world, eid, ChildOf(parentOf(eid))),
    (random, eid) => scaleX.fill(random.pick([-1, 1, 0, 9, Number.NaN]), eid, eid + 1) && null,
    (random, eid) => Sprite.frame.fill(random.pick([0, 0, 9]), eid, eid + 1) && null,
    (random, eid) => Collider.layer.fill(random.whole(1, 3), eid, eid + 1) && null,
    (random, eid) => addComponent(world, eid, set(Transform, anyPlace(random))),
    (random, eid) => system.attach(eid, { ...anyPlace(random), ...anyKind(random) }),
    (random) => {
      const eid = game.newEntity();
      addComponents(world, eid, [Drifter, Transform, Sprite, Collider]);
      Collider.continuous[eid] = 1;
      if (random.odds(0.5)) jump(random, eid);
    },
  ];
  const actions = wild ? [...calm, ...rough] : calm;

  /** The last few entities are picked most, so that one meets many changes between two steps. */
  function act(random, recent = []) {
    if (random.odds(0.06)) return system.step(world) && game.look();
    const known = random.pick(recent.slice(-3));
    const eid = random.odds(0.6) && known && hasComponent(world, known, Drifter) ? known : anyOf(random);
    if (eid === undefined) return null;
    const answer = random.pick(actions)(random, eid);
    recent.push(typeof answer === "number" ? answer : eid);
    return answer;
  }

  game.populate(random);
  if (random.odds(0.8)) system.step(world);
  const recent = [];
  return Array.from({ length: 250 }, () => {
    between?.(game, act);
    return JSON.stringify(act(random, recent));
  });
}

/** Now and then, plays some other future and comes back. */
const rollingBack = (random) => (game, act) => {
  if (!random.odds(0.04)) return;
  const saved = game.save();
  for (let left = random.whole(1, 30); left > 0; left--) act(random);
  game.load(saved);
};

function expectSame(seen, expected) {
  const at = seen.findIndex((line, index) => line !== expected[index]);
  expect(seen[at], `action ${at}`).toBe(expected[at]);
}

/** A plain space that has just read all that the game has. */
function spaceOf({ world, system, masks }) {
  const { Transform, Sprite, Collider } = system;
  const parent = Array.from(Transform.x, () => -1);
  for (const eid of query(world, [Transform])) parent[eid] = getRelationTargets(world, eid, ChildOf)[0] ?? -1;
  const isActive = (eid) => eid < 0 || (!hasComponent(world, eid, Inactive) && isActive(parent[eid]));
  const space = createSpace();
  const columns = { ...Transform, ...Sprite, ...Collider, parent };
  space.sync(Array.from(query(world, [Collider])).filter(isActive), { masks, columns });
  return space;
}

test("a game that never refreshes sees the world as it is, and plays as one that always does, across rollbacks", () => {
  forAllScenes(6, (random) => {
    const seed = random.whole(0, 1e9);
    const check = (game, question) => question && expect(question(game.system)).toEqual(question(spaceOf(game)));
    const refreshing = play(seed, { beforeAsking: ({ system }) => system.refresh() });
    expectSame(play(seed, { beforeAsking: check }), refreshing);
    expectSame(play(seed, { between: rollingBack(random) }), refreshing);
  });
});

test("neither extra questions nor rollbacks change anything, whatever jumps and new parents there are", () => {
  forAllScenes(10, (random) => {
    const seed = random.whole(0, 1e9);
    const plain = play(seed, { wild: true });
    const curious = (game) => anyQuestion(random, game, { x: 20, y: 20 })(game.system);
    expectSame(play(seed, { wild: true, between: curious }), plain);
    expectSame(play(seed, { wild: true, between: rollingBack(random) }), plain);
  });
});
