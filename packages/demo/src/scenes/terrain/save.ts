// A game as text, for localStorage, and back.

import { query } from "bitecs";
import { cloneMask, decodeMask, encodeMask, type Point, place, stamp } from "hitmask/core";
import { type Game, Gem, positionOf } from "./game";
import { type Level, WORLD } from "./level";

const MOST_GEMS = 100;

/** Pieces that are falling are saved as ground, and `loosen` finds them again. */
export function writeSave(game: Game): string {
  const ground = cloneMask(game.ground);
  for (const piece of game.pieces) stamp(place(ground), place(piece.mask, piece), true);
  return JSON.stringify({
    ground: btoa(Array.from(encodeMask(ground), (byte) => String.fromCharCode(byte)).join("")),
    walker: positionOf(game, game.walker.eid),
    gems: Array.from(query(game.world, [Gem]), (gem) => positionOf(game, gem)),
  });
}

function readPoint(saved: Partial<Point> | undefined, name: string): Point {
  const { x, y } = saved ?? {};
  const isPoint = typeof x === "number" && typeof y === "number";
  if (isPoint && x >= 0 && x <= WORLD.width && Math.abs(y) <= WORLD.height) return { x, y };
  throw new RangeError(`The ${name} is not in the world.`);
}

/** Throws if the text is damaged. `decodeMask` checks the ground's own bytes. */
export function readSave(text: string): Level {
  const saved = JSON.parse(text);
  const ground = decodeMask(Uint8Array.from(atob(saved.ground), (letter) => letter.charCodeAt(0)));
  if (ground.width !== WORLD.width || ground.height !== WORLD.height) {
    throw new RangeError(`The ground is ${ground.width}×${ground.height}, not ${WORLD.width}×${WORLD.height}.`);
  }
  if (!Array.isArray(saved.gems) || saved.gems.length > MOST_GEMS) throw new TypeError("The list of gems is wrong.");
  return {
    ground,
    walker: readPoint(saved.walker, "walker"),
    gems: saved.gems.map((gem: Partial<Point>) => readPoint(gem, "gem")),
  };
}
