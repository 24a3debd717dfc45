// The ground's colours. The mask says only where ground is, so the colours are a picture that it cuts out.

import type { Mask, Point } from "hitmask/core";
import { createRandom } from "../../random";
import { FULL_TURN } from "../../rules";
import { silhouetteOf } from "../../shell/art";
import { contextOf, cssColor, element } from "../../shell/dom";
import { BEDROCK, skyline, WORLD } from "./level";

const STRATA = ["#b08e85", "#a37c76", "#b08e85", "#9a6f6b", "#a87a68", "#86596a", "#755068", "#5c445f", "#4b3859"];
const STRATUM = { first: -290, thickness: 76 };
const PEBBLES = { count: 2600, colors: ["#3a2c4e38", "#3a2c4e38", "#dcbea438", "#dcbea438", "#ffd75a70"] };
/** Bands under every surface that faces up, the deepest first. */
const GRASS = [
  { depth: 12, color: 0x17494f },
  { depth: 9, color: 0x3db060 },
  { depth: 3, color: 0x8adc6a },
];
const RIM = { width: 2, color: 0x2a1f3d };

function blank({ width, height }: { width: number; height: number }): CanvasRenderingContext2D {
  return contextOf(element("canvas", { width, height }));
}

/** Fills everything below a line, which is given as its y for each x. */
export function fillBelow(context: CanvasRenderingContext2D, line: (x: number) => number, color: string): void {
  context.beginPath();
  for (let x = 0; x <= WORLD.width; x += 8) context.lineTo(x, line(x));
  context.lineTo(WORLD.width, WORLD.height);
  context.lineTo(0, WORLD.height);
  context.fillStyle = color;
  context.fill();
}

/** The solid pixels that have an empty one `depth` above them. */
function topsOf(shape: HTMLCanvasElement, depth: number, color: number): HTMLCanvasElement {
  const context = blank(shape);
  context.drawImage(shape, 0, 0);
  context.globalCompositeOperation = "destination-out";
  context.drawImage(shape, 0, depth);
  context.globalCompositeOperation = "source-in";
  context.fillStyle = cssColor(color);
  context.fillRect(0, 0, shape.width, shape.height);
  return context.canvas;
}

/** Rock for the whole world, with grass wherever this ground faces up. */
export function paintSoil(ground: Mask): CanvasRenderingContext2D {
  const soil = blank(WORLD);
  const random = createRandom(3);
  for (const [index, color] of STRATA.entries()) {
    const depth = STRATUM.first + index * STRATUM.thickness;
    fillBelow(soil, (x) => (index === 0 ? 0 : skyline(x + 40 * index) + depth), color);
  }
  for (let made = 0; made < PEBBLES.count; made++) {
    const radius = 1 + 6 * random(0, 1) ** 4;
    soil.beginPath();
    soil.ellipse(
      random(0, WORLD.width),
      random(0, WORLD.height),
      1.5 * radius,
      radius,
      random(-0.5, 0.5),
      0,
      FULL_TURN,
    );
    soil.fillStyle = PEBBLES.colors[made % PEBBLES.colors.length];
    soil.fill();
  }
  for (const { depth, color } of GRASS) soil.drawImage(topsOf(silhouetteOf(ground, RIM.color), depth, color), 0, 0);
  soil.fillStyle = "#24264a";
  soil.fillRect(BEDROCK.x, BEDROCK.y, BEDROCK.width, BEDROCK.height);
  return soil;
}

/** The part of a picture that a mask covers, with a dark rim. (x, y) is the mask's corner in the picture. */
export function cutOut(picture: HTMLCanvasElement, mask: Mask, { x, y }: Point): HTMLCanvasElement {
  const shape = silhouetteOf(mask, RIM.color);
  const context = blank(mask);
  context.drawImage(picture, -x, -y);
  context.globalCompositeOperation = "destination-in";
  for (const offset of [-RIM.width, RIM.width]) context.drawImage(shape, offset, offset / 2 - 1);
  context.drawImage(shape, 0, 0);
  context.globalCompositeOperation = "destination-over";
  context.drawImage(shape, 0, 0);
  return context.canvas;
}
