// Applies one step's keys and pointer to the chosen piece.

import { axis, direction, type Input } from "../../shell/input";
import { adjust, chooseAt, type Inspection, stageOf } from "./rules";

/** What a held key does in one step. A move is in widths of the stage, so that it suits frames of any size. */
const PER_STEP = { move: 1 / 300, degrees: 1, grow: 1.015 };
const SLOW_PACE = 0.1;
const GROWTH_PER_NOTCH = 1.1;

function steer(inspection: Inspection, input: Input): Inspection {
  const pace = input.held.has("ShiftLeft") || input.held.has("ShiftRight") ? SLOW_PACE : 1;
  const stride = pace * PER_STEP.move * stageOf(inspection).width;
  const heading = direction(input);
  const dx = input.drag.dx + heading.dx * stride;
  const dy = input.drag.dy + heading.dy * stride;
  const turn = axis(input, ["KeyQ"], ["KeyE"]) * pace * PER_STEP.degrees;
  const grow = PER_STEP.grow ** (axis(input, ["KeyZ"], ["KeyX"]) * pace) * GROWTH_PER_NOTCH ** input.wheel;
  if (dx === 0 && dy === 0 && turn === 0 && grow === 1) return inspection;

  const { x, y, degrees, scale } = inspection.pieces[inspection.chosen];
  return adjust(inspection, { x: x + dx, y: y + dy, degrees: degrees + turn, scale: scale * grow });
}

/** The function that it returns gives the same inspection back when the input asks for nothing. */
export function createControls(): (inspection: Inspection, input: Input) => Inspection {
  let heldBefore: Input["held"] = new Set();
  return (inspection, input) => {
    const struck = new Set([...input.held].filter((key) => !heldBefore.has(key)));
    heldBefore = input.held;

    let next = input.pressedAt ? chooseAt(inspection, input.pressedAt) : inspection;
    if (struck.has("KeyF")) next = { ...next, chosen: 1 - next.chosen };
    const frameStep = axis({ ...input, held: struck }, ["Comma"], ["Period"]);
    if (frameStep !== 0) next = adjust(next, { frame: next.pieces[next.chosen].frame + frameStep });
    return steer(next, input);
  };
}
