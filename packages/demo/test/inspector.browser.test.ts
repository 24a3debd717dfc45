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
  expect([await textOf(page, "Sheet"), await code(page)]).toEqual(before);
});

test("a picked image is cut into thousands of cells, and any of them can be reached", async () => {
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
  expect(new Set(await seen.jsonValue()).size).toBeGreaterThan(4);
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
  await drop(page, { "sprites.png": pngOf(["9999"]) });
  await expect.poll(() => page.getByRole("alert").textContent()).toContain("made for a picture of 3×1");
  expect(await textOf(page, "Sheet")).toBe(`sprites.json: ${sheet.frames.length} frames`);
  await drop(page, { "sprites.png": pngOf(["999"]) });
  await drop(page, { "sprites.png": pngOf(["099"]) });
  await expect.poll(() => textOf(page, "Files")).toBe("Took the new sprites.png for sprites.json.");
  expect(await exported(page, "Export text")).toBe("##\n");
  expect(await textOf(page, "Outcome")).toContain("mask-hook-0deg_x-0.5_y-0.5.txt");

  const folder = createProject();
  onTestFinished(folder.remove);
  folder.write("art/LICENSE.txt", "Use it as you like.");
  folder.write("art/a.json", atlas);
  folder.write("art/pages/sprites.png", pngOf(["909"]));
  const data = { items: [], files: [`${folder.root}/art`], dragOperationsMask: 1 };
  const session = await page.context().newCDPSession(page);
  const point = await centreOf(page.locator("#stage"));
  for (const type of ["dragEnter", "dragOver", "drop"])
    await session.send("Input.dispatchDragEvent", { type, data, ...point });
  await expect.poll(() => textOf(page, "Sheet")).toBe("art/a.json: 1 frame");
  expect(await textOf(page, "Files")).toBe("Skipped art/LICENSE.txt.");

  await page.locator("[webkitdirectory]").setInputFiles(`${folder.root}/art/pages`);
  await expect.poll(() => textOf(page, "Files")).toBe("Took the new pages/sprites.png for art/a.json.");
});

test("the copied code, with its colour key, gives the stage's verdict in a Vite project, served and built", async () => {
  const page = await open();
  const png = PNG.sync.read(pngOf(["999", "999"]));
  png.data[1] = 0;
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
  await page.getByRole("slider", { name: "Scale" }).fill("2");
  await page.getByRole("slider", { name: "Turn" }).fill("17");
  await expect.poll(() => code(page)).toContain("(17 *");
  expect(await verdict(page)).toBe("Pixels touch");

  const main = `${await code(page)}\nimport { maskToText } from "hitmask/core";\ndocument.title = maskToText(a.mask) + overlaps(a, b);`;
  for (const address of await createViteProject({ ...files, "main.js": main })) {
    await page.goto(address);
    await expect.poll(() => page.title()).toBe(".## ###true");
  }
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
