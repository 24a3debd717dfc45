// The sword is a part of the hero, so the game only turns it. Between two steps of a strike its tip leaps farther than
// a bat is tall. It hits all the same, because a `continuous` collider is swept through its turn.

import { type Game, Layer, SWORD } from "./game";

/** Angles are in radians, clockwise from straight ahead. */
const REST = -0.5;
/** The angle at each step of a strike: up, down in a flash, and slowly back. */
export const STRIKE = [-1.3, -1.9, -1, 0, 0.9, 0.9, 0.9, 0.8, 0.7, 0.5, 0.3, 0.1, -0.1, -0.3];
/** The steps of a strike in which the blade cuts. */
export const CUTTING = { first: 2, last: 6 };

export function swingSword({ table, state }: Game, strike = false): void {
  if (strike && state.time - state.struckAt >= STRIKE.length) state.struckAt = state.time;
  const age = state.time - state.struckAt;
  table.rotation[SWORD] = STRIKE[age] ?? REST;
  table.collidesWith[SWORD] = age >= CUTTING.first && age <= CUTTING.last ? Layer.cuttable : 0;
}
