// The lint rules that guard the design, tried on one-line files under the project's own Biome configuration.
import { describe, expect, onTestFinished, test } from "vitest";
import { createProject, readCheckout, tool } from "./project";

/** Those of the lines that the rules refuse, each as a file of its own in the folder. */
function refused(rules, folder, lines) {
  const project = createProject();
  onTestFinished(project.remove);
  for (const path of ["biome.json", ".gitignore", "scripts/portable-math.grit", "scripts/folder-order.grit"])
    project.write(path, readCheckout(path));
  const paths = lines.map((_, index) => `${folder}/line${index}.ts`);
  for (const [index, line] of lines.entries()) project.write(paths[index], line);

  const { stdout } = project.attempt(tool("biome"), "lint", "--reporter=json", "--max-diagnostics=none");
  const faults = JSON.parse(stdout).diagnostics.filter(({ category }) => rules.includes(category));
  return lines.filter((_, index) => faults.some(({ location }) => location.path === paths[index]));
}

describe("engine-dependent math", () => {
  const trigonometry = "sin cos tan asin acos atan atan2 sinh cosh tanh asinh acosh atanh";
  const others = "exp expm1 log log1p log2 log10 pow hypot cbrt random";
  const calls = (names) => names.split(" ").map((name) => `Math.${name}(x);`);
  const unsafe = [...calls(trigonometry), ...calls(others), "x ** 2;", "x **= 2;", "const { sin } = Math;", "Math[x];"];
  const exact = [...calls("abs sign min max floor ceil round trunc sqrt fround imul clz32"), "x * Math.PI;"];

  test.each(["packages/core/src", "packages/core/src/pairwise", "packages/ecs/src"])("is refused in %s", (folder) => {
    expect(refused(["plugin"], folder, [...unsafe, ...exact])).toEqual(unsafe);
  });

  test.each(["packages/demo/src", "packages/core/test"])("is allowed in %s", (folder) => {
    expect(refused(["plugin"], folder, unsafe)).toEqual([]);
  });
});

describe("imports", () => {
  function expectImports(folder, { allowed, forbidden }) {
    const imports = (paths) => paths.map((path) => `import { x } from "${path}";`);
    const lines = imports([...allowed, ...forbidden]);
    expect(refused(["lint/style/noRestrictedImports", "plugin"], folder, lines)).toEqual(imports(forbidden));
  }

  const detection = "mask transform pairwise edit sheet codec colliders columns broadphase continuous step detector";
  const order = `${detection} wasm queries mover separation snapshot space`.split(" ");
  const filesIn = (folders, up = "..") => folders.map((folder) => `${up}/${folder}/file`);
  const before = (folder) => order.slice(0, order.indexOf(folder));
  const after = (folder) => order.slice(order.indexOf(folder) + 1);

  test.each(order.filter((folder) => folder !== "broadphase"))("core's %s reaches only earlier folders", (folder) => {
    expectImports(`packages/core/src/${folder}`, {
      allowed: ["./sibling", "../check", ...filesIn(before(folder))],
      forbidden: ["../index", "..", "hitmask/core", "bitecs", "node:fs", ...filesIn(after(folder))],
    });
  });

  test("the broadphase reaches no pixels and no WebAssembly", () => {
    expectImports("packages/core/src/broadphase", {
      allowed: ["./sibling", "../lists", ...filesIn(["transform", "colliders"])],
      forbidden: filesIn(["mask", "pairwise", "pairwise/pair", "edit", ...after("broadphase")]),
    });
  });

  test("the broadphase's tiers are its own", () => {
    expectImports("packages/core/src/queries", {
      allowed: ["../broadphase/candidates"],
      forbidden: ["../broadphase/tier", "../broadphase/tiers"],
    });
  });

  test("a folder within a folder has its parent's place", () => {
    expectImports("packages/core/src/pairwise/time-of-impact", {
      allowed: ["./sibling", "../hit", "../../layout", ...filesIn(before("pairwise"), "../..")],
      forbidden: ["../../index", ...filesIn(after("pairwise"), "../..")],
    });
  });

  test("what the verbs share reaches no verb", () => {
    expectImports("packages/core/src/pairwise/pair", {
      allowed: ["./sibling", "../../limits", "../../mask/file"],
      forbidden: ["../sweep", "../../pairwise/sweep", "../../edit/file"],
    });
  });

  test("two files may not import each other, even for types", () => {
    const lines = [1, 0, 0].map(
      (other, own) => `import type { T${other} } from "./line${other}"; export type T${own} = T${other}[];`,
    );
    expect(refused(["lint/suspicious/noImportCycles"], "packages/core/src/mask", lines)).toEqual(lines.slice(0, 2));
  });

  test("the system reaches only hitmask/core and bitecs", () => {
    expectImports("packages/ecs/src", {
      allowed: ["./sibling", "hitmask/core", "bitecs"],
      forbidden: ["@hitmask/core", "../../core/src/index", "node:fs"],
    });
  });

  test("the adapters reach only hitmask/core, and no engine", () => {
    expectImports("packages/engines/src", {
      allowed: ["./sibling", "hitmask/core"],
      forbidden: ["pixi.js", "phaser", "hitmask/assets", "../../core/src/index"],
    });
  });

  test("other packages reach core only by its public name", () => {
    expectImports("packages/demo/src", {
      allowed: ["hitmask/core"],
      forbidden: ["@hitmask/core", "../../core/src/index"],
    });
  });
});
