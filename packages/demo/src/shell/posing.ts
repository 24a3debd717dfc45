// The keys, sliders and verdict of a scene in which the user poses one sprite against others.

import type { Motion } from "hitmask/core";
import { type Nearness, SCALE } from "../rules";
import { COLORS } from "./colors";
import { axis, direction, type Input } from "./input";
import type { Panel } from "./panel";

interface TurnAndScale {
  degrees: number;
  scale: number;
}

const VERDICTS: Record<Nearness, string> = { apart: "Apart", boxesMeet: "Boxes meet", touching: "Pixels touch" };
const SLOW_PACE = 0.1;
const GROWTH = { perStep: 1.015, perNotch: 1.1 };

/** What the keys and the wheel ask for in one step. A held key gives this `move` or `turn`, and `grow` is a factor. */
export function steeringFrom(
  input: Input,
  perStep: { move: number; turn: number },
): Motion & { turn: number; grow: number } {
  const { held, wheel } = input;
  const pace = held.has("Shift") ? SLOW_PACE : 1;
  const { dx, dy } = direction(input);
  return {
    dx: dx * pace * perStep.move,
    dy: dy * pace * perStep.move,
    turn: axis(held, "Q", "E") * pace * perStep.turn,
    grow: GROWTH.perStep ** (axis(held, "Z", "X") * pace) * GROWTH.perNotch ** wheel,
  };
}

export function addNearnessBadge(panel: Panel): (nearness: Nearness) => void {
  const show = panel.badge();
  return (nearness) => show(VERDICTS[nearness], COLORS[nearness]);
}

/** Returns the function that moves both sliders to a pose. */
export function addPoseSliders(
  panel: Panel,
  onInput: (change: Partial<TurnAndScale>) => void,
): (pose: TurnAndScale) => void {
  const showTurn = panel.slider({
    label: "Turn",
    min: -180,
    max: 180,
    step: 1,
    value: 0,
    format: (degrees) => `${Math.round(degrees)}°`,
    onInput: (degrees) => onInput({ degrees }),
  });
  const showScale = panel.slider({
    label: "Scale",
    min: SCALE.least,
    max: SCALE.most,
    step: 0.05,
    value: 1,
    format: (scale) => `${scale.toFixed(2)}×`,
    onInput: (scale) => onInput({ scale }),
  });
  return ({ degrees, scale }) => {
    showTurn(degrees);
    showScale(scale);
  };
}
