import { overlaps, place } from "hitmask/core";
import { expect, test } from "vitest";
import { thickness } from "../../core/test/support/reference";
import { SCALE } from "../src/rules";
import { ARENA } from "../src/scenes/playground/layout";
import { PRESETS } from "../src/scenes/playground/presets";
import { createPlayground } from "../src/scenes/playground/rules";
import { tutorialOverlaps } from "../src/scenes/playground/verdicts";
import { sheet } from "./support/sheet";

/** The ship's states over some steps, without repeats. */
function statesWhile(playground, steering, steps) {
  const states = [];
  for (let step = 0; step < steps; step++) {
    playground.steer(steering);
    playground.step();
    const state = playground.nearness(playground.ship);
    if (state !== states.at(-1)) states.push(state);
  }
  return states;
}

function parkedInDock() {
  const playground = createPlayground(sheet, PRESETS.fly);
  const { x } = playground.collisions.Transform;
  playground.steer({ dx: x[playground.entities[0]] - x[playground.ship] });
  return playground;
}

test("a ship left alone stays apart from everything that turns around it", () => {
  expect(statesWhile(createPlayground(sheet, PRESETS.fly), {}, 5000)).toEqual(["apart"]);
});

test("flying into the dock, the boxes meet before the pixels touch", () => {
  expect(statesWhile(createPlayground(sheet, PRESETS.fly), { dx: -3 }, 125)).toEqual([
    "apart",
    "boxesMeet",
    "touching",
  ]);
});

test("the ship can turn right round inside the dock without touching it", () => {
  expect(statesWhile(parkedInDock(), { turn: 0.05 }, 130)).toEqual(["boxesMeet"]);
});

test("a ship that grows inside the dock touches it, and nothing else", () => {
  const playground = parkedInDock();
  expect(statesWhile(playground, { grow: 1.02 }, 60)).toEqual(["boxesMeet", "touching"]);
  const touching = playground.entities.filter((eid) => playground.nearness(eid) === "touching");
  expect(touching).toEqual([playground.entities[0], playground.ship]);
});

test("the ship plays every frame of its animation", () => {
  const { collisions, ship, step } = createPlayground(sheet, PRESETS.fly);
  const frames = Array.from({ length: 60 }, () => {
    step();
    return collisions.Sprite.frame[ship];
  });
  expect(new Set(frames)).toEqual(new Set(sheet.animations.get("ship")));
});

test("the ship cannot leave the arena or shrink to nothing", () => {
  const { collisions, ship, steer } = createPlayground(sheet, PRESETS.fly);
  steer({ dx: 1e4, dy: -1e4, grow: 0 });
  const { x, y, scaleY } = collisions.Transform;
  expect([x[ship], y[ship], scaleY[ship]]).toEqual([ARENA.width, 0, SCALE.least]);
});

test("moving the ship by the contact that is drawn frees it", () => {
  const playground = parkedInDock();
  playground.steer({ dx: -80 });
  playground.collide();
  const [{ normalX, normalY, depth }] = playground.contacts();
  playground.steer({ dx: normalX * depth, dy: normalY * depth });
  playground.collide();
  expect(playground.nearness(playground.ship)).toBe("boxesMeet");
  expect(playground.contacts()).toEqual([]);
});

test.each([
  ["hollow", { boxes: true, tutorial: false, hitmask: false }],
  ["nearMiss", { boxes: true, tutorial: true, hitmask: false }],
  ["thinShot", { boxes: true, tutorial: false, hitmask: true }],
])("in the preset %s, the slow reference sides with hitmask", (name, verdicts) => {
  const playground = createPlayground(sheet, PRESETS[name]);
  expect(playground.verdicts()).toEqual(verdicts);
  const [exhibit, ship] = playground.entities.map((eid) => playground.collisions.placed(eid));
  expect(thickness(ship, exhibit) > 0).toBe(verdicts.hitmask);
});

test("the tutorial loop is right for upright sprites on whole pixels, which is what it was made for", () => {
  const [ship, crab] = ["ship-0", "crab-0"].map((name) => sheet.frames[sheet.indexOf(name)]);
  for (let x = -75; x <= 75; x++) {
    const pair = [place(ship, { x, y: 45 }), place(crab)];
    expect(tutorialOverlaps(...pair)).toBe(overlaps(...pair));
  }
});
