import { readFileSync } from "node:fs";
import { createWorld } from "bitecs";
import { createMaskStore, createSpace } from "hitmask/core";
import { createCollisionSystem } from "hitmask/ecs";
import { createSpriteSpace } from "hitmask/pixi";
import { expect, test } from "vitest";
import { readEntries } from "../scripts/api/exports";
import { PAGE, renderPage } from "../scripts/api/page";

const entries = readEntries();
const exported = entries.flatMap((entry) => entry.exports);

test("docs/api.md is up to date", () => {
  const page = readFileSync(PAGE, "utf8").replaceAll("\r\n", "\n");
  expect(page, "run npm run docs:api").toBe(renderPage(entries));
});

test("every export has a doc comment", () => {
  expect(exported.filter(({ comment }) => comment === "").map(({ name }) => name)).toEqual([]);
});

test.each(entries)("the reference lists all that $name exports at run time", async ({ name, exports }) => {
  const values = exports.filter(({ kind }) => kind === "function" || kind === "const");
  expect(values.map((value) => value.name).sort()).toEqual(Object.keys(await import(name)).sort());
});

test("the reference has every member of a space, a system and a sprite space", () => {
  const page = renderPage(entries);
  const members = [
    createSpace(),
    createCollisionSystem(createWorld(), { masks: createMaskStore() }),
    createSpriteSpace(),
  ];
  const isListed = (name) => new RegExp(`^  (readonly )?${name}[(:]`, "m").test(page);
  expect(members.flatMap(Object.keys).filter((name) => !isListed(name))).toEqual([]);
});

test("internal and private members are left out", () => {
  const { signature } = exported.find(({ name }) => name === "Mask");
  const members = signature.match(/\w+(?=[:;(])/g).filter((word) => word !== "number");
  expect(members).toEqual(["width", "height", "originX", "originY", "version"]);
});
