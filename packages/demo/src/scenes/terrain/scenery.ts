// Draws the land. Pictures are cut out again only when a mask's version has risen.

import { type Mask, type Point, place } from "hitmask/core";
import { COLORS } from "../../shell/colors";
import type { Painter } from "../../shell/painter";
import type { Game } from "./game";
import { createLevel, type Fall, skyline } from "./level";
import { cutOut, fillBelow, paintSoil } from "./soil";

/** Far hills. `lag` is the share of the camera's motion that they follow. */
const RIDGES = [
  { lag: 0.6, rise: 125, color: "#35296a" },
  { lag: 0.3, rise: 55, color: "#262055" },
];
const CORNER = { x: 0, y: 0 };

export function drawBackdrop(painter: Painter): void {
  const { view } = painter;
  painter.inWorld((context) => {
    const dusk = context.createLinearGradient(0, 0, 0, 440);
    dusk.addColorStop(0, "#5f35a300");
    dusk.addColorStop(0.55, "#5f35a380");
    dusk.addColorStop(1, "#f8706ac0");
    context.fillStyle = dusk;
    context.fillRect(view.x, view.y, view.width, view.height);
    for (const { lag, rise, color } of RIDGES) {
      fillBelow(context, (x) => skyline((x - lag * view.x) * (1 + lag) + 5 * rise) - rise, color);
    }
    fillBelow(context, (x) => skyline(x) + 14, "#1d162e");
  });
}

export function drawLandMasks(painter: Painter, { ground, pieces }: Game): void {
  painter.sprite(place(ground), { color: COLORS.apart, tint: 0 });
  for (const piece of pieces) painter.sprite(place(piece.mask, piece), { color: COLORS.boxesMeet, tint: 0 });
}

/**
 * Returns a function that draws the ground and its falling pieces, which take their colours down with them.
 * The colours follow from the first level and the falls alone, so a game that is loaded looks as it did.
 */
export function createLandPainter({ ground, pieces, falls }: Game): (painter: Painter) => void {
  const soil = paintSoil(createLevel().ground);
  const painted = new WeakSet<Fall>();
  const cut = new WeakMap<Mask, { version: number; picture: HTMLCanvasElement }>();

  function pictureOf(mask: Mask, corner: Point): HTMLCanvasElement {
    const known = cut.get(mask);
    if (known?.version === mask.version) return known.picture;
    const picture = cutOut(soil.canvas, mask, corner);
    cut.set(mask, { version: mask.version, picture });
    return picture;
  }

  function paintFall(fall: Fall): void {
    const { mask, x, y, fromY } = fall;
    soil.drawImage(cutOut(soil.canvas, mask, { x, y: fromY }), x, y);
    painted.add(fall);
    cut.delete(mask);
  }

  return (painter) => {
    for (const fall of falls) if (!painted.has(fall)) paintFall(fall);
    painter.inWorld((context) => {
      context.imageSmoothingEnabled = context.getTransform().a < 1;
      context.drawImage(pictureOf(ground, CORNER), 0, 0);
      for (const { mask, x, y, fromY } of pieces) context.drawImage(pictureOf(mask, { x, y: fromY }), x, y);
    });
  };
}
