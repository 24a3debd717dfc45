// Draws the demo's sprite sheet, and describes it in TexturePacker's JSON hash format.
//
//   npx tsx packages/demo/scripts/draw-sprites.ts && npm run format

import { writeFileSync } from "node:fs";
import { PNG } from "pngjs";
import { asteroids } from "./art/asteroids";
import { character } from "./art/astronaut";
import { enemies } from "./art/enemies";
import type { Picture } from "./art/picture";
import { props } from "./art/props";
import { ships } from "./art/ships";
import { pack, type Slot } from "./pack";

/** Frames of about 4,000 pixels each. */
const SWARM = [
  "ship-0",
  "crab-0",
  "crab-2",
  "jelly-0",
  "jelly-4",
  "saucer-0",
  "mine-0",
  "asteroid-medium-a",
  "asteroid-medium-b",
  "wheel",
  "moon",
  "satellite-0",
];

function describe({ picture: { width: w, height: h }, x, y }: Slot): object {
  return {
    frame: { x, y, w, h },
    rotated: false,
    trimmed: false,
    spriteSourceSize: { x: 0, y: 0, w, h },
    sourceSize: { w, h },
  };
}

const pictures = new Map<string, Picture>();
const animations: Record<string, string[]> = { swarm: SWARM };
for (const [name, drawing] of Object.entries({ ...ships, ...enemies, ...asteroids, ...props, ...character })) {
  if (Array.isArray(drawing)) {
    animations[name] = drawing.map((_, index) => `${name}-${index}`);
    for (const [index, picture] of drawing.entries()) pictures.set(animations[name][index], picture);
  } else {
    pictures.set(name, drawing);
  }
}

const { image, slots } = pack(pictures);
const descriptor = {
  frames: Object.fromEntries(slots.map((slot) => [slot.name, describe(slot)])),
  animations,
  meta: { image: "sprites.png", format: "RGBA8888", size: { w: image.width, h: image.height }, scale: "1" },
};
writeFileSync(new URL("../assets/sprites.png", import.meta.url), PNG.sync.write(image));
writeFileSync(new URL("../assets/sprites.json", import.meta.url), `${JSON.stringify(descriptor)}\n`);
