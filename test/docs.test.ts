// Keeps README.md, CONTRIBUTING.md and docs/ true. How a block is fenced says what is done with it:
//
//   ts               joined in order with the page's other such blocks into one module, type-checked and run
//   ts standalone    a module of its own, type-checked and run
//   ts compile-only  a module of its own, only type-checked: for code that needs a browser
//   sh, text, json   left alone
//
// A line `console.log(...); // → text` must print exactly that text, once.
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join, sep } from "node:path";
import { fileURLToPath } from "node:url";
import { describe, expect, test } from "vitest";
import { createTypeChecker } from "./docs/compile";
import { examplesOf } from "./docs/examples";
import { anchors, parsePage, relativeLinks } from "./docs/markdown";
import { runExample } from "./docs/run";

const FENCES = ["ts", "ts standalone", "ts compile-only", "sh", "text", "json"];

const root = fileURLToPath(new URL("../", import.meta.url));
const readPage = (path) => parsePage(readFileSync(join(root, path), "utf8"));

function listPages() {
  const docs = existsSync(join(root, "docs")) ? readdirSync(join(root, "docs"), { recursive: true }) : [];
  const manual = docs.filter((path) => path.endsWith(".md")).map((path) => join("docs", path));
  return ["README.md", "CHANGELOG.md", "CONTRIBUTING.md", ...manual];
}

/** npm adds the README and the licence to the files that the manifest lists. */
const SHIPPED = ["README.md", "LICENSE", ...JSON.parse(readFileSync(join(root, "package.json"), "utf8")).files];

function resolves(page, link) {
  const [file, anchor] = decodeURI(link).split("#");
  const target = file ? join(dirname(page), file) : page;
  if (!SHIPPED.includes(target.split(sep)[0]) || !existsSync(join(root, target))) return false;
  return !anchor || !target.endsWith(".md") || anchors(readPage(target).prose).includes(anchor);
}

const pages = listPages().map((path) => ({ path, ...readPage(path) }));
const examples = pages.flatMap(({ path, blocks }) => examplesOf(path, blocks));
const typeErrors = createTypeChecker(root, examples);

describe.each(pages)("$path", ({ path, blocks, prose }) => {
  test("fences every block in a known way", () => {
    expect(blocks.filter(({ info }) => !FENCES.includes(info))).toEqual([]);
  });

  test("links only to files and headings that the package ships", () => {
    expect(relativeLinks(prose).filter((link) => !resolves(path, link))).toEqual([]);
  });

  test("names only paths that a clone has", () => {
    const named = prose.match(/(?<=`)(?:packages|scripts|test|examples)\/[\w./-]+(?=`)/g) ?? [];
    expect(named.filter((file) => !existsSync(join(root, file)))).toEqual([]);
  });
});

test("the README links to every page", () => {
  const [readme, ...others] = pages;
  const linked = relativeLinks(readme.prose).map((link) => join(link));
  expect(others.map(({ path }) => path).filter((path) => !linked.includes(path))).toEqual([]);
});

test.each(examples)("the example at $name compiles", (example) => {
  expect(typeErrors(example)).toEqual([]);
});

test.each(examples.filter(({ runs }) => runs))("the example at $name prints what it promises", async (example) => {
  const { promised, printed } = await runExample(example);
  expect(printed).toEqual(promised);
});
