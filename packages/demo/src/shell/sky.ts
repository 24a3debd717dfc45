// The stars behind every scene.

import { createRandom } from "../random";

const random = createRandom(7);
/** Places are fractions of the canvas, and sizes are in CSS pixels. */
const STARS = Array.from({ length: 160 }, () => ({
  x: random(0, 1),
  y: random(0, 1),
  size: random(0, 1) < 0.2 ? 2 : 1,
  color: `hsl(${random(190, 280)} 60% ${random(25, 65)}%)`,
}));

/** Expects a cleared canvas with no transform. */
export function drawSky(context: CanvasRenderingContext2D): void {
  const { width, height } = context.canvas;
  for (const { x, y, size, color } of STARS) {
    context.fillStyle = color;
    context.fillRect(Math.floor(x * width), Math.floor(y * height), size * devicePixelRatio, size * devicePixelRatio);
  }
}
