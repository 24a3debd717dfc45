// A game as text, for localStorage, and back.

import { query } from "bitecs";
import { decodeMask, encodeMask, type Mask, type Point } from "hitmask/core";
import { type Game, Gem, positionOf } from "./game";
import { type Fall, type Falling, type Level, MOST_FALLS, START, WORLD } from "./level";

type SavedFall = Omit<Fall, "mask"> & { mask: string };
type SavedPiece = SavedFall & { speed: number };

const MOST_GEMS = 100;
const MOST_PIECES = 4000;

const writeMask = (mask: Mask): string =>
  btoa(Array.from(encodeMask(mask), (byte) => String.fromCharCode(byte)).join(""));
const readMask = (text: string): Mask => decodeMask(Uint8Array.from(atob(text), (letter) => letter.charCodeAt(0)));

const writeFall = ({ mask, x, y, fromY }: Fall): SavedFall => ({ mask: writeMask(mask), x, y, fromY });

/** Throws sooner than give a text that `readSave` would refuse, which would take a good save's place. */
export function writeSave(game: Game): string {
  const text = JSON.stringify({
    ground: writeMask(game.ground),
    walker: positionOf(game, game.walker.eid),
    gems: Array.from(query(game.world, [Gem]), (gem) => positionOf(game, gem)),
    falls: game.falls.map(writeFall),
    pieces: Array.from(game.pieces, (piece) => ({ ...writeFall(piece), speed: piece.speed })),
  });
  readSave(text);
  return text;
}

const isInWorld = ({ x, y }: Point): boolean => x >= 0 && x <= WORLD.width && Math.abs(y) <= WORLD.height;

function readPoint(saved: Partial<Point> | undefined, name: string): Point {
  const { x, y } = saved ?? {};
  if (typeof x === "number" && typeof y === "number") return { x, y };
  throw new TypeError(`The ${name} has no place.`);
}

function readGem(saved: Partial<Point>): Point {
  const gem = readPoint(saved, "gem");
  if (!isInWorld(gem)) throw new RangeError("A gem is not in the world.");
  return gem;
}

function readFall(saved: SavedFall): Fall {
  const mask = readMask(saved.mask);
  const isInside = mask.width <= WORLD.width && mask.height <= WORLD.height && Number.isInteger(saved.fromY);
  if (!isInside || mask.width * mask.height === 0) throw new RangeError("A fallen piece is not in the world.");
  return { mask, ...readPoint(saved, "fallen piece"), fromY: saved.fromY };
}

function readPiece(saved: SavedPiece): Falling {
  const piece = { ...readFall(saved), speed: saved.speed };
  if (isInWorld(piece) && piece.speed >= 0 && piece.speed <= WORLD.height && Number.isFinite(piece.speed)) return piece;
  throw new RangeError("A falling piece is not in the world.");
}

function readList<Saved>(saved: Saved[], most: number, name: string): Saved[] {
  if (!Array.isArray(saved) || saved.length > most) throw new TypeError(`The list of ${name} is wrong.`);
  return saved;
}

/**
 * Throws if the text is damaged. An older save has its falling pieces in the ground, where `loosen` finds them.
 * One of release 0.1.0 has no falls either, and its walker may have left the world.
 */
export function readSave(text: string): Level {
  const saved = JSON.parse(text);
  const ground = readMask(saved.ground);
  if (ground.width !== WORLD.width || ground.height !== WORLD.height) {
    throw new RangeError(`The ground is ${ground.width}×${ground.height}, not ${WORLD.width}×${WORLD.height}.`);
  }
  const walker = readPoint(saved.walker, "walker");
  return {
    ground,
    walker: isInWorld(walker) ? walker : START,
    gems: readList<Point>(saved.gems, MOST_GEMS, "gems").map(readGem),
    falls: readList<SavedFall>(saved.falls ?? [], MOST_FALLS, "falls").map(readFall),
    pieces: readList<SavedPiece>(saved.pieces ?? [], MOST_PIECES, "pieces").map(readPiece),
  };
}
