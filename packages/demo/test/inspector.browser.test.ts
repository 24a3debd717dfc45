import { readdirSync, readFileSync } from "node:fs";
import { maskFromText } from "hitmask/core";
import { PNG } from "pngjs";
import { expect, onTestFinished, test } from "vitest";
import { createProject } from "../../../test/package/project";
import { sharedPath, testWithData } from "../../../test/support/shared";
import { useDemo } from "./support/demo";
import { atlasOf, ODD_NAME, pngOf } from "./support/inspector";
import { centreOf, PHONE, pictureOf, textOf, verdict } from "./support/page";
import { sheet } from "./support/sheet";
import { createViteProject } from "./support/vite-project";

const openPage = useDemo();

const code = (page) => page.getByLabel("Code", { exact: true }).inputValue();

async function open(options = {}) {
  const page = await openPage("#inspector", options);
  await expect.poll(() => textOf(page, "Sheet")).toBe(`sprites.json: ${sheet.frames.length} frames`);
  await expect.poll(() => verdict(page)).toBe("Apart");
  return page;
}

/** `files` maps names to text or bytes. */
async function drop(page, files) {
  const encoded = Object.entries(files).map(([name, content]) => [name, Buffer.from(content).toString("base64")]);
  const dataTransfer = await page.evaluateHandle((entries) => {
    const transfer = new DataTransfer();
    for (const [name, base64] of entries) {
      transfer.items.add(new File([Uint8Array.from(atob(base64), (byte) => byte.charCodeAt(0))], name));
    }
    return transfer;
  }, encoded);
  await page.dispatchEvent("#stage", "drop", { dataTransfer });
}

async function dropFolders(page, ...files) {
  const data = { items: [], files, dragOperationsMask: 1 };
  const session = await page.context().newCDPSession(page);
  const point = await centreOf(page.locator("#stage"));
  for (const type of ["dragEnter", "dragOver", "drop"])
    await session.send("Input.dispatchDragEvent", { type, data, ...point });
}

async function closeAll(page) {
  await page.getByRole("button", { name: "Close all" }).click();
  await expect.poll(() => textOf(page, "Sheet")).toBe(`sprites.json: ${sheet.frames.length} frames`);
}

async function exported(page, name) {
  const [download] = await Promise.all([
    page.waitForEvent("download"),
    page.getByRole("button", { name }).press("Enter"),
  ]);
  return readFileSync(await download.path(), "utf8");
}

