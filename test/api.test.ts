import { readFileSync } from "node:fs";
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

test("internal and private members are left out", () => {
  const { signature } = exported.find(({ name }) => name === "Mask");
  const members = signature.match(/\w+(?=[:;(])/g).filter((word) => word !== "number");
  expect(members).toEqual(["width", "height", "originX", "originY", "version"]);
});
