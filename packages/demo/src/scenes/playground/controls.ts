// Steers the ship from the keys and the pointer. Dragging the handle behind it turns and scales it, and dragging
// anywhere else moves it, so that a finger need not hide what it moves.

import type { Point } from "hitmask/core";
import type { Input } from "../../shell/input";
import { steeringFrom } from "../../shell/posing";
import type { Playground, Steering } from "./rules";

/** The ship's tail lies this many of its own pixels behind its centre, and the handle a `gap` of world units further. */
export const HANDLE = { tail: 37, gap: 36 };
/** How near the handle a drag must begin. It is less than the gap, so a drag on the ship moves it at any scale. */
const GRAB_RADIUS = 32;
/** What a held key does in one step. */
const PER_STEP = { move: 3, turn: 0.04 };

export function handleOf({ collisions: { Transform }, ship }: Playground, closeness: number): Point {
  const reach = HANDLE.tail * Transform.scaleX[ship] + HANDLE.gap * closeness;
  const rotation = Transform.rotation[ship];
  return { x: Transform.x[ship] - reach * Math.sin(rotation), y: Transform.y[ship] + reach * Math.cos(rotation) };
}

/** The turn and growth that bring the handle to a point. */
function pullHandleTo(point: Point, { collisions: { Transform }, ship }: Playground, closeness: number): Steering {
  const dx = point.x - Transform.x[ship];
  const dy = point.y - Transform.y[ship];
  return {
    turn: Math.atan2(-dx, dy) - Transform.rotation[ship],
    grow: (Math.hypot(dx, dy) - HANDLE.gap * closeness) / HANDLE.tail / Transform.scaleX[ship],
  };
}

/** Returns the function that applies one step's input. In a close-up, `closeness` is below 1 and slows the keys. */
export function createControls(playground: Playground, closeness: number): (input: Input) => void {
  let holdsHandle = false;
  return (input) => {
    const { pressedAt, pointer, drag } = input;
    if (pressedAt) {
      const handle = handleOf(playground, closeness);
      holdsHandle = Math.hypot(pressedAt.x - handle.x, pressedAt.y - handle.y) < GRAB_RADIUS * closeness;
    }
    if (!holdsHandle) playground.steer(drag);
    else if (pointer) playground.steer(pullHandleTo(pointer, playground, closeness));
    playground.steer(steeringFrom(input, { ...PER_STEP, move: PER_STEP.move * closeness }));
  };
}