test("the keyboard alone brings two frames together, changes one, and copies the code", async () => {
  const page = await open({ permissions: ["clipboard-read", "clipboard-write"] });
  await page.keyboard.down("ArrowRight");
  await page.waitForFunction(() => document.querySelector(".badge").textContent === "Pixels touch");
  await page.keyboard.up("ArrowRight");

  await page.keyboard.press("f");
  await page.getByRole("button", { name: "B: dock-0", pressed: true }).waitFor();
  await page.keyboard.press(".");
  await page.getByRole("radio", { name: "dock-1", checked: true }).press("ArrowRight");
  await page.getByRole("slider", { name: "Turn" }).press("End");
  await page.getByRole("slider", { name: "Threshold" }).press("ArrowRight");
  await expect.poll(() => code(page)).toMatch(/alphaThreshold: 1,.*"dock-2".*rotation: \(180 /s);

  await page.getByRole("button", { name: "Copy code" }).press("Space");
  await expect.poll(() => page.evaluate(() => navigator.clipboard.readText())).toBe(await code(page));
});

test("the shared toggles change the stage", async () => {
  const page = await open();
  for (const key of ["m", "b"]) {
    const before = await pictureOf(page);
    await page.keyboard.press(key);
    await expect.poll(async () => (await pictureOf(page)) === before).toBe(false);
  }
});

test("on a phone the page fits, and a finger picks a frame and drags it onto the other", async () => {
  const page = await open(PHONE);
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(390);
  await page.getByRole("radio", { name: "ship-2" }).tap();
  await expect.poll(() => code(page)).toContain('indexOf("ship-2")');

  const stage = await page.locator("#stage").boundingBox();
  const screen = await page.context().newCDPSession(page);
  const touch = (type, ...places) =>
    screen.send("Input.dispatchTouchEvent", { type, touchPoints: places.map((x) => ({ x, y: stage.y + 20 })) });
  await touch("touchStart", 60);
  for (const x of [120, 200, 280]) await touch("touchMove", x);
  await touch("touchEnd");
  await expect.poll(() => verdict(page)).toBe("Pixels touch");
});

testWithData("a real atlas of three pages opens, and stays when a broken one is dropped", async () => {
  const folder = sharedPath("data/formats/libgdx/flame-robot/legacy/multiplePages/");
  const files = Object.fromEntries(readdirSync(folder).map((name) => [name, readFileSync(folder + name)]));
  const page = await open();
  await drop(page, files);
  await expect.poll(() => textOf(page, "Sheet")).toMatch(/\.atlas: \d+ frames on 3 pages/);
  await expect.poll(() => code(page)).toContain("MultipleTrimmedPageAtlasMap3.png");
  const before = [await textOf(page, "Sheet"), await code(page)];

  await drop(page, { ...files, "MultipleTrimmedPageAtlasMap2.png": "not an image" });
  await expect.poll(() => page.getByRole("alert").textContent()).toContain("MultipleTrimmedPageAtlasMap2.png: ");
  await expect.poll(async () => [await textOf(page, "Sheet"), await code(page)]).toEqual(before);
});

test("a picked image is cut into thousands of cells, any of which can be reached, and is cut so again", async () => {
  const page = await open();
  const [picker] = await Promise.all([page.waitForEvent("filechooser"), page.getByText("Choose files").press("Enter")]);
  await picker.setFiles({ name: "a.png", mimeType: "image/png", buffer: pngOf(Array(200).fill("90".repeat(100))) });
  await expect.poll(() => textOf(page, "Sheet")).toBe("a.png: 1 frame");
  await page.getByLabel("Width").fill("2");
  await page.getByLabel("Height").fill("2");
  await page.keyboard.press("Enter");
  await expect.poll(() => textOf(page, "Frames shown")).toBe("1–96 of 10,000");

  await page.getByLabel("Previous page").click();
  await page.getByRole("radio", { name: "9999" }).check();
  await expect.poll(() => code(page)).toContain("sheet.frames[9999]");
  await drop(page, { "a.png": pngOf(Array(200).fill("99".repeat(100))) });
  await expect.poll(() => textOf(page, "Files")).toBe("Took the new a.png, and kept its grid.");
  expect([await page.getByLabel("Width").inputValue(), await code(page)]).toEqual([
    "2",
    expect.stringContaining("[9999]"),
  ]);
  await page.getByLabel("Find a frame").fill("4321");
  await expect.poll(() => page.getByRole("radio").count()).toBe(1);
});

test("a large atlas shows its progress, and a broken one its error", async () => {
  const page = await open();
  const seen = await page.locator("progress").evaluateHandle((bar) => {
    const values = [];
    new MutationObserver(() => bar.checkVisibility() && values.push(bar.value)).observe(bar, { attributes: true });
    return values;
  });
  const names = Array.from({ length: 4900 }, (_, frame) => `dot ${frame}`);
  const image = pngOf(Array(70).fill("9".repeat(70)));
  await drop(page, { "a.png": image, "a.json": atlasOf(names, { width: 1, height: 1, columns: 70 }) });
  await expect.poll(() => textOf(page, "Sheet")).toBe("a.json: 4,900 frames");
  expect(new Set(await seen.jsonValue()).size).toBeGreaterThan(3);
  expect(await page.locator("progress").isVisible()).toBe(false);

  await drop(page, { "<b>cut.json": '{"frames": {' });
  await expect.poll(() => page.getByRole("alert").textContent()).toMatch(/^<b>cut\.json: /);
  expect(await textOf(page, "Sheet")).toBe("a.json: 4,900 frames");
});

test("odd names stay text in the page, and in an export that needs no other file", async () => {
  const page = await open();
  const atlas = atlasOf([ODD_NAME], { width: 3, height: 2, columns: 1 });
  await drop(page, { "<img src=y>.png": pngOf(["900", "999"]), "<img src=z>.json": atlas });
  await expect.poll(() => page.locator(".tiles").textContent()).toBe(ODD_NAME);
  expect(await page.locator("img").count()).toBe(0);
  await page.getByRole("slider", { name: "Turn" }).fill("90");
  expect(maskFromText(await exported(page, "Export text"))).toMatchObject({ width: 2, height: 3 });

  const html = await exported(page, "Export page");
  await page.goto("about:blank");
  await page.setContent(html);
  expect(await page.locator("h1").textContent()).toBe(ODD_NAME);
  expect(await page.locator("bdi").textContent()).toBe("<img src=y>.png");
  expect(await page.locator("pre").textContent()).toBe("##\n#.\n#.");
  expect(await page.locator("script, [src], [href]:not([href^='data:'])").count()).toBe(0);
});

test("files come one at a time or as a folder, and it says what is missing or does not fit", async () => {
  const page = await open();
  const atlas = atlasOf(["hook"], { width: 3, height: 1, columns: 1, image: "sprites.png", size: { w: 3, h: 1 } });
  await drop(page, { "sprites.json": atlas });
  await expect.poll(() => textOf(page, "Files")).toBe("sprites.json still needs sprites.png.");
  await drop(page, { "sprites.png": pngOf(["99"]) });
  await expect.poll(() => page.getByRole("alert").textContent()).toContain('has the frame "hook" beyond');
  await drop(page, { "sprites.png": pngOf(["999"]) });
  await drop(page, { "sprites.png": pngOf(["099"]) });
  await expect.poll(() => textOf(page, "Files")).toBe("Took the new sprites.png for sprites.json.");
  expect(await exported(page, "Export text")).toBe("##\n");
  expect(await textOf(page, "Outcome")).toContain("mask-hook-0deg_x-0.5_y-0.5.txt");

  await closeAll(page);
  expect(await textOf(page, "Files")).toBe("");

  const folder = createProject();
  onTestFinished(folder.remove);
  folder.write("art/LICENSE.txt", "Use it as you like.");
  folder.write("art/a.json", atlas);
  folder.write("art/pages/sprites.png", pngOf(["909"]));
  await dropFolders(page, `${folder.root}/art`);
  await expect.poll(() => textOf(page, "Sheet")).toBe("art/a.json: 1 frame");
  expect(await textOf(page, "Files")).toBe(
    "Guessed art/pages/sprites.png for art/a.json, which names sprites.png.\nSkipped art/LICENSE.txt.",
  );

  await page.locator("[webkitdirectory]").setInputFiles(`${folder.root}/art/pages`);
  await expect.poll(() => textOf(page, "Files")).toBe("Took the new pages/sprites.png for art/a.json.");
});

test("an atlas that names another folder's picture is cut from its own, however the two are opened", async () => {
  const page = await open();
  const { root, write, remove } = createProject();
  onTestFinished(remove);
  const layout = { width: 3, height: 1, columns: 1, image: "sheet.png" };
  const files = {
    "ships/sheet.json": atlasOf(["ship"], layout),
    "ships/sheet.png": pngOf(["999"]),
    "planes/planes.json": atlasOf(["plane"], layout),
    "planes/planes.png": pngOf(["909"]),
  };
  for (const [name, content] of Object.entries(files)) write(`art/${name}`, content);
  const pick = (folder) => page.locator("[webkitdirectory]").setInputFiles(`${root}/${folder}`);
  const paths = Object.keys(files).map((name) => `${root}/art/${name}`);
  for (const openBoth of [
    () => dropFolders(page, `${root}/art/ships`, `${root}/art/planes`),
    () => pick("art/ships").then(() => pick("art/planes")),
    () => page.locator("[type=file]").first().setInputFiles(paths),
  ]) {
    await openBoth();
    await expect
      .poll(() => textOf(page, "Files"))
      .toMatch(/^Guessed \S*planes.png for \S*planes.json, which names sheet/);
    await page.getByRole("radio", { name: "plane" }).check();
    expect(await exported(page, "Export text")).toBe("#.#\n");
    await closeAll(page);
  }
});

test("a picture is taken that is padded, renamed, or the second of its name", async () => {
  const page = await open();
  const atlas = (frame, image) => atlasOf([frame], { width: 3, height: 1, columns: 1, image, size: { w: 3, h: 1 } });
  await drop(page, { "a.json": atlas("padded", "a.png"), "a.png": pngOf(["9099", "9999"]) });
  await expect.poll(() => textOf(page, "Files")).toBe("a.png is 4×2, but a.json was made for 3×1.");
  expect(await exported(page, "Export text")).toBe("#.#\n");

  await drop(page, { "a.png": pngOf(["90909"]) });
  await expect.poll(() => textOf(page, "Files")).toBe("Opened a.png by itself. a.json keeps its own.");
  expect(await exported(page, "Export text")).toBe("#.#.#\n");

  await drop(page, { "b.json": atlas("renamed", "draft.png") });
  await drop(page, { "final.png": pngOf(["999"]) });
  await expect.poll(() => textOf(page, "Files")).toBe("Guessed final.png for b.json, which names draft.png.");
  expect(await exported(page, "Export text")).toBe("###\n");
  expect(await page.locator(".tiles bdi").allTextContents()).toEqual(["renamed", "a.png", "padded"]);
});

test("the copied code, with a translucent colour key, gives the stage's verdict in a Vite project, served and built", async () => {
  const page = await open();
  const png = PNG.sync.read(pngOf(["999", "999"]));
  png.data.set([10, 120, 200, 3]);
  const longName = "characters/hero/attack/heavy-overhead-swing-0001.png";
  const files = {
    "héro sheet@2x.png": PNG.sync.write(png),
    "it's (1) & ü+@.json": atlasOf([longName], { width: 3, height: 2, columns: 1 }),
  };
  await drop(page, files);
  await expect.poll(() => page.locator(".tiles").textContent()).toBe(longName);
  const cutOff = (labels) => labels.filter((label) => label.scrollWidth > label.clientWidth).length;
  expect(await page.locator(".tiles bdi, .chooser button").evaluateAll(cutOff)).toBe(0);
  await page.getByRole("checkbox", { name: "Colour key" }).check();
  await expect.poll(() => code(page)).toContain("colorKey");
  expect(await exported(page, "Export text")).toBe(".##\n###\n");
  await page.getByRole("slider", { name: "Scale" }).fill("2");
  await page.getByRole("slider", { name: "Turn" }).fill("17");
  await expect.poll(() => code(page)).toMatch(/colorKey: 0x0a78c8,.*\(17 \*/s);
  expect(await verdict(page)).toBe("Pixels touch");

  const main = `${await code(page)}\nimport { maskToText } from "hitmask/core";\ndocument.title = maskToText(a.mask) + overlaps(a, b);`;
  for (const address of await createViteProject({ ...files, "main.js": main })) {
    await page.goto(address);
    await expect.poll(() => page.title()).toBe(".## ###true");
  }
});

test("two loose pictures are tested against each other, and the least contact does not read as none", async () => {
  const page = await open();
  await drop(page, { "dot.png": pngOf(["9"]) });
  await drop(page, { "bar.png": pngOf(["99999"]) });
  await expect.poll(() => page.locator(".chooser button").allTextContents()).toEqual(["A: bar.png", "B: dot.png"]);
  expect(await textOf(page, "Between them")).toBe("3.0 px gap");
  // The bar's end lies 2.5 pixels from its middle, and the dot's side 5.5.
  await page.getByRole("slider", { name: "Scale" }).fill("2.2");
  await page.getByRole("slider", { name: "Turn" }).fill("1");
  await expect.poll(() => textOf(page, "Between them")).toBe("< 0.1 px² shared");
});

test("many messages leave the controls in sight, and go with the next thing that is done", async () => {
  const page = await open({ viewport: { width: 1280, height: 800 } });
  const broken = Array.from({ length: 30 }, (_, index) => [`art of the game, version ${index}.json`, '{"frames": {']);
  await drop(page, { ...Object.fromEntries(broken), "a.png": pngOf(["9"]), LICENSE: "Free" });
  await expect.poll(() => page.getByRole("alert").textContent()).toContain("version 29.json: ");
  const { y, height } = await page.getByRole("slider", { name: "Threshold" }).boundingBox();
  expect(y + height).toBeLessThan(800);
  await page.setViewportSize({ width: 844, height: 340 });
  for (const part of [".badge", ".messages"]) expect((await centreOf(page.locator(part))).y, part).toBeLessThan(340);

  await page.getByLabel("Width").fill("5");
  await page.keyboard.press("Enter");
  await expect.poll(() => page.getByRole("alert").textContent()).toBe("a.png is 1×1, which holds no cell of 5×1.");
  expect(await textOf(page, "Files")).toBe("");

  await drop(page, { "art.zip": [80, 75, 3, 4, 0, 200, 255] });
  await expect
    .poll(() => page.getByRole("alert").textContent())
    .toBe("art.zip: It cannot be read as a picture or as an atlas.");
});

test("the page goes on drawing, and shows its progress, while a large image opens", async () => {
  const page = await open();
  const tasks = await page.evaluate(async () => {
    const canvas = new OffscreenCanvas(4096, 4096);
    canvas.getContext("2d").fillRect(500, 500, 3000, 3000);
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([await canvas.convertToBlob()], "large.png"));
    dispatchEvent(new DragEvent("drop", { dataTransfer }));
    const [status, bar] = document.querySelectorAll("[aria-label=Sheet], progress");
    const seen = [];
    while (status.textContent !== "large.png: 1 frame") {
      await new Promise(requestAnimationFrame);
      if (bar.checkVisibility()) seen.push(status.textContent);
    }
    return seen;
  });
  expect([...new Set(tasks)]).toEqual(["Decoding large.png…", "Cutting large.png…", "Drawing…"]);
  expect(tasks.filter((task) => task.startsWith("Decoding")).length).toBeGreaterThan(2);
  expect(await textOf(page, "Between them")).toBe("1916.0 px gap");
});
