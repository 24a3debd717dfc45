// Moves all but the hero and the crate. Lifts, presses and foes follow their lines in the map, and a seesaw tips under the hero.

import { clamp } from "../../rules";
import { BODY, frameAt, type Game, isGone } from "./game";
import type { MapObject } from "./map";

/** The share of each way that is spent waiting at either end. */
const WAIT = 0.15;
/** In radians: the farthest tilt, and the turn in a step, for each pixel of leverage and when left alone. */
const SEESAW = { most: 0.36, perPixel: 0.00022, back: 0.004 };

/** Goes smoothly from 0 to 1 and back as `phase` goes from 0 to 1. */
function toAndFro(phase: number): number {
  const way = 1 - Math.abs(2 * phase - 1);
  const share = clamp((way - WAIT) / (1 - 2 * WAIT), 0, 1);
  return share * share * (3 - 2 * share);
}

function followLine({ table, state }: Game, id: number, { type, x, y, polyline, properties }: MapObject): void {
  const period = properties?.find(({ name }) => name === "period")?.value;
  if (!polyline || !period) return;
  const phase = (state.time % period) / period;
  table.x[id] = x + polyline[1].x * toAndFro(phase);
  table.y[id] = y + polyline[1].y * toAndFro(phase);
  if (type === "slime") table.scaleX[id] = phase < 0.5 ? 1 : -1;
}

function tipSeesaw({ table, state }: Game, id: number): void {
  const { x, rotation } = table;
  const turn =
    state.groundId === id ? (x[BODY] - x[id]) * SEESAW.perPixel : clamp(-rotation[id], -SEESAW.back, SEESAW.back);
  rotation[id] = clamp(rotation[id] + turn, -SEESAW.most, SEESAW.most);
}

export function moveThings(game: Game): void {
  for (const [id, thing] of game.things) {
    if (isGone(game, id)) continue;
    if (thing.type === "seesaw") tipSeesaw(game, id);
    else followLine(game, id, thing);
    game.table.frame[id] = frameAt(game.sheet, thing.type, game.state.time);
  }
}
