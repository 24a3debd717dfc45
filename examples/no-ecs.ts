// A space with no ECS: the game keeps its own objects, and gives each an integer id.

import { createSpace, maskFromText, Phase, place } from "hitmask/core";

const ring = maskFromText(["#####", "#...#", "#...#", "#...#", "#####"]);
const hoop = { id: 0, name: "hoop", mask: ring, x: 0, y: 0 };
const ball = { id: 1, name: "ball", mask: maskFromText("#"), x: -4, y: 0 };
const things = [hoop, ball];

const space = createSpace();
for (; ball.x <= 4; ball.x++) {
  for (const { id, mask, x, y } of things) space.set(id, place(mask, { x, y }));

  const { count, a, b, phase } = space.step();
  for (let i = 0; i < count; i++) {
    const verb = phase[i] === Phase.End ? "leaves" : "touches";
    console.log(`x = ${ball.x}: ${things[b[i]].name} ${verb} ${things[a[i]].name}`);
  }
}

const [clicked] = space.queryPoint(2, 2);
console.log(`a click at (2, 2) finds the ${things[clicked].name}`);
