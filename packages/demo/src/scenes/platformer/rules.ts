// One step of the platformer: machines move, then the crate and the hero, and then the game answers what touches.

import { Phase } from "hitmask/core";
import { dropCrates } from "./crate";
import { collide, type Game, HURTBOX, isGone, Layer, SWORD } from "./game";
import { type Controls, moveHero } from "./hero";
import { swingSword } from "./sword";
import { moveThings } from "./things";

/** What a part of the hero touches. The parts have the lowest ids, so each is the `a` of its pairs. */
export function touchedBy({ space }: Game, part: number): number[] {
  const { count, a, b, phase } = space.events;
  const others = [];
  for (let i = 0; i < count; i++) if (a[i] === part && phase[i] !== Phase.End) others.push(b[i]);
  return others;
}

function remove({ space, table, state }: Game, id: number): void {
  table.goneAt[id] = state.time;
  space.remove(id);
}

function meet(game: Game, id: number): void {
  if (game.table.layer[id] & Layer.harmful) game.state.outcome = "hurt";
  else if (game.things.get(id)?.type === "flag") game.state.outcome = "won";
  else remove(game, id);
}

export function stepGame(game: Game, controls: Controls): void {
  game.state.time++;
  moveThings(game);
  dropCrates(game);
  swingSword(game, controls.strike);
  moveHero(game, controls);
  collide(game);

  // The sword comes first, so that a foe who is cut down does no harm.
  for (const id of touchedBy(game, SWORD)) remove(game, id);
  for (const id of touchedBy(game, HURTBOX)) if (!isGone(game, id)) meet(game, id);
}
