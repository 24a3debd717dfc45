// Draws the platformer. It keeps nothing from frame to frame, so even the sparks fly backwards in a rewind.

import { bounds, place, type Rect } from "hitmask/core";
import { FULL_TURN } from "../../rules";
import { COLORS } from "../../shell/colors";
import type { Painter } from "../../shell/painter";
import { drawBackdrop } from "./backdrop";
import { BODY, type Game, HURTBOX, isGone, Layer, SWORD } from "./game";
import type { Pictures } from "./pictures";
import { touchedBy } from "./rules";
import { CUTTING, STRIKE } from "./sword";

const BURST = { steps: 20, sparks: 10, speed: 1.4 };
const CRUSH = { scaleX: 1.7, scaleY: 0.85, tint: 0.6, sparkAge: 9 };
const TRAIL = { radius: 36, width: 16, color: "#7ff0ea70" };

/** The colour of a collider's mask and box. */
function colorOf(layer: number): number {
  if (layer & Layer.harmful) return COLORS.touching;
  if (layer & (Layer.shelf | Layer.prize)) return COLORS.boxesMeet;
  return layer & (Layer.solid | Layer.crate) ? COLORS.wall : COLORS.apart;
}

function drawCollider(painter: Painter, { space, table }: Game, id: number): void {
  const placed = space.placed(id);
  if (placed) painter.sprite(placed, { color: colorOf(table.layer[id]), tint: 0 });
}

function drawTiles(painter: Painter, tiles: HTMLCanvasElement): void {
  painter.inWorld((context) => {
    context.imageSmoothingEnabled = false;
    context.drawImage(tiles, 0, 0);
  });
}

/** The arc through which the sword has cut in this strike. */
function drawTrail(painter: Painter, { table, state }: Game): void {
  const age = state.time - state.struckAt;
  if (age < CUTTING.first || age > CUTTING.last) return;
  painter.inWorld((context) => {
    context.translate(table.x[BODY], table.y[BODY] + table.y[SWORD]);
    context.scale(table.scaleX[BODY], 1);
    context.beginPath();
    context.arc(0, 0, TRAIL.radius, STRIKE[Math.max(age - 3, CUTTING.first - 1)], STRIKE[age]);
    Object.assign(context, { lineWidth: TRAIL.width, strokeStyle: TRAIL.color }).stroke();
  });
}

/** A ring of sparks round a box, some steps after it burst. */
function drawSparks(painter: Painter, box: Rect, age: number, color: number): void {
  const sparks = Array.from({ length: BURST.sparks }, (_, index) => ({
    x: box.x + box.width / 2 + Math.cos((index * FULL_TURN) / BURST.sparks) * (box.width / 4 + age * BURST.speed),
    y: box.y + box.height / 2 + Math.sin((index * FULL_TURN) / BURST.sparks) * (box.height / 4 + age * BURST.speed),
  }));
  painter.dots(sparks, 5 * (1 - age / BURST.steps), color);
}

/** Marks where a thing has just gone. */
function drawBurst(painter: Painter, { sheet, table, state }: Game, id: number): void {
  const age = state.time - table.goneAt[id];
  if (age < 0 || age >= BURST.steps) return;
  const box = bounds(place(sheet.frames[table.frame[id]], { x: table.x[id], y: table.y[id] }));
  drawSparks(painter, box, age, colorOf(table.layer[id]));
}

function drawCrushedHero(painter: Painter, { sheet, table }: Game): void {
  const pose = { x: table.x[BODY], y: table.y[BODY], scaleX: CRUSH.scaleX * table.scaleX[BODY], scaleY: CRUSH.scaleY };
  const squashed = place(sheet.frames[table.frame[HURTBOX]], pose);
  painter.sprite(squashed, { color: COLORS.touching, tint: CRUSH.tint });
  drawSparks(painter, bounds(squashed), CRUSH.sparkAge, COLORS.touching);
}

/** Where the hero was hurt or crushed, or reached the flag. */
function drawContacts(painter: Painter, game: Game): void {
  // The body has no events, so it is tested against every thing.
  const [part, others] =
    game.state.outcome === "crushed" ? [BODY, game.things.keys()] : [HURTBOX, touchedBy(game, HURTBOX)];
  for (const id of others) {
    const contact = isGone(game, id) ? null : game.space.contact(part, id);
    if (contact) painter.contact(contact);
  }
}

export function drawGame(painter: Painter, game: Game, { behind, inFront }: Pictures): void {
  if (painter.toggles.masks) {
    for (const id of game.table.x.keys()) drawCollider(painter, game, id);
  } else {
    drawBackdrop(painter);
    drawTiles(painter, behind);
    for (const id of game.things.keys()) drawCollider(painter, game, id);
    drawTiles(painter, inFront);
    drawTrail(painter, game);
    if (game.state.outcome === "crushed") drawCrushedHero(painter, game);
    else for (const id of [HURTBOX, SWORD]) drawCollider(painter, game, id);
  }
  for (const id of game.things.keys()) drawBurst(painter, game, id);
  drawContacts(painter, game);
}
