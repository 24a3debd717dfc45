// Gathers keyboard, mouse and touch events, and hands them to a scene once a step.

import type { Motion, Point, Rect } from "hitmask/core";
import { pointIn } from "./camera";
import type { Keys } from "./keys";

export interface Input {
  /** Keys by their names. One that was tapped between two steps counts as held for one. */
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
  /** The side of a CSS pixel, in world units. */
  pixel: number;
}

const PIXELS_PER_NOTCH = 100;

/** 1, -1 or 0: which of two opposed keys is among these. */
export function axis(keys: ReadonlySet<string>, negative: string, positive: string): number {
  return Number(keys.has(positive)) - Number(keys.has(negative));
}

/** The direction given by the arrow keys. */
export function direction({ held }: Input): Motion {
  return { dx: axis(held, "ArrowLeft", "ArrowRight"), dy: axis(held, "ArrowUp", "ArrowDown") };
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
      pixel: view.width / canvas.clientWidth,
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
