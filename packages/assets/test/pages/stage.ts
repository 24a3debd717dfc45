import type { Placed, Sheet } from "hitmask/core";

export const SIDE = 256;

export interface Transform {
  x: number;
  y: number;
  rotation: number;
  scaleX: number;
  scaleY: number;
}

/** One sprite inside one parent. Without an origin, it keeps the one that its renderer gives it. */
export interface Shot extends Transform {
  frame: number;
  parent: Transform;
  flipX: boolean;
  flipY: boolean;
  origin: { x: number; y: number } | null;
}

export interface Art {
  atlasUrl: string;
  imageUrl: string;
  sheet: Sheet;
}

/** A renderer that has loaded the art. It draws a shot on a clear canvas, and returns what its recipe gives. */
export interface Stage {
  canvas: HTMLCanvasElement;
  draw(shot: Shot): Placed;
}
