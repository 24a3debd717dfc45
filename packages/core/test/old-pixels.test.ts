import { boxMask, cloneMask, createMask, createSpace, fillCircle, fillRect, maskToText, place } from "hitmask/core";
import { expect, test } from "vitest";
import { maskAt } from "../src/mask/edits";
import { Revision, revisionOf } from "../src/mask/revision";
import { forAllScenes } from "./support/scenes";

test("a revision gives the pixels of its time, whatever was edited since", () => {
  forAllScenes(60, (random) => {
    const mask = createMask(random.whole(1, 300), random.whole(1, 200));
    const held = [];
    for (let edit = 0; edit < 40; edit++) {
      if (random.odds(0.4)) held.push([revisionOf(mask), cloneMask(mask)]);
      const circle = { x: random.between(0, mask.width), y: random.between(0, mask.height) };
      fillCircle(mask, { ...circle, radius: random.pick([2, 9, 60]) }, random.odds(0.5));
    }
    for (const [revision, copy] of held) expect(maskAt(mask, revision).bits).toEqual(copy.bits);
  });
});

test("a revision that is held for ever keeps about as much as the mask takes", () => {
  const mask = boxMask(256, 256);
  const first = revisionOf(mask);
  for (let edit = 0; edit < 20_000; edit++) {
    revisionOf(mask);
    fillRect(mask, { x: 5, y: 5, width: 2, height: 2 }, edit % 2 === 1);
  }
  let words = 0;
  for (let link = first; link instanceof Revision; link = link.next) words += link.edits.length;
  expect(words).toBeLessThanOrEqual(mask.bits.length);
  expect(maskToText(maskAt(mask, first))).toBe(maskToText(boxMask(256, 256)));
});

test.each([0, 0.4])("a shot that turns by %d has the same contact after the game has dug where it hit", (rotation) => {
  const contacts = [false, true].map((digs) => {
    const [rock, shot, space] = [createMask(40, 40), boxMask(3, 3), createSpace({ sweepTurns: true })];
    fillCircle(rock, { x: 20, y: 20, radius: 18 }, true);
    space.set(0, place(rock));
    space.set(1, place(shot, { x: -60, y: -9 }), { continuous: true });
    space.step();
    space.set(1, place(shot, { x: 60, y: -9, rotation }));
    space.step();
    if (digs) fillCircle(rock, { x: 5, y: 12, radius: 9 }, false);
    if (digs) fillRect(shot, { x: 0, y: 0, width: 3, height: 3 }, false);
    return space.contact(1, 0);
  });
  expect(contacts[0].normalX).toBeLessThan(-0.7);
  expect(contacts[1]).toEqual(contacts[0]);
});
