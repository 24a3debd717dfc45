// The package as a user gets it: packed, then installed into an empty project for each entry.
import { existsSync, readdirSync } from "node:fs";
import { dirname, join } from "node:path";
import { build } from "vite";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { parsePage, relativeLinks } from "../docs/markdown";
import { checkout, createProject, readCheckout, tool } from "./project";

const manifest = JSON.parse(readCheckout("package.json"));

/** Each entry has a program in consumers/, which must export this result with only these peers installed. */
const entries = [
  { name: "core", peers: [], result: { inHole: false, onRim: true } },
  { name: "ecs", peers: ["bitecs"], result: [[1, 2]] },
  { name: "assets", peers: [], result: [["hook", 90]] },
  { name: "pixi", folder: "engines", peers: [], result: [[], [0]] },
  { name: "phaser", folder: "engines", peers: [], result: [[], [0]] },
  { name: "canvas", folder: "engines", peers: [], result: ["function", "function"] },
];

const packed = createProject();
const tarball = join(packed.root, `hitmask-${manifest.version}.tgz`);
beforeAll(() => packed.run("npm", "pack", "--ignore-scripts", checkout));
afterAll(packed.remove);

function install(project, peers) {
  const pinnedPeers = peers.map((peer) => `${peer}@${manifest.devDependencies[peer]}`);
  project.write("package.json", JSON.stringify({ private: true }));
  project.run("npm", "install", "--prefer-offline", "--no-audit", "--no-fund", tarball, ...pinnedPeers);
}

/** Strictly, with the libraries' declarations checked too, and with neither the DOM's nor Node's types. */
function compile(project, files, options) {
  const compilerOptions = { strict: true, skipLibCheck: false, target: "ES2022", lib: ["ES2022"], types: [] };
  project.write("tsconfig.json", JSON.stringify({ files, compilerOptions: { ...compilerOptions, ...options } }));
  return project.run(tool("tsc"));
}

test("every entry has a consumer", () => {
  expect(Object.keys(manifest.exports)).toEqual([...entries.map(({ name }) => `./${name}`), "./package.json"]);
});

test("publint finds no fault", () => {
  const { status, stdout } = packed.attempt(tool("publint"), "run", "--strict", tarball);
  expect(status, stdout).toBe(0);
});

test("attw finds types for every way to resolve an entry", () => {
  const { status, stdout } = packed.attempt(tool("attw"), tarball);
  expect(status, stdout).toBe(0);
});

describe.each(entries)("hitmask/$name", ({ name, folder = name, peers, result }) => {
  const project = createProject();
  const readBuilt = (extension) => project.read(`node_modules/hitmask/dist/${name}.${extension}`);
  const resultOf = (file, ...flags) => {
    const script = `import("./${file}").then(({ result }) => console.log(JSON.stringify(result)))`;
    return JSON.parse(project.run("node", ...flags, "--eval", script));
  };

  beforeAll(() => {
    install(project, peers);
    const files = ["consumer.mts", "consumer.cts"];
    for (const file of files) project.write(file, readCheckout(`test/package/consumers/${name}.ts`));
    compile(project, files, { module: "Node16" });
  });
  afterAll(project.remove);

  test("installs only what it needs", () => {
    const installed = readdirSync(join(project.root, "node_modules"));
    const optionalPeers = Object.keys(manifest.peerDependencies);
    expect(installed.filter((other) => [...optionalPeers, "pixi.js", "phaser"].includes(other))).toEqual(peers);
  });

  test("runs as ESM", () => {
    expect(resultOf("consumer.mjs")).toEqual(result);
  });

  test("runs as CommonJS", () => {
    expect(resultOf("consumer.cjs")).toEqual(result);
  });

  test("runs as CommonJS where require cannot load ESM", () => {
    expect(resultOf("consumer.cjs", "--no-experimental-require-module")).toEqual(result);
  });

  test("has types under a bundler's resolution", () => {
    expect(compile(project, ["consumer.mts"], { module: "Preserve", noEmit: true })).toBe("");
  });

  // Only core has classes, whose names are exported as types.
  if (name === "core")
    test("declares as values just what it exports", () => {
      const script = `import("hitmask/${name}").then((entry) => console.log(JSON.stringify(Object.keys(entry))))`;
      const values = JSON.parse(project.run("node", "--eval", script)).map((value) => `${value}: 0`);
      const program = `import * as entry from "hitmask/${name}"; export const all: Record<keyof typeof entry, 0> = { ${values} };`;
      project.write("values.mts", program);
      expect(compile(project, ["values.mts"], { module: "Node16", noEmit: true })).toBe("");
    });

  test("declares nothing internal", () => {
    // Types that two entries share are in a file of their own.
    const dist = "node_modules/hitmask/dist";
    const declarations = readdirSync(join(project.root, dist)).filter((file) => /\.d\.c?ts$/.test(file));
    expect(declarations).toContain(`${name}.d.ts`);
    expect(declarations.filter((file) => project.read(`${dist}/${file}`).includes("@internal"))).toEqual([]);
  });

  test("holds no other package's code", () => {
    // The build heads each bundled file with a comment that gives its path.
    // The CommonJS loaders hold the text decoder, which they could not require.
    const built = readBuilt("js") + readBuilt("cjs").replace(/^\/\/ .*@exodus\/bytes.*/gm, "");
    const origins = built.match(/(?<=^\/\/ )(packages|node_modules)\/[^/]+/gm);
    expect(new Set(origins)).toEqual(new Set([`packages/${folder}`]));
  });
});

