import type { PolygonRegion, Region, Sheet } from "hitmask/core";

/** What an atlas's descriptor says, in the form that `sheetFromRegions` takes. */
export interface Atlas {
  /** The name of each page's image, as written; empty where the descriptor gives none. */
  images: readonly string[];
  /** The frames, in the file's order. */
  regions: readonly PolygonRegion[];
  /** Frame indices in playing order, by the animation's name. */
  animations: Sheet["animations"];
}

/** A region as the parsers make it. It has an origin only where the file gives a pivot. */
export type Frame = PolygonRegion & Required<Omit<Region, "originX" | "originY">>;

export interface ParsedAtlas extends Atlas {
  regions: Frame[];
}

/** A frame that its name or its index makes a step of an animation. */
export interface Step {
  animation: string;
  order: number;
  frame: number;
}

export function animationsOfSteps(steps: readonly Step[]): Map<string, number[]> {
  const animations = new Map<string, number[]>(steps.map(({ animation }) => [animation, []]));
  const inOrder = [...steps].sort((p, q) => p.order - q.order);
  for (const { animation, frame } of inOrder) animations.get(animation)?.push(frame);
  return animations;
}

/** Sets the origin from a pivot in the pixels of the untrimmed frame. */
export function setPivot(frame: Frame, x: number, y: number): void {
  if (frame.fullWidth > 0) frame.originX = x / frame.fullWidth;
  if (frame.fullHeight > 0) frame.originY = y / frame.fullHeight;
}

/** Splits "walk0012" into "walk" and "0012". */
export function splitDigits(name: string): { stem: string; digits: string } {
  let end = name.length;
  while (end > 0 && name[end - 1] >= "0" && name[end - 1] <= "9") end--;
  return { stem: name.slice(0, end), digits: name.slice(end) };
}
