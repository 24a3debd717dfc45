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
const SPEED = { run: 2.6, jump: 8.4, fall: 9 };
/** A jump is cut short when its key is let go. */
const GRAVITY = { usual: 0.42, letGo: 1 };
/** For so many steps after running off an edge, the hero can still jump. */
const GRACE = 5;
/** `maxPushOut` is more than any machine goes in a step, and too little to squeeze out from under a press. */
const FOOTING = { stepHeight: 6, snapDistance: 6, oneWay: Layer.shelf, carry: true, maxPushOut: 5 };

function fallSpeed({ state }: Game, { jump }: Controls): number {
  const rising = state.fall < 0;
  if (jump && !rising && state.time - state.groundedAt <= GRACE) return -SPEED.jump;
  return Math.min(state.fall + (rising && !jump ? GRAVITY.letGo : GRAVITY.usual), SPEED.fall);
}

function animationOf({ state }: Game, run: number): string {
  if (state.groundId === null) return state.fall < 0 ? "hero-jump" : "hero-fall";
  return run === 0 ? "hero-stand" : "hero-run";
}

export function moveHero(game: Game, controls: Controls): void {
  const { space, table, state } = game;
  const { run = 0, drop } = controls;
  // A negative scale turns the parts round with the body.
  if (run !== 0) table.scaleX[BODY] = Math.sign(run);
  state.fall = fallSpeed(game, controls);

  // To drop through a shelf, leave the shelves out of the move.
  const layers = drop ? Layer.solid : Layer.solid | Layer.shelf;
  const moved = space.moveInColumns(BODY, { dx: run * SPEED.run, dy: state.fall }, game.source, { ...FOOTING, layers });

  const hitCeiling = state.fall < 0 && moved.hits.some(({ normalY }) => normalY > 0.7);
  if (moved.grounded || hitCeiling) state.fall = 0;
  if (moved.grounded) state.groundedAt = state.time;
  if (moved.stuck) state.outcome = "crushed";
  state.groundId = moved.groundId;
  table.frame[HURTBOX] = frameAt(game.sheet, animationOf(game, run), state.time);
}
