// Drawing that the shooter and the terrain share: effects, and text over the game.

import { place, type Sheet } from "hitmask/core";
import { framesOf } from "../../sheet";
import { COLORS } from "../../shell/colors";
import { byId, contextOf } from "../../shell/dom";
import type { Painter } from "../../shell/painter";
import { type Effects, LIFETIME } from "./effects";

/** Lends the canvas in world units, for what is no sprite, and leaves it as it was. */
export function inWorld({ view }: Painter, draw: (context: CanvasRenderingContext2D) => void): void {
  const context = contextOf(byId("stage", HTMLCanvasElement));
  const zoom = context.canvas.width / view.width;
  context.save();
  context.setTransform(zoom, 0, 0, zoom, -view.x * zoom, -view.y * zoom);
  draw(context);
  context.restore();
}

export function drawEffects(painter: Painter, sheet: Sheet, { sparks, blasts }: Effects): void {
  const frames = framesOf(sheet, "blast");
  for (const { x, y, radius, age } of blasts) {
    const mask = sheet.frames[frames[Math.floor((age / LIFETIME.blast) * frames.length)]];
    painter.sprite(place(mask, { x, y, scale: (2 * radius) / mask.width }), { color: COLORS.boxesMeet, tint: 0 });
  }
  inWorld(painter, (context) => {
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

/** Where text goes: across the view as a fraction, and down from its top in world units. */
const SPOTS = {
  left: { across: 0.025, down: 38, size: 24, align: "left" },
  right: { across: 0.975, down: 38, size: 24, align: "right" },
  title: { across: 0.5, down: 170, size: 52, align: "center" },
  subtitle: { across: 0.5, down: 215, size: 22, align: "center" },
} as const;

export function drawText(painter: Painter, spot: keyof typeof SPOTS, text: string): void {
  const { across, down, size, align } = SPOTS[spot];
  const { x, y, width } = painter.view;
  inWorld(painter, (context) => {
    context.font = `700 ${size}px ui-monospace, monospace`;
    context.textAlign = align;
    context.lineJoin = "round";
    context.lineWidth = size / 4;
    context.strokeStyle = "#090b1a";
    context.fillStyle = "#e4e9f9";
    context.strokeText(text, x + across * width, y + down);
    context.fillText(text, x + across * width, y + down);
  });
}
