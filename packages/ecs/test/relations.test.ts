// Before bitECS removes an entity, it strips the relations that name it. `ended` must still match by them.
import { createRelation, removeComponent, removeEntity, Wildcard, withAutoRemoveSubject } from "bitecs";
import { expect, test } from "vitest";
import { createGame, pairsOf } from "./support/game";

/** A knight with a sword with a gem. Each touches a rock of its own. */
function createKnight(ChildOf, options) {
  const game = createGame(options);
  const knight = game.spawn({ x: 0 });
  const sword = game.spawn({ x: 10 }, ChildOf(knight));
  const gem = game.spawn({ x: 20 }, ChildOf(sword));
  for (const x of [0, 10, 20]) game.spawn({ x });
  game.step();
  return { ...game, knight, sword, gem };
}

test.each(["knight", "sword", "gem"])("every filter ends the pairs that it began, when the %s is removed", (name) => {
  const ChildOf = createRelation(withAutoRemoveSubject);
  const game = createKnight(ChildOf);
  const { world, system, knight, sword } = game;
  const filters = [Wildcard, knight, sword].flatMap((target) => [ChildOf(target), Wildcard(target)]);
  filters.push(Wildcard(ChildOf));
  const goes = ([self]) => self >= game[name];
  const begun = filters.map((filter) => pairsOf(system.begun(filter)).filter(goes));
  removeEntity(world, game[name]);
  game.step();
  expect(filters.map((filter) => pairsOf(system.ended(filter)))).toEqual(begun);
  expect(begun[0]).toContainEqual([3, 6]);
});

test("a relation that the game took off before the removal no longer matches", () => {
  const ChildOf = createRelation(withAutoRemoveSubject);
  const { world, system, step, sword, gem } = createKnight(ChildOf);
  removeComponent(world, gem, ChildOf(sword));
  removeEntity(world, gem);
  step();
  expect([pairsOf(system.ended()), pairsOf(system.ended(ChildOf(Wildcard)))]).toEqual([[[3, 6]], []]);
});

test("two systems on one world both match, also once a third is disposed", () => {
  const ChildOf = createRelation(withAutoRemoveSubject);
  const first = createKnight(ChildOf);
  const [second, third] = [1, 2].map(() => createGame({ components: first.system }, first.world));
  second.step();
  third.system.dispose();
  removeEntity(first.world, first.sword);
  for (const { system, step } of [first, second]) {
    step();
    expect(pairsOf(system.ended(ChildOf(first.knight)))).toEqual([[2, 5]]);
  }
});
