import { query, removeEntity } from "bitecs";
import { loadSheet } from "hitmask/assets";
import { overlaps, place } from "hitmask/core";
import { expect, test } from "vitest";
import { createRandom } from "../src/random";
import { createWalls, flowTo, tileAt, tilesOf } from "../src/scenes/horde/dungeon";
import { createGame, KINDS, positionOf, Shot, spawnBeetle } from "../src/scenes/horde/game";
import { STAGES } from "../src/scenes/horde/rules";

const sheet = await loadSheet({ atlas: new URL("../assets/horde/sprites.json", import.meta.url) });

function play(game, steps, controls = {}) {
  for (let step = 0; step < steps; step++) for (const stage of STAGES) stage(game, controls);
}

function put({ collisions }, eid, x, y) {
  collisions.Transform.x[eid] = x;
  collisions.Transform.y[eid] = y;
  collisions.teleport(eid);
}

/** A dungeon with the hero at a point, these beetles, and the boss in the farthest corner. */
function sceneOf([x, y], ...spots) {
  const game = createGame(sheet, 0, 1);
  put(game, game.hero, x, y);
  put(game, game.boss, 1660, 1100);
  const beetles = spots.map((spot) => {
    const eid = spawnBeetle(game, [{ x, y }]);
    put(game, eid, ...spot);
    return eid;
  });
  return { game, beetles };
}

const gapOf = (game, a, b) => {
  const [p, q] = [positionOf(game, a), positionOf(game, b)];
  return Math.hypot(p.x - q.x, p.y - q.y);
};

test("from every tile of the floor, the flow field leads to the goal over open tiles", () => {
  const [goal] = tilesOf("b");
  const flow = flowTo(goal);
  function arrives(tile, steps) {
    const next = flow.get(tile);
    return next === goal || (steps > 0 && !"#o".includes(next.symbol) && arrives(next, steps - 1));
  }
  expect(tilesOf(".oHB").filter((tile) => !arrives(tile, 100))).toEqual([]);
});

test("a foe sees past other foes, but not past a wall or a crystal", () => {
  const { game, beetles } = sceneOf([760, 500], [800, 500], [900, 500], [520, 500], [940, 260]);
  play(game, 6);
  expect(beetles.map((eid) => game.Foe.sees[eid])).toEqual([1, 1, 0, 0]);
});

test("beetles from every burrow, and the boss, find their way through the doors to the hero", () => {
  const { game, beetles } = sceneOf([880, 600], ...tilesOf("b").map(({ x, y }) => [x, y]));
  const far = new Set([...beetles, game.boss]);
  while (game.time < 2400 && far.size > 0) {
    play(game, 10);
    for (const eid of far) if (gapOf(game, eid, game.hero) < 70) far.delete(eid);
  }
  expect(far).toEqual(new Set());
  game.Body.health[game.hero] = 10;
  play(game, 100);
  expect(game.outcome).toBe("lost");
});

test("a shot knocks back the first foe in its way, the next slays it, and a wall stops the rest", () => {
  const { game, beetles } = sceneOf([880, 600], [980, 600], [1140, 600]);
  const [near, far] = beetles;
  play(game, 30);
  const before = gapOf(game, near, game.hero);
  play(game, 1, { fire: true });
  play(game, 12);
  expect(beetles.map((eid) => game.Body.health[eid])).toEqual([1, 2]);
  expect(gapOf(game, near, game.hero)).toBeGreaterThan(before + 10);
  play(game, 1, { fire: true });
  play(game, 12);
  expect([game.slain, game.Body.health[far]]).toEqual([1, 2]);

  removeEntity(game.world, far);
  play(game, 1, { fire: true, walk: { dx: 0, dy: -1 } });
  play(game, 20);
  // The wall ends at 360, and the tip of a shot is 10 ahead of its middle.
  expect([query(game.world, [Shot]).length, game.effects.blasts.at(-1).y]).toEqual([0, expect.closeTo(370, 0)]);
});

test("a shock wave spares those behind a wall, and must recharge", () => {
  const { game, beetles } = sceneOf([880, 380], [880, 430], [880, 300]);
  // What a body moves in the step of its teleport is a part of the jump, and gives it no velocity.
  play(game, 1);
  play(game, 20, { shock: true });
  expect(beetles.map((eid) => game.Body.health[eid])).toEqual([1, 2]);
  expect(gapOf(game, beetles[0], game.hero)).toBeGreaterThan(100);
});

test("the boss wades through a crowd at nearly its full speed", () => {
  const crowd = Array.from({ length: 80 }, (_, index) => [720 + 16 * (index % 10), 544 + 16 * Math.floor(index / 10)]);
  const { game } = sceneOf([1000, 600], ...crowd);
  put(game, game.boss, 660, 600);
  game.collisions.Transform.rotation[game.boss] = 0;
  // The beetles are sent against it.
  for (let step = 0; step < 150; step++) {
    for (const eid of query(game.world, [game.Foe])) if (eid !== game.boss) game.Velocity.dx[eid] = -1;
    play(game, 1);
  }
  expect(positionOf(game, game.boss).x - 660).toBeGreaterThan(0.8 * 150 * KINDS.boss.speed);
});

test("a hero who slays the boss has won, and the burrows fall quiet", () => {
  const game = createGame(sheet, 6, 1);
  put(game, game.boss, 1100, 620);
  game.Body.health[game.boss] = 3;
  while (game.outcome === "playing" && game.time < 2000) play(game, 1, { fire: true, shock: true });
  expect(game.outcome).toBe("won");
  for (const eid of [...query(game.world, [game.Foe])]) removeEntity(game.world, eid);
  play(game, 10);
  expect([game.outcome, query(game.world, [game.Foe]).length]).toEqual(["won", 0]);
});

test.each([
  [150, 400],
  [3000, 6],
])("random play among %i beetles for %i steps keeps everyone out of the walls", (count, steps) => {
  const seed = count + Number(process.env.SEED ?? 0);
  const random = createRandom(seed);
  const game = createGame(sheet, count, seed);
  const crystal = sheet.frames[sheet.indexOf("crystal-0")];
  const solids = [place(createWalls()), ...tilesOf("o").map(({ x, y }) => place(crystal, { x, y }))];
  const faults = [];
  let controls = {};
  for (let step = 0; step < steps; step++) {
    if (step % 40 === 0) {
      controls = {
        walk: { dx: random(-1, 1), dy: random(-1, 1) },
        fire: random(0, 1) < 0.6,
        shock: random(0, 1) < 0.5,
      };
    }
    game.Body.health[game.hero] = KINDS.hero.health;
    play(game, 1, controls);
    for (const eid of query(game.world, [game.Body])) {
      const placed = game.collisions.placed(eid);
      const isOnFloor = (tileAt(placed.x, placed.y)?.symbol ?? "#") !== "#";
      if (!isOnFloor || solids.some((solid) => overlaps(placed, solid)))
        faults.push({ step, eid, ...positionOf(game, eid) });
    }
  }
  expect(faults.slice(0, 3)).toEqual([]);
  expect(query(game.world, [game.Foe]).length).toBeGreaterThan(0.8 * count);
});
