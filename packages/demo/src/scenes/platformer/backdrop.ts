// The dusk behind the level: a glow, a moon, and ridges that pass more slowly the farther off they are.

import { FULL_TURN } from "../../rules";
import type { Painter } from "../../shell/painter";
import { WORLD } from "./map";

/** `pace` is the share of the camera's motion at which a ridge passes. */
const RIDGES = [
  { pace: 0.15, level: 250, height: 46, length: 61, color: "#3b2f6b" },
  { pace: 0.3, level: 295, height: 30, length: 43, color: "#2a2757" },
  { pace: 0.5, level: 345, height: 18, length: 29, color: "#1b1e44" },
];
const STRIDE = 6;

export function drawBackdrop(painter: Painter): void {
  const { x, y, width, height } = painter.view;
  painter.inWorld((context) => {
    const glow = context.createLinearGradient(0, y, 0, y + height);
    glow.addColorStop(0, "#2a2a7a30");
    glow.addColorStop(0.7, "#b8538fc0");
    context.fillStyle = glow;
    context.fillRect(x, y, width, height);

    context.fillStyle = "#ffeec9";
    context.beginPath();
    context.arc(x + 0.78 * width, y + 0.22 * height, 17, 0, FULL_TURN);
    context.fill();

    for (const ridge of RIDGES) {
      const level = ridge.level + (1 - ridge.pace) * (y + height - WORLD.height) + 70;
      context.fillStyle = ridge.color;
      context.beginPath();
      context.moveTo(x, y + height);
      for (let across = 0; across < width + STRIDE; across += STRIDE) {
        const along = (x * ridge.pace + across) / ridge.length;
        context.lineTo(x + across, level + ridge.height * (Math.sin(along) + 0.35 * Math.sin(2.7 * along)));
      }
      context.lineTo(x + width, y + height);
      context.fill();
    }
  });
}
