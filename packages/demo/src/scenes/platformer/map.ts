// The Tiled map, and what the game reads from it by itself: the objects, and the tiles to draw.

import type { Point } from "hitmask/core";
import text from "../../../assets/platformer/level.tmj?raw";

export type Kind = "hero" | "lift" | "seesaw" | "press" | "crate" | "slime" | "bat" | "bramble" | "coin" | "flag";

/** A point, or a line for something that goes to and fro. Its class, which Tiled saves as `type`, says what it is. */
export interface MapObject extends Point {
  type: Kind;
  polyline?: Point[];
  /** A line has a `period`: the steps that it takes to go there and back. */
  properties?: Array<{ name: string; value: number }>;
}

interface TiledMap {
  width: number;
  height: number;
  tilewidth: number;
  tileheight: number;
  layers: Array<{ name: string; data?: number[]; objects?: MapObject[] }>;
}

export const map: TiledMap = JSON.parse(text);
export const objects = map.layers.flatMap((layer) => layer.objects ?? []);
export const WORLD = { width: map.width * map.tilewidth, height: map.height * map.tileheight };
