import type { Region, Sheet } from "hitmask/core";

/** What an atlas's descriptor says, in the form that `sheetFromRegions` takes. */
export interface Atlas {
  /** The name of each page's image, as written; empty where the descriptor gives none. */
  images: readonly string[];
  /** The frames, in the file's order. */
  regions: readonly Region[];
  /** Frame indices in playing order, by the animation's name. */
  animations: Sheet["animations"];
}

/** A region as the parsers make it. It has an origin only where the file gives a pivot, or where it has grown. */
export type Frame = Region & Required<Omit<Region, "originX" | "originY">>;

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

/** Renderers draw the pixels that overhang a frame's stated size. So the frame grows, and its origin stays put. */
export function growToPixels(frame: Frame): void {
  const { offsetX, offsetY, fullWidth, fullHeight, originX = 0.5, originY = 0.5 } = frame;
  const [width, height] = frame.turn % 180 === 0 ? [frame.width, frame.height] : [frame.height, frame.width];
  if (width === 0 || height === 0) return;
  const left = Math.max(-offsetX, 0);
  const top = Math.max(-offsetY, 0);
  frame.offsetX += left;
  frame.offsetY += top;
  frame.fullWidth = left + Math.max(fullWidth, offsetX + width);
  frame.fullHeight = top + Math.max(fullHeight, offsetY + height);
  if (frame.fullWidth > fullWidth) frame.originX = (left + originX * fullWidth) / frame.fullWidth;
  if (frame.fullHeight > fullHeight) frame.originY = (top + originY * fullHeight) / frame.fullHeight;
}

/** Splits "walk0012" into "walk" and "0012". */
export function splitDigits(name: string): { stem: string; digits: string } {
  let end = name.length;
  while (end > 0 && name[end - 1] >= "0" && name[end - 1] <= "9") end--;
  return { stem: name.slice(0, end), digits: name.slice(end) };
}
