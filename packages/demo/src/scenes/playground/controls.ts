// Steers the ship from the keys and the pointer. Dragging the handle behind it turns and scales it, and dragging
// anywhere else moves it, so that a finger need not hide what it moves.

import type { Point } from "hitmask/core";
import type { Input } from "../../shell/input";
import { steeringFrom } from "../../shell/posing";
import type { Playground, Steering } from "./rules";

/**
 * The ship's tail lies this many of its own pixels behind its centre. The rest is in CSS pixels, to suit a finger on any
 * screen: the handle lies a `gap` further, and since its `radius` is less, a drag on the ship moves it at any scale.
 */
export const HANDLE = { tail: 37, gap: 28, radius: 24 };
/** What a held key does in one step. */
const PER_STEP = { move: 3, turn: 0.04 };

/** `pixel` is the side of a CSS pixel in the world. */
export function handleOf({ collisions: { Transform }, ship }: Playground, pixel: number): Point {
  const reach = HANDLE.tail * Transform.scaleX[ship] + HANDLE.gap * pixel;
  const rotation = Transform.rotation[ship];
  return { x: Transform.x[ship] - reach * Math.sin(rotation), y: Transform.y[ship] + reach * Math.cos(rotation) };
}

/** The rotation and scale that bring the handle to a point. */
function pullHandleTo(point: Point, { collisions: { Transform }, ship }: Playground, pixel: number): Steering {
  const dx = point.x - Transform.x[ship];
  const dy = point.y - Transform.y[ship];
  return { rotation: Math.atan2(-dx, dy), scale: (Math.hypot(dx, dy) - HANDLE.gap * pixel) / HANDLE.tail };
}

/** Returns the function that applies one step's input. In a close-up, `closeness` is below 1 and slows the keys. */
export function createControls(playground: Playground, closeness: number): (input: Input) => void {
  /** Where the handle is being pulled to. It goes as far as the finger does, so a grab at its rim does not jerk it. */
  let pulled: Point | null = null;
  return (input) => {
    const { pressedAt, drag, pixel } = input;
    if (pressedAt) {
      const handle = handleOf(playground, pixel);
      pulled = Math.hypot(pressedAt.x - handle.x, pressedAt.y - handle.y) <= HANDLE.radius * pixel ? handle : null;
    }
    if (!pulled) {
      playground.steer(drag);
    } else if (drag.dx !== 0 || drag.dy !== 0) {
      pulled = { x: pulled.x + drag.dx, y: pulled.y + drag.dy };
      playground.steer(pullHandleTo(pulled, playground, pixel));
    }
    playground.steer(steeringFrom(input, { ...PER_STEP, move: PER_STEP.move * closeness }));
  };
}
