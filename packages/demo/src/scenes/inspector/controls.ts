// Applies one step's keys and pointer to the chosen piece.

import { axis, type Input } from "../../shell/input";
import { steeringFrom } from "../../shell/posing";
import { adjust, chooseAt, type Inspection, stageOf } from "./rules";

/** What a held key does in one step. A move is in widths of the stage, so that it suits frames of any size. */
const PER_STEP = { move: 1 / 300, degrees: 1 };

function steer(inspection: Inspection, input: Input): Inspection {
  const move = PER_STEP.move * stageOf(inspection).width;
  const { turn, grow, ...heading } = steeringFrom(input, { move, turn: PER_STEP.degrees });
  const dx = input.drag.dx + heading.dx;
  const dy = input.drag.dy + heading.dy;
  if (dx === 0 && dy === 0 && turn === 0 && grow === 1) return inspection;

  const { x, y, degrees, scale } = inspection.pieces[inspection.chosen];
  return adjust(inspection, { x: x + dx, y: y + dy, degrees: degrees + turn, scale: scale * grow });
}

/** Gives the same inspection back when the input asks for nothing. */
export function applyInput(inspection: Inspection, input: Input): Inspection {
  let next = input.pressedAt ? chooseAt(inspection, input.pressedAt) : inspection;
  if (input.struck.has("F")) next = { ...next, chosen: 1 - next.chosen };
  const frameStep = axis(input.struck, ",", ".");
  if (frameStep !== 0) next = adjust(next, { frame: next.pieces[next.chosen].frame + frameStep });
  return steer(next, input);
}