describe("require and import give the same core", () => {
  const project = createProject();

  beforeAll(() => {
    install(project, []);
    project.write("required.cjs", `exports.place = require("hitmask/core").place;`);
    project.write(
      "main.mjs",
      `import { place } from "hitmask/core";
       import required from "./required.cjs";
       console.log(place === required.place ? "one core" : "two cores");`,
    );
  });
  afterAll(project.remove);

  test("in Node", () => {
    expect(project.run("node", "main.mjs")).toBe("one core");
  });

  test("in a bundle", async () => {
    const lib = { entry: "main.mjs", formats: ["es"], fileName: "bundle" };
    await build({ root: project.root, configFile: false, logLevel: "error", build: { lib } });
    expect(project.run("node", "dist/bundle.mjs")).toBe("one core");
  });
});

describe("in a game that has bitECS 0.3", () => {
  const project = createProject();

  beforeAll(() => {
    project.write("package.json", JSON.stringify({ private: true, dependencies: { bitecs: "0.3.40" } }));
    project.run("npm", "install", "--prefer-offline", "--no-audit", "--no-fund", tarball);
  });
  afterAll(project.remove);

  describe.each([
    ["mjs", (names, from) => `import { ${names} } from "${from}";`],
    ["cjs", (names, from) => `const { ${names} } = require("${from}");`],
  ])("as .%s", (extension, load) => {
    test("core works", () => {
      const program = "console.log(overlaps(place(boxMask(2, 2)), place(boxMask(2, 2), { x: 1 })));";
      project.write(`core.${extension}`, load("boxMask, overlaps, place", "hitmask/core") + program);
      expect(project.run("node", `core.${extension}`)).toBe("true");
    });

    test("the system says that it needs 0.4", () => {
      const lines = [
        load("createWorld", "bitecs"),
        load("createMaskStore", "hitmask/core"),
        load("createCollisionSystem", "hitmask/ecs"),
        "createCollisionSystem(createWorld(), { masks: createMaskStore() });",
      ];
      project.write(`ecs.${extension}`, lines.join("\n"));
      expect(project.attempt("node", `ecs.${extension}`).stderr).toMatch(/^\w*Error: .*bitECS 0\.4/im);
    });
  });
});

test("every link in the installed README and docs leads to a file in the package", () => {
  install(packed, []);
  const root = join(packed.root, "node_modules/hitmask");
  const docs = readdirSync(join(root, "docs"), { recursive: true }).filter((path) => path.endsWith(".md"));
  const links = ["README.md", ...docs.map((path) => join("docs", path))].flatMap((page) => {
    const { prose } = parsePage(packed.read(`node_modules/hitmask/${page}`));
    return relativeLinks(prose).map((link) => ({ page, file: decodeURI(link).split("#")[0] }));
  });
  const isShipped = (path) => path.startsWith(root) && existsSync(path);
  expect(links).toContainEqual({ page: "README.md", file: "docs/renderers.md" });
  expect(links.filter(({ page, file }) => !isShipped(join(root, dirname(page), file)))).toEqual([]);
});
