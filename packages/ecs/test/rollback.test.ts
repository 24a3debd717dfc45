import { addComponent, getAllEntities, hasComponent, Not, observe, onAdd, removeEntity, resetWorld } from "bitecs";
import { createSpace, place } from "hitmask/core";
import { createComponents } from "hitmask/ecs";
import { describe, expect, test } from "vitest";
import { chance, forAllScenes } from "../../core/test/support/scenes";
import { Begin, createGame, createTouchingPair, End, pairsOf, Stay } from "./support/game";
import { createRollbackGame } from "./support/rollback-game";

/** What may become of the world before the game loads a save into it. */
const upheavals = [
  (game) => game,
  (game) => game,
  (game) => {
    for (const eid of getAllEntities(game.world)) removeEntity(game.world, eid);
    return game;
  },
  (game) => {
    resetWorld(game.world);
    return game;
  },
  (game, options) => createRollbackGame(options, game.masks),
];

test.each([
  { crowd: 20, scenes: 5, frames: 40 },
  { crowd: 300, scenes: 2, frames: 20 },
])(
  "a game of $crowd that goes back sees what one sees that never did",
  ({ crowd, scenes, frames }) => {
    const met = new Set();
    forAllScenes(scenes, (random) => {
      const options = { crowd, sweepTurns: random.odds(0.5) };
      const anyInput = () => random.whole(0, 1e9);
      const steady = createRollbackGame(options);
      let game = createRollbackGame(options);
      const start = anyInput();
      for (const each of [steady, game]) each.populate(chance(start));

      let saved = null;
      for (let frame = 0; frame < frames; frame++) {
        if (random.odds(0.3)) {
          saved = game.save(saved);
          for (let tries = random.whole(1, 2); tries > 0; tries--) {
            for (let ahead = random.whole(0, 4); ahead > 0; ahead--) game.play(anyInput());
            game = random.pick(upheavals)(game, options);
            game.load(saved);
            expect(game.look()).toEqual(steady.look());
          }
        }
        const input = anyInput();
        const seen = steady.play(input);
        expect(game.play(input)).toEqual(seen);
        if (seen.move?.carried.dx) met.add("a carried rider");
        if (seen.begun.some(({ fraction }) => fraction < 1)) met.add("a crossing");
        if (seen.ended[2].some(({ selfRemoved }) => selfRemoved)) met.add("a removed part");
      }
    });
    expect([...met].sort()).toEqual(["a carried rider", "a crossing", "a removed part"]);
  },
  60_000,
);

describe("restore", () => {
  test("forgets that an entity was removed and made again", () => {
    const { world, system, spawn, step } = createTouchingPair();
    const snapshot = system.snapshot();
    removeEntity(world, 2);
    spawn();
    system.restore(snapshot);
    expect([pairsOf(system.begun()), step()]).toEqual([[[1, 2]], [[1, 2, Stay, 0]]]);
  });

  test("remembers a removal that no step had seen, and what the entity was", () => {
    const Coin = {};
    const { world, system, spawn, step } = createTouchingPair();
    addComponent(world, 2, Coin);
    removeEntity(world, 2);
    spawn();
    const snapshot = system.snapshot();
    step();
    step();
    system.restore(snapshot);
    expect(pairsOf(system.begun())).toEqual([]);
    expect(step()).toEqual([
      [1, 2, End, 2],
      [1, 2, Begin, 0],
    ]);
    expect(pairsOf(system.ended(Coin))).toEqual([[2, 1]]);
  });

  test("gives the tag back to an entity that was pooled after the step, and not to the next holder of an id", () => {
    const [tag, Inactive, components] = [{}, {}, createComponents(10)];
    const query = [components.Transform, Not(Inactive)];
    const { world, system, spawn, step } = createTouchingPair({ tag, components, query });
    addComponent(world, 1, Inactive);
    removeEntity(world, 2);
    spawn();
    const snapshot = system.snapshot();
    step();
    system.restore(snapshot);
    expect([1, 2].map((eid) => hasComponent(world, eid, tag))).toEqual([true, false]);
  });

  test("inside a loop over the events stops the loop", () => {
    const { system, spawn, step } = createGame();
    for (let i = 0; i < 3; i++) spawn();
    step();
    const snapshot = system.snapshot();
    expect(() => {
      for (const _ of system.begun()) system.restore(snapshot);
    }).toThrow("inside a loop over its events");
  });

  test.each([undefined, {}, 3])("refuses %o, and changes nothing", (value) => {
    const { world, system, step } = createTouchingPair();
    removeEntity(world, 2);
    expect(() => system.restore(value)).toThrow(/^snapshot is/);
    expect([pairsOf(system.begun()), step()]).toEqual([[], [[1, 2, End, 2]]]);
  });

  test.each(["snapshot", "restore"])("%s is refused inside a step", (call) => {
    const tag = {};
    const { world, system, spawn, step } = createGame({ tag });
    const empty = system.snapshot();
    const stop = observe(world, onAdd(tag), () => void system[call](empty));
    spawn();
    spawn();
    expect(step).toThrow(`${call} was called from inside a step`);
    stop();
    expect(step()).toEqual([[1, 2, Stay, 0]]);
  });
});

describe("a snapshot", () => {
  test("of a system answers rays about the past in a space, and in a system on an empty world", () => {
    const { system, spawn, step } = createTouchingPair({ tag: {} });
    const runner = spawn({ x: 5, y: 9 });
    step();
    const snapshot = system.snapshot();
    system.Transform.y[runner] = 30;
    step();
    const ray = { x: 0, y: 9.5, dx: 10, dy: 0 };
    for (const past of [createSpace(), createGame({ tag: {} }).system]) {
      past.restore(snapshot);
      expect(past.raycast(ray)).toMatchObject({ id: runner, fraction: 0.5 });
    }
    expect([system.raycast(ray), step()]).toEqual([null, [[1, 2, Stay, 0]]]);
  });

  test("of a space goes into a system with its pairs and their tags", () => {
    const tag = {};
    const { world, masks, system, spawn, step } = createTouchingPair({ tag });
    removeEntity(world, 2);
    spawn();
    const space = createSpace();
    for (const id of [1, 2]) space.set(id, place(masks.get(0)));
    space.step();
    // It reuses one of the system's own, from when entity 2 had just left.
    system.restore(space.snapshot(system.snapshot()));
    expect([pairsOf(system.begun()), hasComponent(world, 2, tag)]).toEqual([[[1, 2]], true]);
    expect(step()).toEqual([[1, 2, Stay, 0]]);

    space.remove(2);
    removeEntity(world, 2);
    system.restore(space.snapshot());
    expect([pairsOf(system.begun()), step()]).toEqual([[], [[1, 2, End, 2]]]);
  });
});
