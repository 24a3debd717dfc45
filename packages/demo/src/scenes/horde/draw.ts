// Draws the part of the dungeon that is in view. The rest goes on crowding unseen.

import { FULL_TURN } from "../../rules";
import { COLORS } from "../../shell/colors";
import { drawEffects } from "../../shell/fireworks";
import type { Look, Painter } from "../../shell/painter";
import { drawText } from "../../shell/text";
import { type Game, KINDS, Layer, positionOf } from "./game";
import { SHOCK } from "./hero";

const plain = (color: number): Look => ({ color, tint: 0 });
const BITTEN: Look = { color: COLORS.touching, tint: 0.3 };
/** For so many steps a bite and an impact are shown. */
const SHOWN_FOR = 8;
const ENDINGS = { won: "The boss is slain", lost: "Overrun!" };

function drawLayers(painter: Painter, { collisions }: Game, layers: number, look: Look): void {
  for (const eid of collisions.queryRect(painter.view, { layers })) {
    const placed = collisions.placed(eid);
    // The walls are no sprite: their picture is in the scenery.
    const isScenery = collisions.Sprite.sheet[eid] !== 0 && !painter.toggles.masks;
    if (placed && !isScenery) painter.sprite(placed, look);
  }
}

/** It lies over the crowd, in which the hero would be hard to find on a phone. */
function drawHalo(painter: Painter, game: Game): void {
  const { x, y } = positionOf(game, game.hero);
  painter.inWorld((context) => {
    context.beginPath();
    context.arc(x, y, 21, 0, FULL_TURN);
    context.fillStyle = "#090b1aa0";
    context.fill();
    context.strokeStyle = "#7ff0ea";
    context.lineWidth = 2.5;
    context.stroke();
  });
}

function drawBars(painter: Painter, game: Game): void {
  const { hero, boss, Body } = game;
  painter.inWorld((context) => {
    function bar(eid: number, above: number, width: number, share: number, color: string): void {
      const { x, y } = positionOf(game, eid);
      context.fillStyle = "#090b1a";
      context.fillRect(x - width / 2 - 1, y - above - 1, width + 2, 5);
      context.fillStyle = color;
      context.fillRect(x - width / 2, y - above, width * Math.max(share, 0), 3);
    }
    if (boss !== null) bar(boss, 46, 60, Body.health[boss] / KINDS.boss.health, "#f8706a");
    bar(hero, 34, 32, Body.health[hero] / KINDS.hero.health, "#8adc6a");
    bar(hero, 30, 32, 1 - Math.max(game.chargedAt - game.time, 0) / SHOCK.recharge, "#7ff0ea");
  });
}

export function drawGame(painter: Painter, game: Game, scenery: HTMLCanvasElement): void {
  if (!painter.toggles.masks) {
    painter.inWorld((context) => {
      context.imageSmoothingEnabled = painter.pixel > devicePixelRatio;
      context.drawImage(scenery, 0, 0);
    });
  }
  const isBitten = game.time - game.bittenAt < SHOWN_FOR || game.outcome === "lost";
  drawLayers(painter, game, Layer.wall, plain(COLORS.wall));
  drawLayers(painter, game, Layer.foe, plain(COLORS.boxesMeet));
  drawLayers(painter, game, Layer.shot, plain(COLORS.apart));
  drawEffects(painter, game.sheet, game.effects);
  if (game.impact && game.time - game.impact.time < SHOWN_FOR) painter.contact(game.impact.contact);
  if (!painter.toggles.masks) drawHalo(painter, game);
  drawLayers(painter, game, Layer.hero, isBitten ? BITTEN : plain(COLORS.apart));
  drawBars(painter, game);
  if (game.outcome !== "playing") drawText(painter, "title", ENDINGS[game.outcome]);
}
