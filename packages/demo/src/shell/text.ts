// Text over a game. It stays where it is on the canvas while the camera moves.

import type { Painter } from "./painter";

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
  painter.inWorld((context) => {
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
