// The search tree is mended chunk by chunk after edits. These tests look inside it.
import { cloneMask, createMask, fillCircle, fillRect, place, setPixel, stamp } from "hitmask/core";
import { expect, test } from "vitest";
import { NODE_SIZE } from "../src/layout";
import { Node } from "../src/mask/node";
import { ROOT, readNode, treeOf } from "../src/mask/tree";
import { anyGround } from "./support/pixels";
import { anyMask, block, chance, forAllScenes } from "./support/scenes";

/** Every node that a search can meet, in order, without the places at which they are stored. */
function describeTree(mask) {
  const { nodes, root, reach } = treeOf(mask);
  const describePart = ({ left, top, right, bottom, link }) => `${left} ${top} ${right} ${bottom} ${Math.min(link, 1)}`;
  const lines = [describePart(root), String(reach)];
  for (const stack = [ROOT]; stack.length > 0; ) {
    const part = readNode(nodes, stack.pop(), new Node());
    lines.push(describePart(part));
    if (part.link > 0) stack.push(part.link, part.link + NODE_SIZE);
  }
  return lines.join("\n");
}

function editAnywhere(random, mask) {
  const near = (side) => random.pick([random.between(-9, side + 9), 64 * random.whole(0, side / 64), side - 1]);
  const [x, y, solid] = [near(mask.width), near(mask.height), random.odds(0.5)];
  const length = () => random.pick([1, 64, 128, random.between(0, 200)]);
  const pose = { x, y, rotation: random.pick([0, random.between(0, 7)]), scale: random.pick([1, 5]) };
  random.pick([
    () => setPixel(mask, x, y, solid),
    () => fillRect(mask, { x, y, width: length(), height: length() }, solid),
    () => fillCircle(mask, { x, y, radius: random.pick([3, 32, 32, 90, 2000]) }, solid),
    () => stamp(place(mask, { originX: 0, originY: 0 }), place(anyMask(random), pose), solid),
    () => stamp(place(mask, { originX: 0, originY: 0 }), place(mask, pose), solid),
  ])();
}

test("an edited mask has the tree that its clone builds afresh", () => {
  forAllScenes(80, (random) => {
    const sides = [random.pick([40, 256, 257, 320, 321, 600]), random.pick([1, 63, 64, 65, 200, 260])];
    const mask = anyGround(random, ...(random.odds(0.5) ? sides : sides.reverse()));
    for (let round = 0; round < 20; round++) {
      for (let edits = random.pick([1, 1, 2, 6]); edits > 0; edits--) editAnywhere(random, mask);
      expect(describeTree(mask)).toBe(describeTree(cloneMask(mask)));
    }
  });
});

test("a crater leaves only the chunks under it to rebuild, and a thin cut only those along it", () => {
  const ground = createMask(4096, 2048);
  treeOf(ground);
  fillCircle(ground, { x: 640, y: 640, radius: 32 }, true);
  expect(ground.tree.staleChunks.size).toBe(4);
  treeOf(ground);
  stamp(place(ground), place(block(2800, 2, {}), { rotation: Math.PI / 4 }), true);
  expect(ground.tree.staleChunks.size).toBeLessThanOrEqual(3 * 32);
});

test("nodes are reused, so craters that come and go take no more memory", () => {
  const ground = createMask(512, 512);
  const wordsAfterCraters = () => {
    const random = chance(1);
    for (let i = 0; i < 500; i++) {
      fillCircle(ground, { x: random.between(0, 512), y: random.between(0, 512), radius: 32 }, i % 2 === 0);
      treeOf(ground);
    }
    return ground.tree.used;
  };
  wordsAfterCraters();
  const settled = wordsAfterCraters();
  expect([wordsAfterCraters(), wordsAfterCraters()]).toEqual([settled, settled]);
});
