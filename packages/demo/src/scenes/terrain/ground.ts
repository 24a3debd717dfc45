// How the ground changes. A blast carves it, what is cut loose falls as an entity, and becomes ground where it lands.

import { addEntity, removeEntity } from "bitecs";
import { connectedParts, fillCircle, fillRect, type Point, place, stamp } from "hitmask/core";
import { type Game, GRAVITY, Layer, type Piece } from "./game";
import { BEDROCK, MOST_FALLS, WORLD } from "./level";

export const BLAST_RADIUS = 38;
/** A loose piece whose box has fewer pixels than this crumbles away. */
const SMALLEST_PIECE = 40;

/** Takes out of the ground every piece that is not joined to the bedrock. */
export function loosen({ world, masks, collisions, ground, pieces }: Game): void {
  for (const { mask, x, y } of connectedParts(ground)) {
    if (y + mask.height === WORLD.height) continue;
    stamp(place(ground), place(mask, { x, y }), false);
    if (mask.width * mask.height < SMALLEST_PIECE) continue;
    const eid = collisions.attach(addEntity(world), { x, y, sheet: masks.add(mask), layer: Layer.debris });
    pieces.add({ eid, mask, x, y, fromY: y, speed: 0 });
  }
}

/** There is nothing to tell the system: its next query sees the edited masks. */
export function carve(game: Game, { x, y }: Point): void {
  fillCircle(game.ground, { x, y, radius: BLAST_RADIUS }, false);
  fillRect(game.ground, BEDROCK, true);
  for (const piece of game.pieces)
    fillCircle(piece.mask, { x: x - piece.x, y: y - piece.y, radius: BLAST_RADIUS }, false);
  loosen(game);
}

function settle({ world, masks, collisions, ground, pieces, falls }: Game, piece: Piece): void {
  stamp(place(ground), place(piece.mask, piece), true);
  masks.remove(collisions.Sprite.sheet[piece.eid]);
  removeEntity(world, piece.eid);
  pieces.delete(piece);
  if (piece.y <= WORLD.height && falls.push(piece) > MOST_FALLS) falls.shift();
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
    // A piece that was shot away to nothing hits nothing.
    if (hit || piece.y > WORLD.height) settle(game, piece);
  }
}
