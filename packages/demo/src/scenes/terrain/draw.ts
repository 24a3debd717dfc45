// Draws the terrain game: the land, and all that is on it.

import { query } from "bitecs";
import { bounds, type Mask, type Point, place } from "hitmask/core";
import { framesOf } from "../../sheet";
import { COLORS } from "../../shell/colors";
import { drawEffects } from "../../shell/fireworks";
import type { Look, Painter } from "../../shell/painter";
import { drawText } from "../../shell/text";
import { type Game, Gem, positionOf, Rocket } from "./game";
import { launchVelocity, ROCKET } from "./rules";
import { createLandPainter, drawBackdrop, drawLandMasks } from "./scenery";

const LOOK: Look = { color: COLORS.touching, tint: 0 };
/** The steps of a rocket's flight that the sight marks. */
const SIGHT = [3, 4.5, 6, 7.5, 9];
const STEPS_PER_FRAME = { walk: 4, stand: 30 };

function astronautOf({ sheet, walker, time }: Game): Mask {
  if (!walker.grounded) return sheet.frames[sheet.indexOf(walker.dy < 0 ? "astronaut-jump" : "astronaut-fall")];
  const gait = walker.dx === 0 ? "stand" : "walk";
  const frames = framesOf(sheet, `astronaut-${gait}`);
  return sheet.frames[frames[Math.floor(time / STEPS_PER_FRAME[gait]) % frames.length]];
}

function drawWalker(painter: Painter, game: Game): void {
  const { eid, facing } = game.walker;
  const { x, y } = positionOf(game, eid);
  const body = painter.toggles.masks ? game.collisions.placed(eid) : null;
  painter.sprite(body ?? place(astronautOf(game), { x, y, flipX: facing < 0 }), LOOK);

  const { dx, dy } = launchVelocity(game);
  const after = (steps: number): Point => ({ x: x + dx * steps, y: y + (dy + (ROCKET.gravity * steps) / 2) * steps });
  painter.dots(SIGHT.map(after), 3, COLORS.boxesMeet);
}

/** Returns the function that draws this game. */
export function createGamePainter(game: Game): (painter: Painter) => void {
  const { world, collisions } = game;
  const drawLand = createLandPainter(game);
  return (painter) => {
    drawBackdrop(painter);
    if (painter.toggles.masks) drawLandMasks(painter, game);
    else drawLand(painter);
    if (painter.toggles.boxes) {
      for (const piece of game.pieces) painter.outline(bounds(place(piece.mask, piece)), COLORS.boxesMeet);
    }

    const gems = query(world, [Gem]);
    for (const eid of [...gems, ...query(world, [Rocket])]) {
      const placed = collisions.placed(eid);
      if (placed) painter.sprite(placed, LOOK);
    }
    drawWalker(painter, game);
    drawEffects(painter, game.sheet, game.effects);
    for (const { contact } of game.contacts) painter.contact(contact);
    drawText(painter, "left", gems.length > 0 ? `◆ ${gems.length} to find` : "You found every gem!");
  };
}
