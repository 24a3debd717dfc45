// The arrangements that the playground offers.

import type { Camera } from "../../shell/camera";
import { ARENA, EXHIBITS, type Exhibit, type Layout, SHIP } from "./layout";

export interface Preset extends Layout {
  name: string;
  caption: string;
  camera: Camera;
}

const WHOLE_ARENA = { x: ARENA.width / 2, y: ARENA.height / 2, width: ARENA.width + 16, height: ARENA.height + 16 };

function shrunk({ scale = 1, scaleX = scale, scaleY = scale, ...rest }: Exhibit): Exhibit {
  return { ...rest, scaleX: 0.7 * scaleX, scaleY: 0.7 * scaleY, spin: 0 };
}

export const PRESETS = {
  fly: {
    name: "Fly",
    caption: "Fly left, into the dock, and on until you touch it.",
    camera: WHOLE_ARENA,
    ship: SHIP,
    exhibits: EXHIBITS,
  },
  bounce: {
    name: "Bounce",
    caption: "One call keeps them apart, and each bounce is an impulse along its normal. Shove them with the ship.",
    camera: WHOLE_ARENA,
    ship: shrunk(SHIP),
    exhibits: EXHIBITS.map(shrunk),
    bounces: true,
  },
  hollow: {
    name: "Hollow",
    caption: "The ship is clear of the dock, but its box lies wholly inside the dock's.",
    camera: { x: 470, y: 380, width: 440, height: 400 },
    ship: { ...SHIP, x: 455 },
    exhibits: [{ art: "dock", x: 450, y: 380, scale: 2.7 }],
  },
  nearMiss: {
    name: "Near miss",
    caption: "There is a gap. Rounding moves the rock by half of one of its pixels, so the loop finds a hit.",
    camera: { x: 455, y: 420, width: 130, height: 110 },
    ship: { art: "ship-0", x: 442.5, y: 420, rotation: Math.PI / 2, scale: 0.75 },
    exhibits: [{ art: "asteroid-small-a", x: 600, y: 450, rotation: 0.3, scale: 10 }],
  },
  thinShot: {
    name: "Thin shot",
    caption: "The bolt is in the hull. It fits between the points that the loop tries, one for each pixel of the ship.",
    camera: { x: 450, y: 380, width: 64, height: 56 },
    ship: { art: "ship-0", x: 448, y: 510, scale: 4 },
    exhibits: [{ art: "bolt", x: 450, y: 380, rotation: Math.PI, scaleX: 0.4, scaleY: 1.2 }],
  },
} satisfies Record<string, Preset>;
