// Paints the floor and the walls once, on a canvas as large as the dungeon.

import type { Point, Sheet } from "hitmask/core";
import { createRandom } from "../../random";
import { framesOf } from "../../sheet";
import { pictures } from "../../shell/art";
import { contextOf, element } from "../../shell/dom";
import { TILE, tileAt, tilesOf, WORLD } from "./dungeon";

const SHADOW = { dx: 5, dy: 9, color: "#090b1a70" };
const GLOWS = [
  { symbol: "o", radius: 150, color: "#27c3d4" },
  { symbol: "b", radius: 110, color: "#d43a55" },
];

export function paintScenery(sheet: Sheet): HTMLCanvasElement {
  const context = contextOf(element("canvas", WORLD));
  const random = createRandom(5);
  function lay(name: string, { x, y }: Point): void {
    const frames = framesOf(sheet, name);
    const picture = pictures.get(sheet.frames[frames[Math.floor(random(0, frames.length))]]);
    if (picture) context.drawImage(picture, x - picture.width / 2, y - picture.height / 2);
  }

  for (const tile of tilesOf(".obHB")) lay("floor", tile);
  for (const { symbol, radius, color } of GLOWS) {
    for (const { x, y } of tilesOf(symbol)) {
      const glow = context.createRadialGradient(x, y, 0, x, y, radius);
      glow.addColorStop(0, `${color}58`);
      glow.addColorStop(1, `${color}00`);
      context.fillStyle = glow;
      context.fillRect(x - radius, y - radius, 2 * radius, 2 * radius);
    }
  }
  for (const tile of tilesOf("b")) lay("burrow", tile);

  const walls = tilesOf("#");
  context.fillStyle = SHADOW.color;
  for (const { x, y } of walls) context.fillRect(x - TILE / 2 + SHADOW.dx, y - TILE / 2 + SHADOW.dy, TILE, TILE);
  for (const wall of walls) lay(tileAt(wall.x, wall.y + TILE)?.symbol === "#" ? "wall" : "wall-face", wall);
  return context.canvas;
}
