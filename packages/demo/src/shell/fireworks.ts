// Draws the sparks and fireballs of a game's effects.

import { place, type Sheet } from "hitmask/core";
import { type Effects, LIFETIME } from "../effects";
import { framesOf } from "../sheet";
import { COLORS } from "./colors";
import type { Painter } from "./painter";

export function drawEffects(painter: Painter, sheet: Sheet, { sparks, blasts }: Effects): void {
  const frames = framesOf(sheet, "blast");
  for (const { x, y, radius, age } of blasts) {
    const mask = sheet.frames[frames[Math.floor((age / LIFETIME.blast) * frames.length)]];
    painter.sprite(place(mask, { x, y, scale: (2 * radius) / mask.width }), { color: COLORS.boxesMeet, tint: 0 });
  }
  painter.inWorld((context) => {
    context.lineWidth = 2;
    for (const { x, y, dx, dy, age } of sparks) {
      const heat = 1 - age / LIFETIME.spark;
      context.strokeStyle = `hsl(${55 * heat} 100% ${45 + 45 * heat}%)`;
      context.beginPath();
      context.moveTo(x, y);
      context.lineTo(x - 3 * dx, y - 3 * dy);
      context.stroke();
    }
  });
}
