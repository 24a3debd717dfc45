// How the ground changes. A blast carves it, what is cut loose falls as an entity, and becomes ground where it lands.

import { removeEntity } from "bitecs";
import { connectedParts, countPixels, fillCircle, fillRect, type Point, place, stamp } from "hitmask/core";
import { addPiece, type Game, GRAVITY, Layer, type Piece } from "./game";
import { BEDROCK, type Falling, MOST_FALLS, WORLD } from "./level";

export const BLAST_RADIUS = 38;
/** A loose piece whose box has fewer pixels than this crumbles away. */
const SMALLEST_PIECE = 40;

function release(game: Game, piece: Falling): void {
  if (piece.mask.width * piece.mask.height >= SMALLEST_PIECE) addPiece(game, piece);
}

function removePiece({ world, masks, collisions, pieces }: Game, piece: Piece): void {
  masks.remove(collisions.Sprite.sheet[piece.eid]);
  removeEntity(world, piece.eid);
  pieces.delete(piece);
}

/** Takes out of the ground every piece that is not joined to the bedrock. */
export function loosen(game: Game): void {
  for (const { mask, x, y } of connectedParts(game.ground)) {
    if (y + mask.height === WORLD.height) continue;
    stamp(place(game.ground), place(mask, { x, y }), false);
    release(game, { mask, x, y, fromY: y, speed: 0 });
  }
}

/** Each part that a blast leaves of a piece falls on by itself. */
function split(game: Game, piece: Piece): void {
  removePiece(game, piece);
  for (const { mask, x, y } of connectedParts(piece.mask)) {
    release(game, { mask, x: piece.x + x, y: piece.y + y, fromY: piece.fromY + y, speed: piece.speed });
  }
}

/** There is nothing to tell the system: its next query sees the edited ground. */
export function carve(game: Game, { x, y }: Point): void {
  fillCircle(game.ground, { x, y, radius: BLAST_RADIUS }, false);
  fillRect(game.ground, BEDROCK, true);
  for (const piece of [...game.pieces]) {
    const before = countPixels(piece.mask);
    fillCircle(piece.mask, { x: x - piece.x, y: y - piece.y, radius: BLAST_RADIUS }, false);
    if (countPixels(piece.mask) < before) split(game, piece);
  }
  loosen(game);
}

function settle(game: Game, piece: Piece): void {
  stamp(place(game.ground), place(piece.mask, piece), true);
  removePiece(game, piece);
  if (game.falls.push(piece) > MOST_FALLS) game.falls.shift();
}

/** Pieces fall by whole pixels, so one that lands fits the ground's grid and is joined to it again. */
export function dropPieces(game: Game): void {
  const { collisions } = game;
  for (const piece of game.pieces) {
    piece.speed += GRAVITY;
    const dy = Math.ceil(piece.speed);
    const hit = collisions.sweep(piece.eid, { dx: 0, dy }, { layers: Layer.ground });
    piece.y += Math.round(dy * (hit?.fraction ?? 1));
    collisions.Transform.y[piece.eid] = piece.y;
    if (hit) settle(game, piece);
  }
}
