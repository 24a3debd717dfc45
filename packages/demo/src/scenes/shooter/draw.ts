// Draws the shooter. Every sprite is drawn from the placement that the system collided.

import { hasComponent, query } from "bitecs";
import type { Point, Ray } from "hitmask/core";
import { FULL_TURN } from "../../rules";
import { COLORS } from "../../shell/colors";
import { drawEffects } from "../../shell/fireworks";
import type { Painter } from "../../shell/painter";
import { drawText } from "../../shell/text";
import { type Game, Hazard } from "./game";
import { mayTapToRestart } from "./rules";

/** The laser, from its widest glow to its core. */
const BEAM = [
  { width: 14, color: "#ff547030" },
  { width: 6, color: "#ff5470b0" },
  { width: 2, color: "#ffffff" },
];
/** Clouds of gas. Places and radii are fractions of the view. */
const CLOUDS = [
  { across: 0.2, down: 0.8, radius: 0.55, color: "#5f35a3" },
  { across: 0.85, down: 0.15, radius: 0.5, color: "#1688a8" },
];
const SHIELD_RADIUS = 52;
const GAUGE = { down: 50, width: 130, height: 6 };

function drawClouds(painter: Painter): void {
  const { x, y, width, height } = painter.view;
  painter.inWorld((context) => {
    for (const { across, down, radius, color } of CLOUDS) {
      const centre = [x + across * width, y + down * height] as const;
      const glow = context.createRadialGradient(...centre, 0, ...centre, radius * width);
      glow.addColorStop(0, `${color}48`);
      glow.addColorStop(1, `${color}00`);
      context.fillStyle = glow;
      context.fillRect(x, y, width, height);
    }
  });
}

function drawBeam(painter: Painter, { x, y, dx, dy }: Ray): void {
  painter.inWorld((context) => {
    context.lineCap = "round";
    context.beginPath();
    context.moveTo(x, y);
    context.lineTo(x + dx, y + dy);
    for (const { width, color } of BEAM) Object.assign(context, { lineWidth: width, strokeStyle: color }).stroke();
  });
}

function drawShield(painter: Painter, { x, y }: Point): void {
  painter.inWorld((context) => {
    context.beginPath();
    context.arc(x, y, SHIELD_RADIUS, 0, FULL_TURN);
    Object.assign(context, { fillStyle: "#7ff0ea20" }).fill();
    Object.assign(context, { lineWidth: 2, strokeStyle: "#7ff0eaa0" }).stroke();
  });
}

function drawScore(painter: Painter, game: Game): void {
  const { score, lives, charge, isDrained, ship } = game;
  const { x, y, width } = painter.view;
  drawText(painter, "left", `${score}`.padStart(6, "0"));
  drawText(painter, "right", "♥ ".repeat(lives).trim());
  painter.inWorld((context) => {
    context.translate(x + 0.025 * width, y + GAUGE.down);
    Object.assign(context, { fillStyle: "#2b3059" }).fillRect(0, 0, GAUGE.width, GAUGE.height);
    Object.assign(context, { fillStyle: isDrained ? "#9aa4cc" : "#ff5470" }).fillRect(
      0,
      0,
      GAUGE.width * charge,
      GAUGE.height,
    );
  });
  if (ship !== null) return;
  drawText(painter, "title", "GAME OVER");
  if (mayTapToRestart(game)) drawText(painter, "subtitle", "Press R, or tap here, to play again");
}

export function drawGame(painter: Painter, game: Game): void {
  const { world, collisions } = game;
  drawClouds(painter);
  if (game.beam) drawBeam(painter, game.beam);
  for (const eid of query(world, [collisions.Collider])) {
    const placed = collisions.placed(eid);
    if (!placed) continue;
    painter.sprite(placed, { color: hasComponent(world, eid, Hazard) ? COLORS.touching : COLORS.apart, tint: 0 });
    if (eid === game.ship && game.time < game.shieldedUntil) drawShield(painter, placed);
  }
  drawEffects(painter, game.sheet, game.effects);
  for (const { contact } of game.contacts) painter.contact(contact);
  drawScore(painter, game);
}
