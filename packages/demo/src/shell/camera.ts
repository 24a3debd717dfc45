// Which part of the world the canvas shows.

import type { Point, Rect } from "hitmask/core";

/** The centre of the view, and the least width and height of the world that must fit in it. */
export type Camera = Point & { width: number; height: number };

/** The part of the world that fills a canvas. It is wider or taller than the camera asks, to match the canvas. */
export function viewOf(camera: Camera, canvas: { width: number; height: number }): Rect {
  const unitsPerPixel = Math.max(camera.width / canvas.width, camera.height / canvas.height);
  const width = canvas.width * unitsPerPixel;
  const height = canvas.height * unitsPerPixel;
  return { x: camera.x - width / 2, y: camera.y - height / 2, width, height };
}

/** The world point at a place on the canvas, given as fractions of its width and height. */
export function pointIn(view: Rect, fractions: Point): Point {
  return { x: view.x + fractions.x * view.width, y: view.y + fractions.y * view.height };
}
