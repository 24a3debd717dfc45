// A game that pools an entity by clearing its layers, and brings it back by attaching it at a new place.
import { addComponent, createRelation } from "bitecs";
import { boxMask } from "hitmask/core";
import { describe, expect, test } from "vitest";
import { createGame } from "./support/game";

const [BODY, WALL] = [1, 2];
const DOT = boxMask(2, 2);

describe.each([
  ["layer", false, 0],
  ["layer", true, 0],
  ["layer", true, 2],
  ["collidesWith", false, 1],
])("with %s cleared, questions: %s, steps in the pool: %i", (field, asks, steps) => {
  function begin() {
    const ChildOf = createRelation({ exclusive: true });
    const game = createGame({ parent: ChildOf });
    const { system, spawn } = game;
    const wall = spawn({ shape: boxMask(2, 200), x: 50, layer: WALL });
    const ask = () => asks && system.queryPoint(0, 0);
    const respawn = (eid, values) => {
      system.Collider[field][eid] = 0;
      for (let i = 0; i < steps; i++) game.step();
      ask();
      system.attach(eid, { sheet: system.Sprite.sheet[eid], ...values });
      ask();
    };
    const begun = () => [...system.begun()].map(({ self, other }) => [self, other]);
    return { ...game, ChildOf, wall, respawn, begun, x: system.Transform.x };
  }

  test("a body is not dragged back to the wall that lies between its lives, and the next wall stops it", () => {
    const { system, spawn, step, respawn, x } = begin();
    const foe = spawn({ shape: DOT, x: 0 });
    step();
    respawn(foe, { x: 100 });
    system.separate({ layers: BODY });
    expect(x[foe]).toBe(100);
    respawn(foe, { x: 20 });
    x[foe] += 60;
    system.separate({ layers: BODY });
    expect(x[foe]).toBeCloseTo(48, 1);
  });

  test("a bullet hits the same wall in each of its lives, and nothing on its way back to the gun", () => {
    const { spawn, step, respawn, begun, wall, x } = begin();
    const shot = spawn({ shape: DOT, x: 0, continuous: true });
    const hits = [100, 50, 100, 10].map((end) => {
      respawn(shot, { x: 0, continuous: true });
      x[shot] = end;
      step();
      return begun();
    });
    expect(hits).toEqual([[[wall, shot]], [[wall, shot]], [[wall, shot]], []]);
  });

  test("parts come along, and cut nothing on the way", () => {
    const { world, system, spawn, step, respawn, begun, ChildOf } = begin();
    const [hero, sword] = [spawn({ shape: DOT, x: 0 }), spawn({ shape: DOT, x: 5, continuous: true })];
    addComponent(world, sword, ChildOf(hero));
    step();
    respawn(hero, { x: 100 });
    if (asks) expect(system.queryPoint(105, 0)).toEqual([sword]);
    step();
    expect([begun(), system.placed(sword).x]).toEqual([[], 105]);
  });
});

test("an entity that is attached again while in play keeps its path", () => {
  const { system, spawn, step } = createGame();
  const wall = spawn({ shape: boxMask(2, 200), x: 50, layer: WALL });
  const shot = spawn({ shape: DOT, x: 0, continuous: true });
  step();
  system.attach(shot, { sheet: system.Sprite.sheet[shot], x: 100, continuous: true });
  step();
  expect(system.touching(wall, shot)).toBe(true);
});
