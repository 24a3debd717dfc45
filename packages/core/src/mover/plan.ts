import { checkMotion, checkRange, checkWithin } from "../check";
import { checkBits } from "../colliders/options";
import type { Motion } from "../geometry";
import { MAX_POSITION } from "../limits";
import { checkFilter } from "../search/filter";
import type { Body } from "./body";
import { Slide } from "./slide";
import { stepOut } from "./step-out";
import { travel } from "./travel";
import type { MoveOptions, MoveResult } from "./types";
import { Walk } from "./walk";

const DEFAULT_MAX_SLOPE = (50 * Math.PI) / 180;

export function checkMove(motion: Motion, options: MoveOptions): void {
  checkMotion("motion", motion);
  checkFilter(options);
  const { oneWay = 0, stepHeight = 0, snapDistance = 0, maxSlope = 0 } = options;
  checkBits("oneWay", oneWay);
  checkRange("stepHeight", stepHeight, 0, MAX_POSITION);
  checkRange("snapDistance", snapDistance, 0, MAX_POSITION);
  checkRange("maxSlope, in radians,", maxSlope, 0, Math.PI / 2);
}

/** Works a move out, and leaves the body at its end. Nothing in the space changes. */
export function planMove(body: Body, motion: Motion, options: MoveOptions): MoveResult {
  const { stepHeight = 0, snapDistance = 0, maxSlope = DEFAULT_MAX_SLOPE } = options;
  if (!stepOut(body)) return { dx: 0, dy: 0, grounded: false, groundId: null, stuck: true, hits: [] };
  const { x: freeX, y: freeY } = body;

  const walk = new Walk(body, { stepHeight, snapDistance, maxSlope });
  const mayStand = motion.dy >= 0;
  // Feeling for the ground also tells the body whether it is on any, which counts at the foot of a one-way slope.
  const needsGround = maxSlope > 0 && mayStand && (snapDistance > 0 || options.oneWay !== undefined);
  walk.isClinging = needsGround && walk.groundId() !== null && snapDistance > 0;
  travel(body, motion, maxSlope > 0 ? walk : new Slide(body));

  body.goBack(tidy(body.x, motion.dx, body.ownPixel), tidy(body.y, motion.dy, body.ownPixel));
  // Sweeps and overlaps round differently, and the overlap has the last word.
  if (body.blockerHere() !== null) body.goBack(freeX, freeY);
  checkWithin("The x at which this move would end", body.start.x + body.x, MAX_POSITION);
  checkWithin("The y at which this move would end", body.start.y + body.y, MAX_POSITION);
  const groundId = mayStand ? walk.groundId() : null;
  return { dx: body.x, dy: body.y, grounded: groundId !== null, groundId, stuck: false, hits: body.hits };
}

/** Takes the rounding of many slices off a motion that was, in truth, all of what was asked or none of it. */
function tidy(achieved: number, asked: number, pixel: number): number {
  if (Math.abs(achieved - asked) < 1e-9 * pixel) return asked;
  return Math.abs(achieved) < 1e-9 * pixel ? 0 : achieved;
}
