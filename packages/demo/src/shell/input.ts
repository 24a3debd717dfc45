// Gathers keyboard, mouse and touch events, and hands them to a scene once a step.

import type { Motion, Point, Rect } from "hitmask/core";
import { pointIn } from "./camera";
import { isTextField } from "./dom";

export interface Input {
  /** Keys by `KeyboardEvent.code`. One that was tapped between two steps counts as held for one. */
  held: ReadonlySet<string>;
  /** Those that have gone down since the last step. */
  struck: ReadonlySet<string>;
  /** Where in the world a button or finger is down, if one is. */
  pointer: Point | null;
  /** Where it went down, if it did so since the last step. */
  pressedAt: Point | null;
  /** How far it has been dragged since the last step, in world units. */
  drag: Motion;
  /** Notches of the wheel since the last step; positive is up. */
  wheel: number;
}

/** The keys that are down, whether on the keyboard or on the touch buttons. */
export interface Keys {
  press(code: string): void;
  release(code: string): void;
  releaseAll(): void;
  /** What has happened since the last call. */
  take(): Pick<Input, "held" | "struck">;
}

/** Keys that would scroll the page, and that a focused control needs for itself. */
const NAVIGATION_KEYS = /^(Arrow|Space$)/;
const PIXELS_PER_NOTCH = 100;

/** 1, -1 or 0: which of two opposed sets of keys is among these. */
export function axis(keys: ReadonlySet<string>, negative: readonly string[], positive: readonly string[]): number {
  return Number(positive.some((key) => keys.has(key))) - Number(negative.some((key) => keys.has(key)));
}

/** The direction given by the arrow keys or by W, A, S and D. */
export function direction({ held }: Input): Motion {
  return {
    dx: axis(held, ["ArrowLeft", "KeyA"], ["ArrowRight", "KeyD"]),
    dy: axis(held, ["ArrowUp", "KeyW"], ["ArrowDown", "KeyS"]),
  };
}

export function watchKeys(): Keys {
  const down = new Set<string>();
  const tapped = new Set<string>();
  const keys: Keys = {
    press(code) {
      // A key that is kept down repeats, and is struck only the first time.
      if (!down.has(code)) tapped.add(code);
      down.add(code);
    },
    release: (code) => down.delete(code),
    releaseAll: () => down.clear(),
    take() {
      const struck = new Set(tapped);
      tapped.clear();
      return { held: new Set([...down, ...struck]), struck };
    },
  };
  const wasClicked = watchClicks();
  addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey || isTextField(event.target)) return;
    if (NAVIGATION_KEYS.test(event.code)) {
      if (wasClicked(event.target)) event.target.blur();
      else if (usesKey(event.target, event.code)) return;
      event.preventDefault();
    }
    keys.press(event.code);
  });
  addEventListener("keyup", (event) => keys.release(event.code));
  addEventListener("blur", keys.releaseAll);
  return keys;
}

/** A control keeps the keys only for someone who reached it by keyboard. Returns the test for one that was clicked. */
function watchClicks(): (control: EventTarget | null) => control is HTMLElement {
  let clicked: Element | null = null;
  addEventListener("pointerdown", ({ target }) => {
    if (target instanceof Element)
      clicked = target.closest("label")?.control ?? target.closest("button, summary, input");
  });
  addEventListener("keydown", ({ code }) => {
    if (code === "Tab") clicked = null;
  });
  return (control): control is HTMLElement => control === clicked;
}

function usesKey(target: EventTarget | null, code: string): boolean {
  if (!(target instanceof Element)) return false;
  if (target.matches("button, summary, input[type=checkbox]")) return code === "Space";
  return target.matches("input");
}

function watchPointer(canvas: HTMLCanvasElement): (view: Rect) => Omit<Input, "held" | "struck"> {
  // Positions are fractions of the canvas, so that a drag stays steady while it moves the camera.
  let latest: Point = { x: 0, y: 0 };
  let reported = latest;
  let press: Point | null = null;
  // The first finger on the canvas, which need not be the first on the screen: another may hold a touch button.
  let pointerId: number | null = null;
  let wheel = 0;
  const locate = (event: PointerEvent): Point => ({
    x: event.offsetX / canvas.clientWidth,
    y: event.offsetY / canvas.clientHeight,
  });

  canvas.addEventListener("pointerdown", (event) => {
    if (pointerId !== null || event.button !== 0) return;
    canvas.setPointerCapture(event.pointerId);
    latest = locate(event);
    reported = latest;
    press = latest;
    pointerId = event.pointerId;
  });
  canvas.addEventListener("pointermove", (event) => {
    if (event.pointerId === pointerId) latest = locate(event);
  });
  canvas.addEventListener("lostpointercapture", (event) => {
    if (event.pointerId === pointerId) pointerId = null;
  });
  canvas.addEventListener(
    "wheel",
    (event) => {
      event.preventDefault();
      wheel -= event.deltaY / PIXELS_PER_NOTCH;
    },
    { passive: false },
  );

  return (view) => {
    const drag = { dx: (latest.x - reported.x) * view.width, dy: (latest.y - reported.y) * view.height };
    const input = {
      pointer: pointerId === null ? null : pointIn(view, latest),
      pressedAt: press && pointIn(view, press),
      drag,
      wheel,
    };
    reported = latest;
    press = null;
    wheel = 0;
    return input;
  };
}

/** Returns a function that takes what has happened since its last call. */
export function watchInput(canvas: HTMLCanvasElement, keys: Keys): (view: Rect) => Input {
  const takePointer = watchPointer(canvas);
  return (view) => ({ ...keys.take(), ...takePointer(view) });
}
