// The playground's arena, and where its sprites start.

import type { Pose } from "hitmask/core";

export interface Exhibit extends Pose {
  /** The name of an animation or a frame. */
  art: string;
  /** Radians a second. */
  spin?: number;
}

export interface Layout {
  ship: Exhibit;
  exhibits: readonly Exhibit[];
  /** The exhibits drift and bounce, within walls. */
  bounces?: boolean;
}

export const ARENA = { x: 0, y: 0, width: 900, height: 760 };

const WALL = 1000;
/** Each is one solid pixel, scaled to a square that lies along a side of the arena. */
export const WALLS: readonly Pose[] = [
  { x: -WALL / 2, y: ARENA.height / 2, scale: WALL },
  { x: ARENA.width + WALL / 2, y: ARENA.height / 2, scale: WALL },
  { x: ARENA.width / 2, y: -WALL / 2, scale: WALL },
  { x: ARENA.width / 2, y: ARENA.height + WALL / 2, scale: WALL },
];

/** It faces the dock's opening, so flying straight left shows all three states in turn. */
export const SHIP: Exhibit = { art: "ship", x: 480, y: 380, rotation: -Math.PI / 2, scale: 1.5 };

export const EXHIBITS: readonly Exhibit[] = [
  { art: "dock", x: 185, y: 380, scale: 2.7 },
  { art: "moon", x: 105, y: 110, rotation: 0.3, scale: 2, flipX: true },
  { art: "satellite", x: 330, y: 110, rotation: -0.4, scale: 2, spin: 0.1 },
  { art: "jelly", x: 545, y: 135, rotation: 0.25, scale: 2.4 },
  { art: "saucer", x: 775, y: 100, rotation: -0.2, scale: 2 },
  { art: "asteroid-large-a", x: 745, y: 355, scale: 2.5, spin: -0.08 },
  { art: "mine", x: 110, y: 655, scale: 1.8, spin: 0.3 },
  { art: "asteroid-small-b", x: 265, y: 660, rotation: 0.6, scaleX: 2.6, scaleY: 1.5 },
  { art: "crab", x: 470, y: 630, rotation: 2.8, scale: 2.5 },
  { art: "wheel", x: 760, y: 630, scale: 2.6, spin: 0.2 },
];
