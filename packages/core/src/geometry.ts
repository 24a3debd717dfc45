/** A place, in world units or in a mask's pixels. y points down. */
export interface Point {
  x: number;
  y: number;
}

/** An upright rectangle, given by its top left corner and its size. */
export interface Rect {
  x: number;
  y: number;
  width: number;
  height: number;
}

/** A translation, in world units. */
export interface Motion {
  dx: number;
  dy: number;
}

/** The segment from (x, y) to (x + dx, y + dy). */
export interface Ray extends Motion {
  x: number;
  y: number;
}

export function clamp(value: number, least: number, most: number): number {
  return Math.min(Math.max(value, least), most);
}
