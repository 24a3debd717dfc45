// Keyboards of other layouts, and fingers that slide or come several at a time.

import { expect, test } from "vitest";
import { useDemo } from "./support/demo";
import {
  centreOf,
  framesPass,
  goTo,
  PHONE,
  sliderValue,
  stepsPass,
  textOf,
  touchscreenOf,
  verdict,
} from "./support/page";

const open = useDemo();

/** For what a US keyboard has printed on a key: the place of that key in this layout, and what it types. */
const LAYOUTS = {
  German: { Z: ["KeyY", "z"], Q: ["KeyQ", "q"], M: ["KeyM", "m"], ",": ["Comma", ","], ".": ["Period", "."] },
  French: { Z: ["KeyW", "z"], Q: ["KeyA", "q"], M: ["Semicolon", "m"], ",": ["KeyM", ","], ".": ["Comma", "."] },
  Dvorak: { Z: ["Slash", "z"], Q: ["KeyX", "q"], M: ["KeyM", "M"], ",": ["KeyW", ","], ".": ["KeyE", "."] },
  Russian: { Z: ["KeyZ", "я"], Q: ["KeyQ", "й"], M: ["KeyM", "ь"], ",": ["Comma", "б"], ".": ["Period", "ю"] },
};

/** Returns a function that holds a key for some steps. It may type something else when it goes up, as after Shift. */
async function keyboardOf(page) {
  const session = await page.context().newCDPSession(page);
  return async ([code, key], steps, keyWhenUp = key) => {
    await session.send("Input.dispatchKeyEvent", { type: "rawKeyDown", code, key });
    await stepsPass(page, steps);
    await session.send("Input.dispatchKeyEvent", { type: "keyUp", code, key: keyWhenUp });
  };
}

test("in each layout, a key does what the help says of its letter, and nothing else", async () => {
  const page = await open("#platformer");
  const hold = await keyboardOf(page);
  const masks = page.getByRole("checkbox", { name: "Masks" });
  await stepsPass(page, 1);
  await hold(["KeyR", "r"], 1);
  for (const [name, layout] of Object.entries(LAYOUTS)) {
    await hold(["ArrowRight", "ArrowRight"], 200);
    expect(await verdict(page), name).toBe("Ouch!");
    await hold(layout.Z, 200);
    expect([await verdict(page), await textOf(page, "Time")], name).toEqual(["Reach the flag", "0.00 s"]);
    await stepsPass(page, 1);
  }
  // The German Y is where the US Z is, and the French Q is where the US A is.
  await hold(["KeyZ", "y"], 5);
  expect(await textOf(page, "Time")).toBe("0.10 s");
  await hold(LAYOUTS.French.Q, 10);
  expect(await textOf(page, "Position")).toBe("86, 384");

  await goTo(page, "Inspector");
  const code = () => page.getByLabel("Code", { exact: true }).inputValue();
  for (const [name, layout] of Object.entries(LAYOUTS)) {
    await hold(layout["."], 1, ";");
    expect(await code(), name).toContain('"ship-1")], { x: -');
    const place = /\{ x: .*?y: [^, ]*/.exec(await code())[0];
    const turn = await sliderValue(page, "Turn");
    await hold(layout.Q, 1);
    expect(await sliderValue(page, "Turn"), name).toBeLessThan(turn);
    expect(await code(), name).toContain(place);
    await hold(layout[","], 1);
    expect([await code(), await masks.isChecked()], name).toEqual([expect.stringContaining('"ship-0"'), false]);
    await hold(layout.M, 1);
    expect(await masks.isChecked(), name).toBe(true);
    await hold(layout.M, 1);
  }
});

async function openOnPhone(address) {
  const page = await open(address, PHONE);
  await stepsPass(page, 1);
  const held = () => page.locator("#pad .held").evaluateAll((buttons) => buttons.map(({ ariaLabel }) => ariaLabel));
  const at = (name) => centreOf(page.getByRole("button", { name, exact: true }));
  return { page, held, at, touch: await touchscreenOf(page) };
}

test("a thumb holds the button that it has slid to, and none once it has left the pad", async () => {
  const { page, held, at, touch } = await openOnPhone("#platformer");
  const [left, right] = [await at("Run left"), await at("Run right")];
  async function runAfter(type, fingers, buttons) {
    await touch(type, ...fingers);
    await expect.poll(held).toEqual(buttons);
    await framesPass(page, 3);
    const from = Number.parseFloat(await textOf(page, "Position"));
    await stepsPass(page, 5);
    return Number.parseFloat(await textOf(page, "Position")) - from;
  }
  expect(await runAfter("touchStart", [left], ["Run left"])).toBe(-13);
  expect(await runAfter("touchMove", [right], ["Run right"])).toBe(13);
  expect(await runAfter("touchMove", [{ x: right.x, y: right.y - 100 }], [])).toBe(0);
  expect(await runAfter("touchMove", [left], ["Run left"])).toBe(-13);
  // Of two fingers on one button, one slides away.
  expect(await runAfter("touchStart", [left, { ...left, y: left.y + 10 }], ["Run left"])).toBe(-13);
  expect(await runAfter("touchMove", [left, { ...left, y: left.y - 100 }], ["Run left"])).toBe(-13);
  expect(await runAfter("touchCancel", [], [])).toBe(0);
});

test("beside a finger that is held down, a tap works each control once", async () => {
  const { page, held, at, touch } = await openOnPhone("#platformer");
  const thumb = await at("Run right");
  async function tap(control) {
    const finger = await centreOf(control);
    await touch("touchStart", thumb, finger);
    await touch("touchEnd", { ...finger, id: 1 });
  }
  await touch("touchStart", thumb);
  await tap(page.getByRole("button", { name: "Restart" }));
  await expect.poll(() => textOf(page, "Time")).toBe("0.00 s");
  for (let step = 0; step < 3; step++) await tap(page.getByRole("button", { name: "Step" }));
  await tap(page.getByText("Masks"));
  await expect.poll(() => page.getByRole("checkbox", { name: "Masks" }).isChecked()).toBe(true);
  await framesPass(page, 2);
  expect([await textOf(page, "Time"), await textOf(page, "Position")]).toEqual(["0.05 s", "120, 384"]);
  expect(await held()).toEqual(["Run right"]);

  await tap(page.getByRole("link", { name: "Playground" }));
  await page.getByRole("heading", { name: "Playground" }).waitFor();
  expect(await held()).toEqual([]);
});
