// The hero runs, jumps and drops. The game keeps the speed of the fall, and one `move` does the rest.

import { BODY, frameAt, type Game, HURTBOX, Layer } from "./game";

export interface Controls {
  /** 1 is to the right, and -1 to the left. */
  run?: number;
  jump?: boolean;
  drop?: boolean;
  strike?: boolean;
}

/** In pixels for each step. */
export const SPEED = { run: 2.6, jump: 8.4, fall: 9 };
/** A jump is cut short when its key is let go. */
export const GRAVITY = { usual: 0.42, letGo: 1 };
/** For so many steps after running off an edge, the hero can still jump. */
const GRACE = 5;
/** A drop leaves the shelves out until the feet are this far below one, which is more than they can step up. */
const DROP_DEPTH = 10;
/** `maxPushOut` is more than any machine goes in a step, and too little to squeeze out from under a press. */
export const FOOTING = { stepHeight: 6, snapDistance: 6, oneWay: Layer.shelf, carry: true, maxPushOut: 5 };

function fallSpeed({ state }: Game, { jump }: Controls): number {
  const rising = state.fall < 0;
  if (jump && !rising && state.time - state.groundedAt <= GRACE) return -SPEED.jump;
  return Math.min(state.fall + (rising && !jump ? GRAVITY.letGo : GRAVITY.usual), SPEED.fall);
}

/** `carry` ends with a jump. In the air the hero keeps up with the lift all the same, so as to come down on it. */
function rideSpeed({ state, table }: Game): number {
  return state.groundId === null && state.rideId !== null ? table.x[state.rideId] - state.rideX : 0;
}

/** Each press drops the hero through one shelf, however short or long it is. */
function isDropping({ state, table }: Game, { drop }: Controls): boolean {
  const isOnShelf = state.groundId !== null && table.layer[state.groundId] === Layer.shelf;
  if (drop && isOnShelf) state.dropY ??= table.y[BODY];
  const isPassing = state.dropY !== null && Math.abs(table.y[BODY] - state.dropY) < DROP_DEPTH;
  if (!drop && (!isPassing || state.groundId !== null)) state.dropY = null;
  return isPassing && state.dropY !== null;
}

function animationOf({ state }: Game, run: number): string {
  if (state.groundId === null) return state.fall < 0 ? "hero-jump" : "hero-fall";
  return run === 0 ? "hero-stand" : "hero-run";
}

export function moveHero(game: Game, controls: Controls): void {
  const { space, table, state } = game;
  const { run = 0 } = controls;
  // A negative scale turns the parts round with the body.
  if (run !== 0) table.scaleX[BODY] = Math.sign(run);
  state.fall = fallSpeed(game, controls);

  // To drop through a shelf, leave the shelves out of the move.
  const layers = Layer.solid | Layer.crate | (isDropping(game, controls) ? 0 : Layer.shelf);
  const motion = { dx: run * SPEED.run + rideSpeed(game), dy: state.fall };
  const moved = space.moveInColumns(BODY, motion, game.source, { ...FOOTING, layers, push: Layer.crate });

  const hitCeiling = state.fall < 0 && moved.hits.some(({ normalY }) => normalY > 0.7);
  if (moved.grounded || hitCeiling) state.fall = 0;
  if (moved.grounded) state.groundedAt = state.time;
  if (moved.stuck) state.outcome = "crushed";
  state.groundId = moved.groundId;
  state.rideId = moved.groundId ?? state.rideId;
  if (state.rideId !== null) state.rideX = table.x[state.rideId];
  table.frame[HURTBOX] = frameAt(game.sheet, animationOf(game, run), state.time);
}
